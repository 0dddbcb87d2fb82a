#include "engine/text/csv.h"

#include "engine/text/file.h"
#include "engine/text/header_row.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <utility>

namespace winnow {
namespace {

constexpr std::array<QChar, 4> separators{u'\t', u',', u';', u'|'};
/// As a separator, it makes each line one cell.
constexpr QChar lineEnd = u'\n';
constexpr qsizetype sampleSize = 1 << 18;

/// QString::replace() takes quadratic time on a long text with many matches.
QString replaced(QStringView text, QStringView before, QStringView after)
{
    QString result;
    result.reserve(text.size());
    for (qsizetype at = 0; (at = text.indexOf(before)) >= 0; text = text.sliced(at + before.size()))
        result.append(text.first(at)).append(after);
    result.append(text);
    return result;
}

/// A cell as it stands in the file, without the spaces around it.
struct Field {
    QStringView text;
    bool quoted = false; ///< Whether its quotes follow RFC 4180.

    QStringView inside() const { return quoted ? text.sliced(1, text.size() - 2) : text; }
    QString value() const { return quoted ? replaced(inside().trimmed(), u"\"\"", u"\"") : text.toString(); }
};

struct Dialect {
    QChar separator;
    bool phrases = false;  ///< Quotes within a cell protect separators too, as in: x AND "Smith, John"
    bool multiline = true; ///< A quoted cell may span lines.
};

/// Where the cell ends, if it starts at `begin` with a quote and is well formed.
std::optional<qsizetype> quotedEnd(QStringView text, qsizetype begin, const Dialect& dialect)
{
    if (!text.sliced(begin).startsWith(u'"'))
        return {};
    qsizetype end = begin;
    do {
        end = text.indexOf(u'"', end + 1) + 1;
        if (end == 0)
            return {};
    } while (end < text.size() && text[end] == u'"');
    const QStringView cell = text.sliced(begin, end - begin);
    if (!dialect.multiline && cell.contains(lineEnd) && !cell.contains(u"\"\""))
        return {};
    for (; end < text.size() && text[end] != dialect.separator && text[end] != lineEnd; ++end) {
        if (!text[end].isSpace())
            return {};
    }
    return end;
}

qsizetype plainEnd(QStringView text, qsizetype end, const Dialect& dialect)
{
    for (; end < text.size() && text[end] != dialect.separator && text[end] != lineEnd; ++end) {
        if (dialect.phrases && text[end] == u'"') {
            const auto* close =
                std::find_if(text.begin() + end + 1, text.end(), [](QChar c) { return c == u'"' || c == lineEnd; });
            if (close != text.end() && *close == u'"')
                end = close - text.begin();
        }
    }
    return end;
}

/// Splits text into rows, and leaves it to `valueOf`, given a field and its row's number, to say what a cell holds.
std::vector<TableRow> split(QStringView text, const Dialect& dialect,
                            const std::function<QString(const Field&, int)>& valueOf)
{
    std::vector<TableRow> rows;
    TableRow row{1};
    for (qsizetype begin = 0; begin <= text.size();) {
        while (begin < text.size() && text[begin].isSpace() && text[begin] != dialect.separator &&
               text[begin] != lineEnd)
            ++begin;
        const auto quoted = quotedEnd(text, begin, dialect);
        const qsizetype end = quoted ? *quoted : plainEnd(text, begin, dialect);
        row.cells.append(valueOf({text.sliced(begin, end - begin).trimmed(), quoted.has_value()}, row.number));
        if (end == text.size() || text[end] == lineEnd) {
            TableRow finished = std::exchange(row, {row.number + 1});
            if (filledWidth(finished.cells) > 0)
                rows.push_back(std::move(finished));
        }
        begin = end + 1;
    }
    return rows;
}

std::vector<TableRow> sample(QStringView text, QChar separator)
{
    return split(text.left(sampleSize), {separator, true}, [](const Field& field, int) { return field.value(); });
}

/// Removes what a spreadsheet does not show, the end-of-file mark of DOS and a first line "sep=;", and returns the
/// separator that the line names.
std::optional<QChar> takeDeclaredSeparator(QStringView& text)
{
    if (text.endsWith(u'\x1A'))
        text.chop(1);
    const QStringView line = text.left(text.indexOf(lineEnd));
    const QStringView bare = Field{line, line.size() > 1 && line.startsWith(u'"') && line.endsWith(u'"')}.inside();
    if (bare.size() != 5 || !bare.startsWith(u"sep=", Qt::CaseInsensitive))
        return {};
    text = text.mid(line.size() + 1);
    return bare.back();
}

/// The separator that gives the best header, or nothing if none gives one.
std::optional<QChar> separatorByHeader(QStringView text, std::optional<QChar> declared, const QStringList& expected)
{
    std::optional<QChar> best;
    std::pair<qsizetype, qsizetype> bestScore;
    for (const QChar separator :
         declared ? std::vector{*declared} : std::vector(separators.begin(), separators.end())) {
        const std::vector<TableRow> rows = sample(text, separator);
        const HeaderRow header = findHeader(rows, expected);
        if (header.matches == 0)
            continue;
        const std::pair score(header.matches, rows[header.index].cells.size());
        if (score > bestScore) {
            bestScore = score;
            best = score.second > 1 ? separator : lineEnd;
        }
    }
    return best ? best : declared;
}

/// The separator that gives every row the same number of columns, as a spreadsheet would have saved them.
QChar separatorByShape(QStringView text)
{
    for (const QChar separator : separators) {
        bool spaced = false; // People type a space after a comma, and programs do not.
        const std::vector<TableRow> rows = split(text, {separator, true}, [&](const Field& field, int) {
            spaced |= field.text.begin() != text.begin() && field.text.begin()[-1] == u' ';
            return field.value();
        });
        const auto isSplit = [](const TableRow& row) { return row.cells.size() > 1; };
        const auto fits = [&](const TableRow& row) { return isSplit(row) && row.cells.size() == rows[0].cells.size(); };
        // Nobody types a tab within a term.
        if (separator == u'\t' ? std::ranges::any_of(rows, isSplit)
                               : !spaced && rows.size() > 1 && std::ranges::all_of(rows, fits))
            return separator;
    }
    return lineEnd;
}

bool needsQuotes(QStringView cell)
{
    return std::ranges::any_of(cell, [](QChar c) { return c == u'"' || c == u',' || c == lineEnd || c == u'\r'; });
}

} // namespace

std::vector<TableRow> csvTableRows(const QString& path, QStringView text, const QStringList& expected)
{
    const auto declared = takeDeclaredSeparator(text);
    const auto separator = separatorByHeader(text, declared, expected);
    if (!separator)
        return {};
    return split(text, {*separator}, [&](const Field& field, int row) {
        if (!field.quoted && field.text.startsWith(u'"') && field.text.count(u'"') % 2 != 0)
            refuseFile(path, QString("row %1 has a quote that is not closed where its cell ends").arg(row));
        return field.value();
    });
}

std::vector<TableRow> csvListRows(QStringView text, const QStringList& expected)
{
    const auto declared = takeDeclaredSeparator(text);
    const auto known = separatorByHeader(text, declared, expected);
    const QChar separator = known ? *known : separatorByShape(text);

    // A program quotes either every text cell or only those that need it, and leaves no quote undoubled.
    bool typed = false;
    bool allQuoted = true;
    bool fromProgram = known || separator != lineEnd;
    split(text, {separator, true}, [&](const Field& field, int) {
        typed |= !field.quoted && field.text.contains(u'"');
        allQuoted &= field.quoted || std::ranges::none_of(field.text, [](QChar c) { return c.isLetter(); });
        fromProgram |= field.quoted && field.inside().contains(u'"');
        return QString();
    });
    return split(text, {separator, true, !typed}, [&](const Field& field, int) {
        const QStringView inside = field.inside();
        const bool needed = needsQuotes(inside) || inside.contains(separator) || inside.contains(u';');
        const bool added =
            inside.isEmpty() || inside.contains(u'"') || (!typed && (needed || (allQuoted && fromProgram)));
        return added ? field.value() : field.text.toString();
    });
}

QByteArray csvLine(const QStringList& cells)
{
    QStringList fields;
    for (const QString& cell : cells)
        fields.append(needsQuotes(cell) ? u'"' + replaced(cell, u"\"", u"\"\"") + u'"' : cell);
    // A blank line is no row at all to most readers.
    return cells == QStringList{QString()} ? "\"\"\r\n" : fields.join(u',').toUtf8() + "\r\n";
}

} // namespace winnow
