#include "engine/intake/load_preview.h"

#include "engine/intake/linked_files.h"
#include "engine/intake/load_coding.h"
#include "engine/text/wording.h"

#include <QFileInfo>

namespace winnow {
namespace {

void previewColumns(LoadPreview& preview, const QString& path, const LoadOptions& options)
{
    constexpr size_t rowsShown = 50;
    constexpr qsizetype mostOpenValues = 12;
    const MappedTable mapped = readMappedTable(path, options);
    preview.targets = loadTargets(options.fields);
    preview.mapping = mapped.targets;
    for (int column = 0; column < mapped.targets.size(); ++column)
        preview.header << mapped.heading(column);
    for (size_t row = 0; row < std::min(mapped.table.rows.size(), rowsShown); ++row)
        preview.firstRows << mapped.table.rows[row].cells;
    for (const CodingField& field : options.fields)
        if (const int column = mapped.columnOf(codingTargetPrefix + field.name);
            column >= 0 && field.kind == FieldKind::Single)
            for (const QString& value : unknownCodingValues(mapped.table, column, field, {}).mid(0, mostOpenValues))
                preview.values.push_back({field, value});
}

void previewRows(LoadPreview& preview, const LoadFile& file)
{
    constexpr size_t rowsTried = 300;
    preview.notices += file.notices;
    preview.documents += int(file.rows.size());
    preview.attachments +=
        int(std::ranges::count_if(file.rows, [](const LoadFileRow& row) { return !row.parentId.isEmpty(); }));
    LinkedFiles files(file.folders);
    for (size_t at = 0; at < file.rows.size(); at += file.rows.size() / rowsTried + 1) {
        const LoadFileRow& row = file.rows[at];
        for (const auto& [path, what] : {std::pair(row.textPath, "text file"), std::pair(row.nativePath, "native file"),
                                         std::pair(row.imagePaths.value(0), "page image")}) {
            if (path.isEmpty())
                continue;
            ++preview.linked;
            const auto located = files.locate(path, what);
            if (const auto* problem = std::get_if<Problem>(&located); problem && preview.lost++ == 0)
                preview.firstLost = QString("Row %1: %2").arg(row.number).arg(problem->detail);
        }
    }
}

} // namespace

LoadPreview previewLoadFile(const QString& path, const QTimeZone& zone, DateOrder order, const LoadOptions& options)
{
    LoadPreview preview;
    if (QFileInfo(path).suffix().toLower() != "opt")
        previewColumns(preview, path, options);
    try {
        for (const LoadFile& file : readLoadFiles({path}, zone, order, options))
            previewRows(preview, file);
    } catch (const AmbiguousDate& error) {
        preview = previewLoadFile(path, zone, DateOrder::MonthFirst, options); // The counts are the same either way.
        preview.notices.prepend(error.message() + " You will be asked which.");
    } catch (const InputError& error) {
        preview.obstacle = error.message();
    }
    return preview;
}

QString describe(const LoadPreview& preview)
{
    QString text = counted(preview.documents, "document");
    text += preview.attachments > 0 ? QString(", of which %1 %2.")
                                          .arg(grouped(preview.attachments),
                                               preview.attachments == 1 ? "is an attachment" : "are attachments")
                                    : ".";
    if (preview.lost > 0)
        text += QString(" Of %1 looked for, %2 could not be found. %3")
                    .arg(counted(preview.linked, "file"), grouped(preview.lost), preview.firstLost);
    else if (preview.linked > 0)
        text += QString(" Looked for %1, and found every one.").arg(counted(preview.linked, "file"));
    return text;
}

} // namespace winnow
