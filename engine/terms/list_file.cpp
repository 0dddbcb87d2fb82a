#include "engine/terms/list_file.h"

#include "engine/terms/numbering.h"
#include "engine/text/error.h"
#include "engine/text/header_row.h"
#include "engine/text/lines.h"
#include "engine/text/wording.h"

#include <QRegularExpression>
#include <span>

namespace winnow {
namespace {

using Rows = std::span<const TableRow>;

const QStringList termHeadings{"term",          "terms",         "searchterm",         "searchterms",
                               "proposedterm",  "proposedterms", "proposedsearchterm", "proposedsearchterms",
                               "query",         "queries",       "searchquery",        "searchstring",
                               "searchstrings", "search",        "searches",           "keyword",
                               "keywords"};
/// A list of one column has its title and heading among this many rows.
constexpr size_t titleRows = 4;

QRegularExpression caseless(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// Whether the text uses the search language, which no title does.
bool hasOperators(const QString& text)
{
    static const QRegularExpression operators(
        R"([*?~%"“”]|\w[!=:]\S|!$|\b(AND|OR|NOT)\b|(?i)(\b(w|pre|near)|\s)/(\d+|s|p)\b)");
    return text.contains(operators);
}

/// Titles start with a capital and have several words or a gap under them, where a plain term is often one word or in
/// lower case.
bool couldBeTitle(const QString& text, bool isApart)
{
    return !text.isEmpty() && !text.front().isLower() && (isApart || text.contains(' ')) && !hasOperators(text);
}

int termColumnOf(const TableRow& row)
{
    for (const QString& heading : termHeadings)
        for (int column = 0; column < row.cells.size(); ++column)
            if (columnKey(row.cells[column]) == heading && !hasOperators(row.cells[column]) &&
                (row.cells.size() > 1 || markerOf(row.cells[column]).isEmpty()))
                return column;
    return -1;
}

bool isNumber(const QString& cell)
{
    static const QRegularExpression number(R"(^(\(?(\d{1,4}(\.\d+)*|[a-zA-Z])[.)]?|[^\w\s])?$)");
    return cell.contains(number);
}

/// Whether the first of the rows, which has one cell, is a title and no term.
bool startsWithTitle(Rows rows)
{
    static const QRegularExpression title = caseless(
        R"(\b((search|privilege|proposed|agreed)\s+(terms|strings|keywords)|terms?\s+list|list\s+of\s+terms)\b|:$)");
    static const QRegularExpression caption =
        caseless(R"(^(exhibit|appendix|schedule|attachment)\s+\w{1,2}\b|\sv\.\s)");
    const QString& text = rows.front().cells.first();
    if (rows.size() < 2 || rows.front().cells.size() > 1 || hasOperators(text) || !markerOf(text).isEmpty())
        return false;
    // What follows may show that the list has not begun: its numbering starts, a table does, or a title comes.
    const Rows next = rows.subspan(1, std::min(titleRows, rows.size() - 1));
    const bool listFollows = std::ranges::any_of(next, [](const TableRow& row) {
        return markerOf(row.cells.first()).contains(QRegularExpression(R"(^\(?1[.)\t])")) ||
               (row.cells.size() > 1 && row.cells.first() == "1");
    });
    const bool isApart = rows[1].number > rows[0].number + 1;
    const bool headingFollows = termColumnOf(rows[1]) >= 0;
    return text.contains(title) || (couldBeTitle(text, false) && (listFollows || (isApart && headingFollows))) ||
           (text.contains(caption) && (isApart || headingFollows || startsWithTitle(rows.subspan(1))));
}

QStringList cellsOf(const QString& line)
{
    QStringList cells = line.split('\t');
    std::ranges::transform(cells, cells.begin(), [](const QString& cell) { return cell.trimmed(); });
    return cells.first(filledWidth(cells));
}

class ListReader {
public:
    explicit ListReader(QString name) : m_name(std::move(name)) {}

