#include "engine/text/dat.h"

#include "engine/text/decode.h"
#include "engine/text/file.h"
#include "engine/text/header_row.h"

#include <QRegularExpression>
#include <optional>
#include <utility>

namespace winnow {
namespace {

constexpr QChar usualSeparator = u'\x14';
constexpr QChar usualQuote = u'þ';
constexpr qsizetype sampleSize = 16384;

struct DatDialect {
    QChar separator;
    QChar quote;
};

std::optional<DatDialect> dialectOf(QStringView text)
{
    static const QRegularExpression quoted(R"(^ *([þ^~"])(?:(?!\1).)*\1 *([\x14¶|,;\t]) *\1)");
    static const QRegularExpression separated(R"(^[^\x14]{1,100}\x14[^\x14]{1,100}(\x14|$)|^þ[^þ]+þ$)");
    // A table's first row of several cells settles it: the text in a CSV file's later cells may hold anything.
    for (const QString& line : text.left(sampleSize).toString().split(u'\n').mid(0, headerSearchRows)) {
        if (const QRegularExpressionMatch match = quoted.match(line); match.hasMatch()) {
            const DatDialect dialect{match.capturedView(2).front(), match.capturedView(1).front()};
            const bool csv = dialect.quote == u'"' && dialect.separator != usualSeparator && dialect.separator != u'¶';
            return csv ? std::nullopt : std::optional(dialect);
        }
        if (line.contains(u'"'))
            return {};
        if (line.contains(separated) && !line.contains(u','))
            return DatDialect{usualSeparator, usualQuote};
    }
    return {};
}

/// Where the cell that opens with a quote at `begin` ends; or -1. Writers differ on whether a quote within a cell is
/// doubled, so a quote closes the cell only where a cell can end.
qsizetype quotedEnd(QStringView text, qsizetype begin, const DatDialect& dialect)
{
    for (qsizetype close = begin; (close = text.indexOf(dialect.quote, close + 1)) >= 0;) {
        qsizetype end = close + 1;
        while (end < text.size() && text[end] == u' ')
            ++end;
        if (end == text.size() || text[end] == dialect.separator || text[end] == u'\n')
            return end;
    }
    return -1;
}

QString unquoted(QStringView cell, QChar quote)
{
    cell = cell.sliced(1, cell.size() - 2).trimmed();
    if (!cell.contains(quote))
        return cell.toString();
    QString value;
    for (qsizetype at = 0; at < cell.size(); ++at) {
        value += cell[at];
        at += cell[at] == quote && at + 1 < cell.size() && cell[at + 1] == quote ? 1 : 0;
    }
    return value;
}

void refuseShortRows(const QString& path, const std::vector<TableRow>& rows, const QStringList& expected)
{
    const HeaderRow header = findHeader(rows, expected);
    const qsizetype width = header.matches > 0 ? filledWidth(rows[header.index].cells) : 0;
    for (size_t row = header.index; row < rows.size(); ++row)
        if (rows[row].cells.size() < width)
            refuseFile(path, QString("row %1 has %2 of the header's %3 cells. It may be cut short")
                                 .arg(rows[row].number)
                                 .arg(rows[row].cells.size())
                                 .arg(width));
}

} // namespace

QString decodeTable(QByteArrayView bytes)
{
    const QByteArrayView start = bytes.first(std::min(bytes.size(), sampleSize));
    const bool narrow = (start.startsWith('\xFE') || start.contains("\n\xFE")) && !start.contains('\0');
    return decodeText(bytes, narrow && isDat(QString::fromLatin1(start)) ? "windows-1252" : "");
}

bool isDat(QStringView text)
{
    return dialectOf(text).has_value();
}

std::vector<TableRow> datRows(const QString& path, QStringView text, const QStringList& expected)
{
    const DatDialect dialect = dialectOf(text).value_or(DatDialect{usualSeparator, usualQuote});
    if (text.endsWith(u'\x1A')) // The end-of-file mark of DOS.
        text.chop(1);
    std::vector<TableRow> rows;
    TableRow row{1};
    for (qsizetype begin = 0, end = 0; begin <= text.size(); begin = end + 1) {
        while (begin < text.size() && text[begin] == u' ')
            ++begin;
        if (text.sliced(begin).startsWith(dialect.quote)) {
            end = quotedEnd(text, begin, dialect);
            // The separator is never text, so within a cell it shows that the cell has run into the next.
            if (end < 0 || (dialect.separator == usualSeparator &&
                            text.sliced(begin, end - begin).contains(QString(usualSeparator) + dialect.quote)))
                refuseFile(path, QString("row %1 has a quote that is not closed where its cell ends").arg(row.number));
            row.cells << unquoted(text.sliced(begin, end - begin).trimmed(), dialect.quote);
        } else {
            for (end = begin; end < text.size() && text[end] != dialect.separator && text[end] != u'\n';)
                ++end;
            row.cells << text.sliced(begin, end - begin).trimmed().toString();
        }
        if (end == text.size() || text[end] == u'\n')
            if (TableRow finished = std::exchange(row, {row.number + 1}); filledWidth(finished.cells) > 0)
                rows.push_back(std::move(finished));
    }
    refuseShortRows(path, rows, expected);
    return rows;
}

QByteArray datHeader(const QStringList& names)
{
    return "\xEF\xBB\xBF" + datLine(names);
}

QByteArray datLine(const QStringList& cells)
{
    QString line;
    for (const QString& cell : cells) {
        line += line.isEmpty() ? QString(usualQuote) : QString(usualSeparator) + usualQuote;
        for (QChar last; const QChar c : cell) {
            if (c == u'\r' || c == u'\n' || c == QChar::LineSeparator || c == QChar::ParagraphSeparator)
                line += c == u'\n' && last == u'\r' ? QString() : datLineBreak;
            else if (c == usualQuote)
                line.append(c).append(c);
            else
                line += c < u' ' && c != u'\t' ? u' ' : c;
            last = c;
        }
        line += usualQuote;
    }
    return line.toUtf8() + "\r\n";
}

} // namespace winnow
