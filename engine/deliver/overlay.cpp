#include "engine/deliver/overlay.h"

#include "engine/text/dat.h"
#include "engine/text/error.h"
#include "engine/text/file.h"
#include "engine/text/listing.h"
#include "engine/text/spreadsheet.h"
#include "engine/text/yes_no.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace winnow {
namespace {

/// The likeliest first.
const QStringList idColumns{"id",       "documentid", "docid", "controlnumber", "controlno",
                            "begbates", "batesbegin", "bates", "batesnumber",   "begdoc"};
constexpr int problemsNamed = 10;
/// In a cell that its row says nothing about, which is not to say that it is blank.
const QString unsaid(QChar::ObjectReplacementCharacter);

QStringList namesOf(const CodingField& field)
{
    QStringList names{columnKey(field.name), columnKey(field.label)};
    if (field.name == privilegeField)
        names << "privileged" << "priv";
    if (field.name == basisField)
        names << "privilegebasis" << "privilegetype";
    return names;
}

Table byDocument(const Table& table)
{
    const int id = table.column(idColumns);
    const int field = table.column({"field"});
    const int choice = table.column({"choice"});
    if (id < 0 || field < 0 || choice < 0)
        return table;
    Table wide{{table.header[id]}};
    for (const TableRow& row : table.rows)
        if (!wide.header.contains(row.cells[field]))
            wide.header << row.cells[field];
    for (const TableRow& row : table.rows) {
        QStringList cells(wide.header.size(), unsaid);
        cells[wide.header.indexOf(row.cells[field])] = row.cells[choice];
        cells[0] = row.cells[id];
        wide.rows.push_back({row.number, cells});
    }
    return wide;
}

/// Without the apostrophe that keeps a spreadsheet from running it.
QString unguarded(const QString& cell)
{
    static const QRegularExpression guard(R"(\A'(?=\s*[-=+@]))");
    return QString(cell).remove(guard);
}

QString valueOf(const CodingField& field, const QString& cell, const QString& now)
{
    if (field.kind == FieldKind::Text) {
        // What a table cannot hold exactly is no change.
        const auto plain = [](QString text) { return unguarded(text.replace(datLineBreak, u'\n').simplified()); };
        return plain(cell) == plain(now) ? now : field.valueFrom(unguarded(cell));
    }
    const QString word = cell.toLower();
    if (field.choice(word))
        return field.valueFrom(word);
    if (const std::optional<bool> answer = yesOrNo(cell); answer && field.choice("yes"))
        return *answer ? "yes" : field.choice("no") ? "no" : "";
    return word == u"none" ? QString() : field.valueFrom(unguarded(cell));
}

struct OverlaidDocument {
    QString id;
    CodingValues values;
    QMap<QString, int> rows; ///< Where each value came from.
};

void addChanges(OverlayPlan& plan, const QList<CodingField>& fields, const Coding& coding, DocumentNumber document,
                const OverlaidDocument& overlaid)
{
    CodingValues values = overlaid.values; // What is there already must set off no rule.
    values.removeIf([&](const auto& value) { return value.value() == coding.choice(document, value.key()); });
    const BulkPlan bulk = planBulk(fields, coding, {&document, 1}, values, BulkMode::Replace, Origin::Imported);
    for (const QList<Decision>* decisions : {&bulk.decisions, &bulk.removals})
        for (const Decision& decision : *decisions)
            plan.changes.append({document, overlaid.id, decision.field, coding.choice(document, decision.field),
                                 decision.choice, decisions == &bulk.removals});
    plan.changed += bulk.changed;
    plan.losingPrivilege += bulk.losingPrivilege;
    plan.unchanged += bulk.decisions.isEmpty() && bulk.removals.isEmpty() ? 1 : 0;
}

} // namespace

Table readOverlay(const QString& path, const QList<CodingField>& fields)
{
    QStringList expected = idColumns + QStringList{"field", "choice"};
    for (const CodingField& field : fields)
        expected += namesOf(field);
    Table table = readTable(path, expected);
    if (table.rows.empty())
        refuseFile(path, "it has no rows under a header with an id column or the name of a coding field");
    if (path.endsWith(".dat", Qt::CaseInsensitive))
        for (TableRow& row : table.rows)
            row.cells.replaceInStrings(QString(datLineBreak), "\n");
    return byDocument(table);
}

QStringList guessOverlayMapping(const Table& table, const QList<CodingField>& fields)
{
    QStringList mapping(table.header.size());
    if (const int id = table.column(idColumns); id >= 0)
        mapping[id] = overlayIdColumn;
    for (const CodingField& field : fields)
        if (const int column = table.column(namesOf(field)); column >= 0 && !field.retired && mapping[column].isEmpty())
            mapping[column] = field.name;
    return mapping;
}

