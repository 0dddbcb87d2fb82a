#include "engine/workbench/sample.h"

#include "engine/expertise/import.h"
#include "engine/store/roles.h"
#include "engine/text/file.h"
#include "engine/text/table.h"
#include "engine/workbench/derived.h"

#include <QDirIterator>

namespace winnow {
namespace {

const QString resources = ":/sample";

void unpack(const QString& folder)
{
    for (QDirIterator files(resources, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString path = folder + files.next().mid(resources.size());
        QDir().mkpath(QFileInfo(path).path());
        saveFile(path, readFile(files.filePath()));
    }
}

/// The coding file names an item by its family's message id and, for an attachment, its file name.
QList<Decision> codingOf(const Matter& matter, const QString& file)
{
    QHash<QStringList, DocumentNumber> items;
    QHash<DocumentNumber, QString> messageIds;
    matter.collection().read(0, matter.collection().size(), Collection::Text::Without, [&](const Document& document) {
        messageIds[document.number] = document.metadata.messageId;
        items[{messageIds[document.family], document.parent ? document.metadata.fileName : QString()}] =
            document.number;
    });

    QList<Decision> decisions;
    const Table table = readTable(file, {"message_id"});
    for (const TableRow& row : table.rows) {
        const auto item = items.constFind(row.cells.first(2));
        if (item == items.cend())
            throw Error(QString("Row %1 of the sample's coding names no document.").arg(row.number));
        for (const QString& field : {responsiveField, privilegeField, basisField, subjectMatterField})
            if (const QString value = row.cells.value(table.column({field})); !value.isEmpty())
                decisions.push_back({*item, field, value, Origin::Imported});
    }
    return decisions;
}

} // namespace

void ensureSample(const QString& path, const Monitor& monitor)
{
    if (!MatterFolder{path}.holdsMatter())
        createMatter(path, {QString::fromUtf8(readFile(resources + "/name.txt")).trimmed(), "NOR",
                            QTimeZone("America/Chicago"), true});
    Matter matter(path);
    if (!matter.settings().isSample)
        throw InputError(QString("%1 holds another matter.").arg(QDir::toNativeSeparators(path)));
    if (!matter.work().coding().counts(responsiveField).isEmpty())
        return;

    // Each step can be repeated, and the coding comes last, so an interrupted sample is finished the next time.
    const QString source = path + "/source";
    unpack(source);
    if (importInto(path, {}, {{source + "/mail"}}, monitor).cancelled)
        throw Cancelled();
    matter.setDirectory("firm.db");
    QList<FirmTable> firm;
    for (const auto kind : {FirmTableKind::Attorneys, FirmTableKind::Matters, FirmTableKind::Practices})
        firm << readFirmTable(kind, source + "/firm/" + nameOf(kind) + ".csv");
    importFirm(matter.directory(), firm);
    storePeopleMarks(matter.work().database(),
                     {{{"miriam.castellan@norvane.example", PrivilegeRole::Conferring},
                       {"@ashgrovelisle.example", PrivilegeRole::Conferring},
                       {"@norvane.example", PrivilegeRole::Neutral},
                       {"@rourkestavros.example", PrivilegeRole::Breaking},
                       {"@oakhollowmarkets.example", PrivilegeRole::Breaking},
                       {"@dravik.example", PrivilegeRole::Breaking}}},
                     "Sample (model-labelled)");
    matter.work().record(codingOf(matter, source + "/coding.csv"), "Sample (model-labelled)");
}

} // namespace winnow
