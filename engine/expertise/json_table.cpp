#include "engine/expertise/json_table.h"

#include "engine/text/decode.h"
#include "engine/text/file.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace winnow {
namespace {

constexpr qsizetype mostColumns = 500;

/// `firstLine` is the line of the file on which `text` starts.
QJsonDocument parse(const QString& path, const QByteArray& text, qsizetype firstLine)
{
    QJsonParseError error;
    QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError)
        refuseFile(path, QString("line %1 is not JSON (%2)")
                             .arg(firstLine + text.left(error.offset - 1).count('\n'))
                             .arg(error.errorString()));
    return document;
}

QJsonArray objectsIn(const QString& path, const QString& listName)
{
    const QByteArray text = decodeText(readFile(path), "UTF-8").toUtf8();
    if (QFileInfo(path).suffix().toLower() != "json") {
        QJsonArray objects;
        for (qsizetype number = 0; const QByteArray& line : text.split('\n'))
            if (++number; !line.trimmed().isEmpty())
                objects << parse(path, line, number).object();
        return objects;
    }
    const QJsonDocument document = parse(path, text, 1);
    if (document.isArray())
        return document.array();
    const QJsonObject top = document.object();
    QStringList lists = top.keys();
    lists.removeIf([&](const QString& key) { return !top[key].isArray(); });
    // An only list may have any name but that of another kind.
    const QStringList kinds{"attorneys", "matters", "practices"};
    for (const QString& key : lists)
        if (columnKey(key) == listName ||
            (lists.size() == 1 && !kinds.contains(columnKey(key)) && top[key].toArray().at(0).isObject()))
            return top[key].toArray();
    refuseFile(path, QString("it has no list named \"%1\"").arg(listName));
}

/// An object stands for the first of `labels` that it has.
QString cellOf(const QJsonValue& value, const QStringList& labels)
{
    if (value.isBool())
        return value.toBool() ? "yes" : "no";
    if (value.isDouble())
        return QString::number(value.toDouble(), 'f', QLocale::FloatingPointShortest);
    if (value.isArray()) {
        QStringList items;
        for (const QJsonValue item : value.toArray())
            items << cellOf(item, labels);
        return items.join("; ");
    }
    const QJsonObject object = value.toObject();
    for (const QString& label : labels)
        for (const QString& key : object.keys())
            if (columnKey(key) == label)
                return cellOf(object[key], labels);
    return value.toString().remove(QChar()).trimmed();
}

void addRows(const QString& path, const QJsonArray& objects, const QString& group, Table& table)
{
    for (const QJsonValue value : objects) {
        TableRow row{int(table.rows.size()) + 1};
        if (value.toObject().isEmpty() && !value.isString())
            refuseFile(path, QString("item %1 of its list is not an object with values").arg(row.number));
        QJsonObject object = value.isString() ? QJsonObject{{"name", value}} : value.toObject();
        const QJsonArray children = object.take("children").toArray();
        if (!group.isEmpty())
            object["group"] = group;
        for (const QString& key : object.keys()) {
            qsizetype column = table.header.indexOf(key);
            if (column < 0 && (column = table.column({key})) < 0) {
                column = table.header.size();
                table.header << key;
            }
            if (column >= mostColumns)
                refuseFile(path, QString("its objects have more than %1 different keys").arg(mostColumns));
            const bool isTeam = QStringList{"attorneys", "team", "lawyers", "teammembers"}.contains(columnKey(key));
            row.cells.resize(table.header.size());
            row.cells[column] = cellOf(object[key], isTeam ? QStringList{"id", "name"} : QStringList{"name", "id"});
        }
        table.rows.push_back(std::move(row));
        addRows(path, children, cellOf(object, {"name"}), table);
    }
}

} // namespace

bool isJsonFile(const QString& path)
{
    return QStringList{"json", "jsonl", "ndjson"}.contains(QFileInfo(path).suffix().toLower());
}

Table readJsonTable(const QString& path, const QString& listName)
{
    Table table;
    addRows(path, objectsIn(path, listName), {}, table);
    for (TableRow& row : table.rows)
        row.cells.resize(table.header.size());
    return table;
}

} // namespace winnow
