#include "engine/expertise/records.h"

#include "engine/text/error.h"
#include "engine/text/table.h"

#include <QDir>

namespace winnow {

QList<Record> readRecords(const QString& path, const Layout& layout)
{
    if (path.isEmpty())
        return {};
    const QString shown = QDir::toNativeSeparators(path);
    const QString& keyName = layout.keyHeadings.first();
    const Table table = readTable(path, layout.keyHeadings + layout.columns);
    const int keyColumn = table.column(layout.keyHeadings);
    if (keyColumn < 0)
        throw InputError(QString("%1 has no \"%2\" column.").arg(shown, keyName));

    QList<Record> records;
    QHash<QString, int> rowOfKey;
    for (const TableRow& row : table.rows) {
        const QString key = row.cells[keyColumn].simplified();
        if (key.isEmpty())
            throw InputError(QString("%1, row %2: the %3 is blank.").arg(shown, QString::number(row.number), keyName));
        int& first = rowOfKey[layout.keysIgnoreCase ? foldedName(key) : key];
        if (first > 0)
            throw InputError(QString("%1, row %2: the %3 \"%4\" is already on row %5.")
                                 .arg(shown, QString::number(row.number), keyName, key, QString::number(first)));
        first = row.number;
        records.append({key, {}});
    }
    for (const QString& name : layout.columns)
        if (const int column = table.column({name}); column >= 0)
            for (qsizetype i = 0; const TableRow& row : table.rows)
                records[i++].cells.insert(name, row.cells[column].trimmed());
    return records;
}

QStringList itemsOf(const QString& cell)
{
    QStringList items;
    for (const QString& part : cell.split(';'))
        if (const QString item = part.simplified(); !item.isEmpty())
            items << item;
    return items;
}

QString foldedName(const QString& name)
{
    return name.simplified().normalized(QString::NormalizationForm_KC).toCaseFolded();
}

} // namespace winnow
