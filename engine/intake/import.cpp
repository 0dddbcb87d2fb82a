#include "engine/intake/import.h"

#include "engine/intake/file_intake.h"
#include "engine/intake/load_import.h"
#include "engine/text/error.h"

#include <QDir>

namespace winnow {
namespace {

class Importer {
public:
    Importer(const ImportPlan& plan, Collection& collection, const QString& idPrefix, const Monitor& monitor)
        : m_plan(plan), m_writer(collection, idPrefix), m_monitor(monitor),
          m_progress{"Importing", 0, std::ssize(plan.files)}, m_files(m_writer, plan, monitor, m_result),
          m_rows(collection, m_writer, m_files.readers(), plan, monitor, m_result)
    {
        for (const LoadFile& file : plan.loadFiles)
            m_progress.total += std::ssize(file.rows);
    }

    ImportResult run()
    {
        m_rows.checkIds();
        m_result.import = m_writer.beginImport(m_plan.description, m_plan.custodian);
        try {
            for (const LoadFile& file : m_plan.loadFiles)
                m_rows.add(file, [this] { advance(); });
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
    void advance()
    {
        if (m_writer.isFull())
            m_writer.commit();
        ++m_progress.done;
        m_monitor.report(m_progress);
    }

    const ImportPlan& m_plan;
    CollectionWriter m_writer;
    const Monitor& m_monitor;
    Progress m_progress;
    ImportResult m_result;
    FileIntake m_files;
    RowIntake m_rows;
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
    for (const QString& path : request.paths)
        if (!QFileInfo::exists(path))
            throw InputError(QString("There is no file or folder %1.").arg(QDir::toNativeSeparators(path)));
    QStringList others = request.paths;
    if (const QStringList loadFiles = takeLoadFiles(others, request.load); !loadFiles.isEmpty()) {
        monitor.report({"Reading the load file"});
        plan.loadFiles = readLoadFiles(loadFiles, zone, request.dateOrder, request.load);
    }
    for (const QString& path : std::as_const(others))
        std::ranges::move(findFiles(path, plan.custodian, monitor), std::back_inserter(plan.files));
    return plan;
}

ImportResult runImport(const ImportPlan& plan, Collection& collection, const QString& idPrefix, const Monitor& monitor)
{
    return Importer(plan, collection, idPrefix, monitor).run();
}

} // namespace winnow