QList<Decision> OverlayPlan::decisions(bool removesPrivilege) const
{
    QList<Decision> made;
    for (const OverlayChange& change : changes)
        if (removesPrivilege || !change.removesPrivilege)
            made.append({change.document, change.field, change.after, Origin::Imported});
    return made;
}

QString describe(const OverlayPlan& plan)
{
    QStringList lines{QString("It changes the coding of %1, and leaves %2 as they are.")
                          .arg(counted(plan.changed, "document"), grouped(plan.unchanged))};
    if (plan.losingPrivilege > 0)
        lines << QString(
                     "It would also remove or weaken the privilege call on %1, which takes a separate confirmation.")
                     .arg(counted(plan.losingPrivilege, "document"));
    if (!plan.unknownIds.isEmpty())
        lines << QString("The matter has no document for %1: %2.")
                     .arg(counted(plan.unknownIds.size(), "id"), someOf(plan.unknownIds));
    if (!plan.ignoredColumns.isEmpty())
        lines << QString("These columns are left out: %1.").arg(plan.ignoredColumns.join(", "));
    return lines.join('\n');
}

QString describeApplied(const OverlayPlan& plan, bool removesPrivilege)
{
    const QString privilege =
        QString(removesPrivilege ? " Removed the privilege call on %1." : " Kept the privilege call on %1.")
            .arg(counted(plan.losingPrivilege, "document"));
    return QString("Made %1.").arg(counted(plan.decisions(removesPrivilege).size(), "change")) +
           (plan.losingPrivilege > 0 ? privilege : QString());
}

OverlayPlan planOverlay(const Table& table, const QStringList& mapping, const QList<CodingField>& fields,
                        const Coding& coding, const IdResolver& resolve, bool emptyBlanks)
{
    const qsizetype idColumn = mapping.indexOf(overlayIdColumn);
    if (idColumn < 0)
        throw InputError("No column gives the documents' ids. Name one id, or choose which it is.");
    OverlayPlan plan;
    QList<std::pair<qsizetype, const CodingField*>> columns;
    for (qsizetype column = 0; column < mapping.size(); ++column)
        if (const auto field = std::ranges::find(fields, mapping[column], &CodingField::name); field != fields.end())
            columns.append({column, &*field});
        else if (column != idColumn && !table.header[column].isEmpty())
            plan.ignoredColumns << table.header[column];
    if (columns.isEmpty())
        throw InputError("No column is named after a coding field. Choose which field each one is.");

    QMap<DocumentNumber, OverlaidDocument> documents;
    QStringList problems;
    for (const TableRow& row : table.rows) {
        const QString id = resolve(row.cells[idColumn]) ? row.cells[idColumn] : unguarded(row.cells[idColumn]);
        const std::optional<DocumentNumber> document = resolve(id);
        if (!document) {
            plan.unknownIds << (id.isEmpty() ? QString("(none, in row %1)").arg(row.number) : id);
            continue;
        }
        OverlaidDocument& overlaid = documents[*document];
        overlaid.id = id;
        for (const auto& [column, field] : std::as_const(columns)) {
            const QString& cell = row.cells[column];
            if (cell == unsaid || (cell.isEmpty() && !emptyBlanks))
                continue;
            try {
                const QString value = valueOf(*field, cell, coding.choice(*document, field->name));
                if (overlaid.values.value(field->name, value) != value)
                    throw InputError(QString("Row %1 gives %2 another value of %3.")
                                         .arg(QString::number(overlaid.rows[field->name]), id, field->name));
                overlaid.values[field->name] = value;
                overlaid.rows[field->name] = row.number;
            } catch (const InputError& error) {
                problems << QString("Row %1: %2").arg(QString::number(row.number), error.message());
            }
        }
    }
    if (!problems.isEmpty())
        throw InputError(QString("Nothing was changed, because of %1 in the overlay.\n%2")
                             .arg(counted(problems.size(), "problem"), problems.mid(0, problemsNamed).join('\n')));
    for (const auto& [document, overlaid] : documents.asKeyValueRange())
        addChanges(plan, fields, coding, document, overlaid);
    return plan;
}

void writeOverlay(const QString& path, const QList<QStringList>& rows)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == u"dat") {
        QByteArray table = datHeader(rows.first());
        for (const QStringList& row : rows.mid(1))
            table += datLine(row);
        return saveFile(path, table);
    }
    if (suffix != u"csv" && suffix != u"xlsx")
        throw InputError("Coding is exported as .csv, .dat or .xlsx.");
    Sheet sheet{"Coding"};
    for (const QStringList& row : rows)
        sheet.rows.emplace_back(row.begin(), row.end());
    (suffix == u"csv" ? writeCsv : writeXlsx)(path, {sheet});
}

} // namespace winnow