    ListFile read(Rows rows)
    {
        while (!rows.empty()) {
            const auto end =
                std::ranges::find_if(rows, [&](const TableRow& row) { return row.sheet != rows[0].sheet; });
            readSheet({rows.begin(), end});
            rows = {end, rows.end()};
        }
        if (m_list.written.isEmpty())
            throw InputError(m_name + " has no terms in it.");
        if (m_list.written.size() > termLimit)
            throw InputError(QString("%1 has more than %2 terms, which is the limit.").arg(m_name, grouped(termLimit)));

        QList<Term> terms = withoutNumbering(m_list.written);
        for (qsizetype i = 0; i < terms.size(); ++i)
            terms[i].label = m_labels[i].isEmpty() ? terms[i].label : labelOf(m_labels[i]);
        addTerms(m_list.terms, terms);
        return m_list;
    }

private:
    void readSheet(Rows rows)
    {
        // A table's heading has several cells. A lone word such as "terms" is a heading only at the top.
        const auto heading = std::ranges::find_if(rows, [](const TableRow& row) { return row.cells.size() > 1; });
        size_t skipped = 0;
        if (heading != rows.end() && termColumnOf(*heading) >= 0 &&
            std::all_of(rows.begin(), heading, [](const TableRow& row) {
                return couldBeTitle(row.cells.first(), (&row + 1)->number > row.number + 1) ||
                       row.cells.first().size() >= 80;
            }))
            skipped = size_t(heading - rows.begin());
        while (skipped < titleRows && termColumnOf(rows[skipped]) < 0 && startsWithTitle(rows.subspan(skipped)))
            ++skipped;
        std::ranges::for_each(rows.first(skipped), [this](const TableRow& row) { leaveOut(row, "a title"); });
        rows = rows.subspan(skipped);

        const TableRow& first = rows.front();
        const int column = rows.size() > 1 || first.cells.size() > 1 ? termColumnOf(first) : -1;
        if (column >= 0 && first.cells.size() == 1)
            leaveOut(first, "a heading");
        int current = -1;
        for (const TableRow& row : rows.subspan(column >= 0 && first.cells.size() == 1 ? 1 : 0)) {
            // Each table has its own heading, which holds no number. A row whose term is "terms" is no heading.
            const int headed =
                row.cells.size() > 1 && (&row == &first || !isNumber(row.cells.first())) ? termColumnOf(row) : -1;
            if (headed >= 0 && std::ranges::count(row.cells, columnKey(row.cells[headed]), columnKey) > 1)
                throw InputError(QString("%1: row %2 heads more than one column of terms. Put them in one column.")
                                     .arg(m_name, QString::number(row.number)));
            if (headed >= 0 && &row != &first)
                leaveOut(row, "a heading");
            if (headed >= 0)
                current = headed;
            else
                readRow(row, current);
        }
    }

    /// With no column named, a row is a term, perhaps after its number.
    void readRow(const TableRow& row, int column)
    {
        if (column < 0) {
            column = int(row.cells.size()) - 1;
            if (!std::ranges::all_of(row.cells.first(column), isNumber))
                throw InputError(QString("%1: row %2 has several columns. Put the heading “Term” above the one that "
                                         "has the terms.")
                                     .arg(m_name, QString::number(row.number)));
        } else if (row.cells.value(column).isEmpty() && row.cells.size() == 1 && hasOperators(row.cells.first())) {
            column = 0; // A term outside the table.
        }
        if (row.cells.value(column).isEmpty())
            return leaveOut(row, "a heading or note, since it has nothing in the column of terms");
        const QString label = column > 0 && isNumber(row.cells.first()) ? row.cells.first() : QString();
        static const QRegularExpression empty(R"(^(\(?\d{1,3}[.)]|[-–—_•]+|[*=](\s*[*=]){2,})$)");
        if (row.cells[column].contains(empty))
            return leaveOut(row, "a divider, or a number with no term");
        for (const QString& line : termsInCell(row.cells[column])) {
            m_list.written << line;
            m_labels << label;
        }
    }

    /// Each line of a cell is a term, unless the break falls inside one.
    static QStringList termsInCell(const QString& cell)
    {
        static const QRegularExpression dangling = caseless(R"((^|\s)(and|or|not|(w|pre|near)?/(\d+|s|p))$)");
        static const QRegularExpression leading = caseless(R"(^(and|or|(not\s+)?(w|pre|near)?/(\d+|s|p))(\s|$))");
        QStringList terms;
        for (const QString& written : cell.split('\n')) {
            const QString line = written.trimmed();
            const QString last = terms.value(terms.size() - 1);
            if (!last.isEmpty() &&
                (last.count('(') > last.count(')') || last.contains(dangling) || line.contains(leading)))
                terms.last() += ' ' + line;
            else if (!line.isEmpty())
                terms << line;
        }
        return terms;
    }

    void leaveOut(const TableRow& row, const QString& what)
    {
        m_list.notices << QString("Row %1, “%2”, was left out as %3.")
                              .arg(QString::number(row.number), row.cells.join(' ').simplified().left(80), what);
    }

    QString m_name;
    ListFile m_list;
    QStringList m_labels;
};

} // namespace

ListFile readListFile(const QString& path)
{
    std::vector<TableRow> rows = readRows(path, termHeadings);
    // Text saved from a spreadsheet has its columns between tabs.
    for (TableRow& row : rows)
        if (row.cells.size() == 1 && row.cells.first().contains('\t'))
            row.cells = cellsOf(row.cells.first());
    return ListReader(path).read(rows);
}

ListFile readPastedList(const QString& text)
{
    static const QRegularExpression lineEnd(R"(\R)");
    std::vector<TableRow> rows;
    for (int number = 0; const QString& line : text.split(lineEnd))
        if (++number; !line.trimmed().isEmpty())
            rows.push_back({number, cellsOf(line)});
    return ListReader("The pasted text").read(rows);
}

QString termNumber(const QList<Term>& list, int place)
{
    const bool labelled = std::ranges::any_of(list, [](const Term& term) { return !term.label.isEmpty(); });
    return labelled ? list[place].label : QString::number(place + 1);
}

void addTerms(QList<Term>& list, const QList<Term>& terms)
{
    for (Term term : terms) {
        term.colour = 1 + int(list.size()) % termColours;
        list << term;
    }
}

} // namespace winnow
