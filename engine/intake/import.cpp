#include "engine/intake/import.h"

#include "engine/intake/file_intake.h"
#include "engine/text/decode.h"
#include "engine/text/error.h"

#include <QDir>

namespace winnow {
namespace {

QByteArray startOf(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(16384) : QByteArray();
}

bool isConcordance(const QString& name, const QByteArray& bytes)
{
    const QString suffix = QFileInfo(name).suffix().toLower();
    return suffix == "opt" || (suffix == "dat" && decodeText(bytes.left(1000)).contains(u"þ\x14þ"));
}

bool hasIds(const LoadFile& file)
{
    return !file.rows.empty() && !file.rows.front().item.id.isEmpty();
}

class Importer {
public:
    Importer(const ImportPlan& plan, Collection& collection, const QString& idPrefix, const Monitor& monitor)
        : m_plan(plan), m_collection(collection), m_writer(collection, idPrefix), m_monitor(monitor),
          m_progress{"Importing", 0, std::ssize(plan.files)}, m_files(m_writer, plan, monitor, m_result)
    {
        for (const LoadFile& file : plan.loadFiles)
            m_progress.total += std::ssize(file.rows);
    }

    ImportResult run()
    {
        checkIds();
        m_result.import = m_writer.beginImport(m_plan.description, m_plan.custodian);
        try {
            for (const LoadFile& file : m_plan.loadFiles) {
                m_result.notices += file.notices;
                m_writer.setOrigin({file.path});
                for (const LoadFileRow& row : file.rows)
                    step([&] { return importRow(row, file.path); });
            }
            for (const SourceFile& file : m_plan.files) {
                m_files.add(file);
                m_files.readers().then([this] { advance(); });
            }
            m_files.readers().finish();
            m_writer.finish();
        } catch (const Cancelled&) {
            m_writer.commit();
            m_result.cancelled = true;
        }
        m_result.added = m_writer.added();
        return m_result;
    }

private:
    void checkIds()
    {
        QHash<QString, QByteArray> planned;
        for (const LoadFile& file : m_plan.loadFiles)
            for (const LoadFileRow& row : file.rows) {
                const QString& id = row.item.id;
                if (!id.isEmpty() && (planned.value(id, row.digest) != row.digest ||
                                      (m_collection.find(id) && !m_writer.hasSource(row.digest))))
                    throw InputError(QString("%1: the id “%2” in row %3 already names another document. Nothing was "
                                             "imported.")
                                         .arg(QFileInfo(file.path).fileName(), id, QString::number(row.number)));
                planned.insert(id, row.digest);
            }
    }

    /// `import` returns whether it found anything new.
    template <typename Import>
    void step(Import import)
    {
        throwIfStopped(m_monitor.stop);
        m_result.known += import() ? 0 : 1;
        advance();
    }

    void advance()
    {
        if (m_writer.isFull())
            m_writer.commit();
        ++m_progress.done;
        m_monitor.report(m_progress);
    }

    bool importRow(const LoadFileRow& row, const QString& path)
    {
        const Source source{path, row.custodians.value(0)};
        if (const auto known = m_collection.find(row.item.id)) {
            m_writer.passOver(source, *known);
            return false;
        }
        if (row.item.id.isEmpty() && m_writer.passOver(source, row.digest))
            return false;
        m_writer.countFound(source.custodian, 1);
        Item item = row.item;
        const auto parent = row.parentId.isEmpty() ? std::nullopt : m_collection.find(row.parentId);
        if (!parent && !row.parentId.isEmpty())
            item.problems.push_back({"missing", QString("Its parent, %1, is not in the matter.").arg(row.parentId)});
        const DocumentNumber document =
            parent ? m_writer.attach(item, *parent, source, row.digest) : m_writer.add({item}, source, row.digest);
        for (const QString& custodian : row.custodians.mid(1))
            m_writer.addSource(document, {path, custodian}, row.digest);
        return true;
    }

    const ImportPlan& m_plan;
    Collection& m_collection;
    CollectionWriter m_writer;
    const Monitor& m_monitor;
    Progress m_progress;
    ImportResult m_result;
    FileIntake m_files;
};

} // namespace

QString describe(const ImportResult& result)
{
    const Tally& added = result.added;
    QString text = QString("Added %1 and set aside %2, with %3.")
                       .arg(counted(added.documents, "document"), counted(added.duplicates, "duplicate"),
                            counted(added.exceptions, "exception"));
    if (result.containers > 0)
        text += QString(" Opened %1.").arg(counted(result.containers, "container"));
    if (result.known > 0)
        text += QString(" Passed over %1 imported before.").arg(counted(result.known, "item"));
    return result.cancelled ? "Cancelled. " + text + " Import the same source again to add the rest." : text;
}

ImportPlan planImport(const ImportRequest& request, const QTimeZone& zone, const Monitor& monitor)
{
    QStringList paths;
    for (const QString& path : request.paths)
        paths << QDir::toNativeSeparators(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    ImportPlan plan{
        .description = paths.join("; "), .custodian = request.custodian.trimmed(), .passwords = request.passwords};
    for (const QString& path : request.paths) {
        const QString shown = QDir::toNativeSeparators(path);
        if (!QFileInfo::exists(path))
            throw InputError(QString("There is no file or folder %1.").arg(shown));
        const QByteArray start = startOf(path);
        if (!start.isEmpty() && isConcordance(path, start))
            throw InputError(QString("%1 is a DAT or OPT load file, which Winnow does not read. Save it as CSV with a "
                                     "“text” column.")
                                 .arg(shown));
        if (!looksLikeLoadFile(path, start)) {
            std::ranges::move(findFiles(path, plan.custodian, monitor), std::back_inserter(plan.files));
            continue;
        }
        monitor.report({"Reading the load file"});
        LoadFile file = readLoadFile(path, zone, request.dateOrder);
        for (LoadFileRow& row : file.rows)
            if (row.custodians.isEmpty())
                row.custodians << plan.custodian;
        // Rows that bring ids go first, so that none finds its id assigned to a row that had none.
        const auto place = hasIds(file) ? std::ranges::find_if_not(plan.loadFiles, hasIds) : plan.loadFiles.end();
        plan.loadFiles.insert(place, std::move(file));
    }
    return plan;
}

ImportResult runImport(const ImportPlan& plan, Collection& collection, const QString& idPrefix, const Monitor& monitor)
{
    return Importer(plan, collection, idPrefix, monitor).run();
}

} // namespace winnow
