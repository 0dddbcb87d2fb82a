#include "engine/terms/numbering.h"

#include <QRegularExpression>

namespace winnow {
namespace {

QRegularExpression unicode(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption);
}

QString romanOf(int number)
{
    static const QStringList units{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
    return QString(number / 10, 'x') + units[number % 10];
}

/// A way of counting lines that is a marker only where several lines follow it.
struct Counting {
    QRegularExpression form; ///< Captures the count.
    QString (*name)(int number);
    qsizetype shortestRun;
};

void markRuns(const Counting& counting, const QStringList& lines, QStringList& markers)
{
    QList<std::pair<qsizetype, QString>> run;
    const auto endRun = [&] {
        for (const auto& [line, marker] : run.size() >= counting.shortestRun ? run : decltype(run)())
            markers[line] = marker;
        run.clear();
    };
    for (qsizetype line = 0; line < lines.size(); ++line) {
        const QRegularExpressionMatch match = counting.form.match(lines[line]);
        const QString count = match.captured(1).toLower();
        if (count == counting.name(1))
            endRun();
        if ((markers[line].isEmpty() || markers[line] == match.captured()) &&
            count == counting.name(int(run.size()) + 1))
            run.push_back({line, match.captured()});
    }
    endRun();
}

} // namespace

QString markerOf(const QString& line)
{
    // "*" is a bullet unless an operator follows it, and "(713)" may be an area code.
    static const QRegularExpression marker = unicode(
        R"(^((?!\(\d{3}\))\(?\d{1,4}(\.\d+)*[.)]\s+|\(?\d{1,4}\)(?=[\p{L}"“(])|[•◦▪■●○‣·\x{F0B7}\x{F0A7}]\s*|[-–—]\s+|)"
        R"(\*\s+(?!(?i:and|or|not)\s|\S*/))(?=\S))");
    return marker.match(line).captured();
}

QString labelOf(const QString& marker)
{
    static const QRegularExpression count(R"([0-9A-Za-z]+(\.\d+)*)");
    return count.match(marker).captured();
}

QList<Term> withoutNumbering(const QStringList& lines)
{
    static const std::array countings{
        Counting{unicode(R"(^(\d+)\.(?=[^\d\s]))"), [](int number) { return QString::number(number); }, 2},
        Counting{unicode(R"(^\((\d+)\)\s+(?=\S))"), [](int number) { return QString::number(number); }, 2},
        Counting{unicode(R"(^(\d+)\s+(?=\S))"), [](int number) { return QString::number(number); }, 4},
        Counting{unicode(R"(^\(?([ivxIVX]+)[.)]\s+(?=\S))"), romanOf, 2},
        Counting{unicode(R"(^\(?([a-zA-Z])[.)]\s+(?=\S))"), [](int number) { return QString(QChar('a' + number - 1)); },
                 2}};
    QStringList markers;
    std::ranges::transform(lines, std::back_inserter(markers), markerOf);
    for (const Counting& counting : countings)
        markRuns(counting, lines, markers);

    QList<Term> terms;
    for (qsizetype line = 0; line < lines.size(); ++line)
        terms.push_back({lines[line].mid(markers[line].size()), labelOf(markers[line])});
    return terms;
}

} // namespace winnow
