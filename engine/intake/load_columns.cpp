#include "engine/intake/load_columns.h"

#include "engine/intake/load_coding.h"
#include "engine/text/dat.h"
#include "engine/text/file.h"
#include "engine/text/header_row.h"
#include "engine/text/lines.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <span>

namespace winnow {
namespace {

QStringList words(const QString& text)
{
    return text.split(' ');
}

const QString batesHeadings = "begbates begdoc batesbegin batesbeg beginbates batesstart startbates begno begdocno "
                              "prodbeg prodbegbates productionbegbates beginningbates batesnumber bates";

// clang-format off
const QList<LoadTarget> documentTargets{
    {"id", "Document id", words("id docid documentid controlnumber controlno controlnum " + batesHeadings)},
    {"bates", "First Bates number", words(batesHeadings), true},
    {"parent", "Parent's id", words("parentid parent parentdocid parentdocumentid parentbates parentcontrolnumber")},
    {"attachments", "Attachments' ids", words("attachmentids attachids attachid attachmentbates childids"), true},
    {"begattach", "Family's first number",
     words("begattach beginattach attachbeg attachbegin begattachment beginattachment batesbegattach begatt begfamily "
           "prodbegattach attachrange familyrange attachmentrange"), true},
    {"endattach", "Family's last number",
     words("endattach attachend endattachment batesendattach endatt endfamily prodendattach"), true},
    {"group", "Family group", words("groupidentifier groupid familyid familygroup familygroupid"), true},
    {"text", "Text", words("text extractedtext fulltext ocrtext")},
    {"textpath", "Path of text file",
     words("textpath textlink textfile textfilepath extractedtextpath fulltextpath ocrpath textprecedence"), true},
    {"nativepath", "Path of native file",
     words("nativepath nativelink nativefile nativefilepath nativefilelink doclink native filepath"), true},
    {"imagepath", "Path of page images", words("imagepath imagelink imagefile pdfpath"), true},
    {"date", "Date", words("date datesent sentdate sent datetimesent sentdatetime emailsentdate emaildatesent")},
    {"time", "Time", words("timesent senttime time emailsenttime emailtimesent")},
    {"filedate", "Date if none was sent",
     words("datelastmodified lastmodifieddate datemodified datelastmod docdate documentdate datecreated createddate "
           "datereceived"), true},
    {"timezone", "Time zone", words("timezone timezoneprocessed processingtimezone"), true},
    {"from", "From", words("from emailfrom sender")},
    {"to", "To", words("to emailto recipients")},
    {"cc", "Cc", words("cc emailcc")},
    {"bcc", "Bcc", words("bcc emailbcc")},
    {"subject", "Subject", words("subject emailsubject")},
    {"filename", "File name", words("filename originalfilename")},
    {"messageid", "Message-ID", words("messageid internetmessageid")},
    {"inreplyto", "In reply to", words("inreplyto inreplytoid"), true},
    {"custodian", "Custodian", words("custodian")},
    {"allcustodians", "All custodians", words("allcustodians custodians othercustodians duplicatecustodians")}};
// clang-format on

QStringList headingsOf(const QList<LoadTarget>& targets)
{
    QStringList headings;
    for (const LoadTarget& target : targets)
        headings += target.headings;
    return headings;
}

/// Each line near the top, split in turn by each usual separator. What is in quotes is not split.
std::vector<TableRow> firstLines(const QString& text)
{
    constexpr qsizetype linesTried = 8;
    std::vector<TableRow> rows;
    for (const QString& line : text.left(1 << 16).split('\n', Qt::SkipEmptyParts).mid(0, linesTried))
        for (const QChar separator : QStringView(u"\t;|,")) {
            TableRow& row = rows.emplace_back(TableRow{0, {QString()}});
            for (bool quoted = false; const QChar c : line) {
                quoted = quoted != (c == u'"');
                if (c == separator && !quoted)
                    row.cells << QString();
                else
                    row.cells.last() += c;
            }
        }
    return rows;
}

/// The first row that is as wide as any near the top, for a file in which no heading is known.
QStringList widestRow(const QString& path)
{
    const QString text = decodeTable(readFile(path));
    std::vector<TableRow> rows;
    if (text.startsWith("PK\3\4"))
        rows = readRows(path, {});
    else if (isDat(text))
        rows = datRows(path, text, {});
    else
        rows = firstLines(text);
    const auto top = std::span(rows).first(std::min(rows.size(), headerSearchRows));
    const auto widest = std::ranges::max_element(top, {}, [](const TableRow& row) { return filledWidth(row.cells); });
    return widest == top.end() ? QStringList() : widest->cells;
}

/// Whether the column has values, and all of them have this form.
bool allMatch(const Table& table, int column, const QRegularExpression& form)
{
    const auto isBlank = [&](const TableRow& row) { return row.cells[column].isEmpty(); };
    return !std::ranges::all_of(table.rows, isBlank) && std::ranges::all_of(table.rows, [&](const TableRow& row) {
        return isBlank(row) || row.cells[column].contains(form);
    });
}

/// "Extracted Text" often holds paths, and "File Path" often says where a custodian kept the file.
QString targetByValues(const Table& table, int column, const QString& target, const LoadOptions& options)
{
    static const QRegularExpression textFile(R"(\A[^\n]{0,400}[\\/][^\n\\/]+\.txt\z)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression relativeFile(R"(\A(?![\\/]|\w:)[^\n]+\.\w{1,5}\z)");
    const QString key = columnKey(table.header[column]);
    if (target == "text" && allMatch(table, column, textFile))
        return "textpath";
    if ((key == "filepath" || key == "native") && !allMatch(table, column, relativeFile))
        return {};
    for (const CodingField& field : options.fields)
        if (target == codingTargetPrefix + field.name && !unknownCodingValues(table, column, field, options).isEmpty())
            return {};
    return target;
}

/// The columns that the user has mapped, whether to a target or to none.
QList<int> applyChoices(MappedTable& mapped, const QList<LoadTarget>& targets, const LoadOptions& options,
                        const QString& path)
{
    QStringList names;
    std::ranges::transform(targets, std::back_inserter(names), &LoadTarget::name);
    QList<int> chosen;
    for (const auto& [heading, wanted] : options.columns) {
        const int column = heading.startsWith('#') ? heading.mid(1).toInt() - 1 : mapped.table.column({heading});
        if (column < 0 || column >= mapped.targets.size())
            throw InputError(QString("%1 has no column “%2”. Its columns are: %3.")
                                 .arg(QFileInfo(path).fileName(), heading, mapped.table.header.join(", ")));
        const QString key = wanted.trimmed().toLower();
        const QString target = key.isEmpty() || names.contains(key) ? key : codingTargetPrefix + key;
        if (!target.isEmpty() && !names.contains(target))
            throw InputError(
                QString("A column cannot be imported as “%1”. It can be: %2.").arg(wanted, names.join(", ")));
        if (!target.isEmpty() && mapped.targets.contains(target))
            throw InputError(QString("Only one column can be imported as “%1”.").arg(wanted));
        mapped.targets[column] = target;
        chosen << column;
    }
    return chosen;
}

} // namespace

QList<LoadTarget> loadTargets(const QList<CodingField>& fields)
{
    static const QHash<QString, QStringList> otherHeadings{
        {responsiveField, words("responsiveness responsivedesignation relevance relevant")},
        {privilegeField, words("privileged privilegedesignation")}};
    QList<LoadTarget> targets = documentTargets;
    for (const CodingField& field : fields)
        if (!field.retired) // Any text would pass for a note, so a text field is filled only on request.
            targets.push_back({codingTargetPrefix + field.name, "Coding: " + field.label,
                               field.kind == FieldKind::Text
                                   ? QStringList()
                                   : QStringList{field.name, field.label} + otherHeadings.value(field.name)});
    return targets;
}

bool isLoadFileHeader(const QStringList& cells, bool alone)
{
    const Table row{cells};
    QStringList found;
    for (const LoadTarget& target : documentTargets)
        if (target.name != "bates" && row.column(target.headings) >= 0)
            found << target.name;
    const bool linked = found.contains("textpath") || row.column({"nativepath", "nativelink"}) >= 0;
    return (found.contains("text") && (alone || found.size() > 1)) || (linked && found.contains("id"));
}

QString MappedTable::heading(int column) const
{
    return table.header[column].isEmpty() ? QString("Column %1").arg(column + 1) : table.header[column];
}

MappedTable readMappedTable(const QString& path, const LoadOptions& options)
{
    QStringList expected = headingsOf(documentTargets);
    for (const Property& column : options.columns)
        if (!column.name.startsWith('#'))
            expected << column.name;
    MappedTable mapped{readTable(path, expected)};
    if (mapped.table.header.isEmpty())
        mapped.table = readTable(path, widestRow(path));
    if (mapped.table.header.isEmpty())
        refuseFile(path, "no row names its columns");
    const Table& table = mapped.table;
    mapped.targets.resize(table.header.size());

    const QList<LoadTarget> targets = loadTargets(options.fields);
    const QList<int> chosen = applyChoices(mapped, targets, options, path);
    // Exports often have two columns of one meaning, and leave one empty.
    for (const bool filled : {true, false})
        for (const LoadTarget& target : targets)
            for (const QString& heading : target.headings) {
                const int column = table.column({heading});
                const auto hasValue = [&](const TableRow& row) { return !row.cells[column].isEmpty(); };
                if (column < 0 || chosen.contains(column) || !mapped.targets[column].isEmpty() ||
                    std::ranges::any_of(table.rows, hasValue) != filled)
                    continue;
                if (const QString name = targetByValues(table, column, target.name, options);
                    !mapped.targets.contains(name))
                    mapped.targets[column] = name;
            }
    // A rule or a fence that closes the table, such as "-----", is no document.
    std::erase_if(mapped.table.rows, [id = mapped.columnOf("id")](const TableRow& row) {
        return id == 0 && filledWidth(row.cells) == 1 && columnKey(row.cells[0]).isEmpty();
    });
    return mapped;
}

} // namespace winnow
