#include "engine/intake/load_coding.h"

#include "engine/store/fields.h"
#include "engine/text/dat.h"
#include "engine/text/yes_no.h"

#include <QSet>

namespace winnow {
namespace {

constexpr qsizetype mostNewChoices = 200;

/// "yes", "no" or "partly", if the value is one of the ways that reviews write those of this field.
QString usualMeaning(const QString& value, const QString& key, const CodingField& field)
{
    for (const QString& spelling : {value, key})
        if (const std::optional<bool> answer = yesOrNo(spelling))
            return *answer ? "yes" : "no";
    const bool responsive = field.name == responsiveField;
    const QString words = columnKey(field.positiveWord()) + (responsive ? " relevant" : "");
    QStringList yes;
    QStringList no;
    QStringList partly{"partial", "partially"};
    for (const QString& word : words.split(' ')) {
        yes << word << "fully" + word << word + "withhold";
        no << "not" + word << "non" + word;
        partly << "partly" + word << "partially" + word << word + "inpart" << word + "redact";
    }
    return yes.contains(key) ? "yes" : no.contains(key) ? "no" : partly.contains(key) ? "partly" : "";
}

/// The name of the choice that a value means, which is empty to leave the field blank; nothing if it is unknown.
std::optional<QString> choiceMeant(const QString& value, const CodingField& field, const LoadOptions& options)
{
    for (const auto& [written, choice] : options.values)
        if (written.compare(field.name + ':' + value, Qt::CaseInsensitive) == 0 ||
            written.compare(value, Qt::CaseInsensitive) == 0)
            return field.valueFrom(choice);
    const QString key = value.startsWith('-') ? value : columnKey(value); // -1 is not 1.
    for (const QString& meaning : {key, usualMeaning(value, key, field)})
        for (const Choice& choice : field.choices)
            if (!choice.retired && !meaning.isEmpty() &&
                (columnKey(choice.name) == meaning || columnKey(choice.label) == meaning))
                return choice.name;
    return {};
}

QStringList valuesIn(const QString& cell, const CodingField& field)
{
    QStringList values = field.kind == FieldKind::Multiple ? cell.split(';') : QStringList{cell};
    for (QString& value : values)
        value = value.simplified();
    values.removeAll(QString());
    return values;
}

} // namespace

QStringList unknownCodingValues(const Table& table, int column, const CodingField& field, const LoadOptions& options)
{
    QStringList unknown;
    QSet<QString> seen;
    for (const TableRow& row : table.rows)
        for (const QString& value : field.kind == FieldKind::Text ? QStringList() : valuesIn(row.cells[column], field))
            if (const QString folded = value.toCaseFolded(); !seen.contains(folded)) {
                seen << folded;
                if (!choiceMeant(value, field, options))
                    unknown << value;
                if (unknown.size() > mostNewChoices)
                    return unknown;
            }
    return unknown;
}

QStringList readCodingColumn(const Table& table, int column, CodingField& field, const LoadOptions& options)
{
    const QStringList unknown = unknownCodingValues(table, column, field, options);
    if (unknown.size() > mostNewChoices)
        throw InputError(QString("The column “%1” has over %2 different values that are not choices of %3.")
                             .arg(table.header[column], QString::number(mostNewChoices), field.label));
    QHash<QString, QString> meanings;
    if (field.kind == FieldKind::Multiple)
        for (const QString& label : unknown) {
            if (!choiceMeant(label, field, options))
                field.choices.push_back({nameForLabel(label, field.choiceNames()), label});
            meanings.insert(label.toCaseFolded(),
                            choiceMeant(label, field, options).value_or(field.choices.last().name));
        }

    QStringList read;
    for (const TableRow& row : table.rows) {
        if (field.kind == FieldKind::Text) {
            read << field.valueFrom(QString(row.cells[column]).replace(datLineBreak, u'\n'));
            continue;
        }
        QStringList names;
        for (const QString& value : valuesIn(row.cells[column], field)) {
            const QString folded = value.toCaseFolded();
            if (!meanings.contains(folded)) {
                const std::optional<QString> meant = choiceMeant(value, field, options);
                if (!meant)
                    throw UnknownCodingValue(
                        QString("“%1” in row %2 is not a choice of %3, whose choices are: %4.")
                            .arg(value, QString::number(row.number), field.label, field.choiceNames().join(", ")));
                meanings.insert(folded, *meant);
            }
            names << meanings[folded];
        }
        names.removeAll(QString());
        read << valueOfChoices(names);
    }
    return read;
}

} // namespace winnow
