#include "engine/workbench/term_export.h"

#include "engine/report/report_file.h"
#include "engine/workbench/filters.h"

#include <QRegularExpression>

namespace winnow {
namespace {

using Run = std::shared_ptr<const TermRun>;

const QList<std::pair<QString, QString>> countingRules{
    {"Counts", "“Documents” have at least one hit. “With family” adds the rest of their families, an email and its "
               "attachments at any depth, even where those lie outside the population. “Unique” documents are hit by "
               "no other term on the list. “Occurrences” are the words and phrases that make up the hits. “Any term” "
               "counts each document once, and adds up the occurrences. Under “No term”, “With family” leaves out "
               "the relatives of hits. No count is an estimate, and no wildcard is cut short."},
    {"What is searched", "Subject, body, sender, recipients and file name, unless a term names a field. A match never "
                         "spans two fields. A date filter gives an attachment its family's date."},
    {"Words", "A word is a run of letters, digits and underscores; anything else separates words. Case and accents "
              "are ignored. There are no noise words: every word is searched, and counts toward a distance. "
              "dtSearch drops noise words, so its counts can differ."},
    {"Proximity", "a W/N b matches in either order, without overlap, when the later starts at most N positions after "
                  "the earlier ends; adjacent words are 1 apart. dtSearch's documentation leaves this counting open, "
                  "so its counts can differ. OR binds tighter than AND."}};

double countOf(const DocumentSet& documents)
{
    return double(documents.count(true));
}

/// A faulty term cannot be parsed, so its text is searched for the names instead.
void refuseWorkProduct(const QString& text, const Population& population)
{
    bool uses = false;
    try {
        uses = usesWorkProduct(population.parse(text));
    } catch (const QueryError&) {
        static const QRegularExpression named(R"((\w+)\s*[:：])", QRegularExpression::UseUnicodePropertiesOption);
        for (const QRegularExpressionMatch& match : named.globalMatch(text)) {
            const auto field = std::ranges::find(population.fields, match.captured(1).toLower(), &SearchField::name);
            uses |= field == population.fields.end() ? soundsLikeWorkProduct(match.captured(1)) : field->isWorkProduct;
        }
    }
    if (uses)
        throw InputError(QString("“%1” may reveal your coding, scores or notes, so it cannot go to the other side.")
                             .arg(text.left(200)));
}

class Exporter {
public:
    Exporter(Run run, Audience audience) : m_run(std::move(run)), m_isOwn(audience == Audience::OwnTeam)
    {
        for (int place = 0; const Term& term : m_run->list.terms) {
            if (m_isOwn || term.enabled)
                m_lines.emplace_back(m_run, place);
            if (!m_isOwn && term.enabled)
                refuseWorkProduct(term.text, m_run->report.population);
            ++place;
        }
        if (!m_isOwn)
            refuseWorkProduct(m_run->scope, m_run->report.population);
        m_lines.emplace_back(m_run, ReportLine::anyTerm);
        m_lines.emplace_back(m_run, ReportLine::noTerm);
    }

    Sheet terms() const
    {
        Sheet sheet{"Terms", {{"No.", "Term", "Documents", "With family", "Unique", "Occurrences"}}};
        if (m_isOwn)
            sheet.rows[0].insert(sheet.rows[0].end(),
                                 {"Coded so far (not a random sample)", "Of those, " + m_run->judged.word,
                                  "Share " + m_run->judged.word + " by random sample (95% interval)"});
        sheet.rows[0].emplace_back("Remark");
        for (const ReportLine& line : m_lines) {
            std::vector<Cell> cells{numberOf(line), line.name()};
            const bool failed = line.row() && line.row()->hasFailed();
            if (!failed)
                cells.insert(cells.end(), {countOf(line.documents()), countOf(line.withFamilies())});
            if (!failed && line.place() != ReportLine::noTerm)
                cells.insert(cells.end(), {countOf(line.unique()), double(line.occurrences())});
            cells.resize(6);
            if (!failed && m_isOwn)
                cells.insert(cells.end(), {countOf(line.documents() & m_run->judged.coded()),
                                           countOf(line.documents() & m_run->judged.positive), estimatesOf(line)});
            cells.resize(sheet.rows[0].size() - 1);
            cells.emplace_back(remarkOn(line));
            sheet.rows.push_back(std::move(cells));
        }
        return sheet;
    }

    /// A row for each custodian and, if `byTerm`, a column for each term.
    Sheet custodians(bool byTerm) const
    {
        Sheet sheet{"By custodian", {{"Custodian", "Population"}}};
        std::vector columns{m_run->report.population.documents};
        const auto addColumn = [&](const ReportLine& line) {
            sheet.rows[0].emplace_back(line.name());
            columns.push_back(line.documents());
        };
        std::ranges::for_each(std::span(m_lines).last(2), addColumn);
        for (const ReportLine& line : m_lines)
            if (byTerm && line.row() && !line.row()->hasFailed())
                addColumn(line);
        for (const auto& [name, held] : byCustodian(*m_run->state.snapshot, columns.front())) {
            std::vector<Cell>& cells = sheet.rows.emplace_back(std::vector<Cell>{name.isEmpty() ? "(none)" : name});
            for (const DocumentSet& column : columns)
                cells.emplace_back(double(std::ranges::count_if(held, [&](int one) { return column.testBit(one); })));
        }
        return sheet;
    }

    Sheet method(const QString& matterName) const
    {
        const Snapshot& snapshot = *m_run->state.snapshot;
        const Collection collection = snapshot.collection();
        const QString population = counted(m_run->report.population.documents.count(true), "document");
        QList<std::pair<QString, QString>> rows{
            {"Matter", matterName},
            {"Run on", QDateTime::currentDateTime().toTimeZone(m_run->state.zone).toString("yyyy-MM-dd HH:mm t")},
            {"Population", m_run->scope.isEmpty() ? "The whole matter: " + population + '.'
                                                  : QString("%1 of the matter's %2, found by the search: %3")
                                                        .arg(population, grouped(snapshot.count()), m_run->scope)},
            {"Deduplication",
             "Exact duplicates are counted once across all custodians; the matter set aside " +
                 grouped(collection.tally().duplicates) +
                 ". Two emails are duplicates when sender, recipients, time, subject, body and attachments agree. "
                 "Attachments and load-file rows are never merged by themselves. By custodian, a document counts for "
                 "each who held a copy, so those rows can add up to more than the total."},
            {"Time zone", m_run->state.zone.id()},
            {"Unsearchable items", unsearchable(collection)},
            {"Failed lines", failedLines()}};
        if (m_isOwn)
            rows =
                decltype(rows){
                    {"Attorney work product", "This version shows coding. Do not send it to the other side."},
                    {"Term list",
                     m_run->list.name + (m_run->list.version ? ", version " + grouped(m_run->list.version) : "")}} +
                rows;
        Sheet sheet{"What was counted, and how", {}, -1};
        for (const auto& [topic, statement] : rows + countingRules)
            sheet.rows.push_back({topic, statement});
        return sheet;
    }

private:
    /// Without labels, terms are numbered as they stand in the export, so no gap hints at one that was left out.
    QString numberOf(const ReportLine& line) const
    {
        if (!line.row())
            return {};
        const bool labelled =
            std::ranges::any_of(m_run->list.terms, [](const Term& term) { return !term.label.isEmpty(); });
        return labelled ? line.row()->term.label : QString::number(&line - m_lines.data() + 1);
    }

    QString remarkOn(const ReportLine& line) const
    {
        if (!line.row())
            return {};
        // The list of fields that ends some messages would name imported columns.
        if (line.row()->hasFailed())
            return "Not run. " + line.row()->hits.error.section(" The fields are:", 0, 0);
        return line.row()->term.enabled ? "" : "Switched off: in no total";
    }

    QString estimatesOf(const ReportLine& line) const
    {
        QStringList estimates;
        for (const Sample& sample : line.samples())
            estimates << describe(sample, Estimate(sample, m_run->judged));
        return estimates.join("; ");
    }

    QString unsearchable(const Collection& collection) const
    {
        const DocumentSet& population = m_run->report.population.documents;
        QMap<QString, QSet<DocumentNumber>> byReason;
        QSet<DocumentNumber> all;
        collection.values(Attribute::Exception, [&](DocumentNumber document, const QString& reason) {
            if (document < population.size() && population.testBit(document))
                all << *byReason[reason].insert(document);
        });
        QStringList reasons;
        for (const auto& [reason, documents] : byReason.asKeyValueRange())
            reasons << reason + ' ' + grouped(documents.size());
        return all.isEmpty() ? "None."
                             : QString("%1 in the population could not be read in full (%2). Only what was read, which "
                                       "may be just a file name, was searched.")
                                   .arg(counted(all.size(), "document"), reasons.join(", "));
    }

    QString failedLines() const
    {
        const auto failed = std::ranges::count_if(
            m_run->report.rows, [](const TermRow& row) { return row.term.enabled && row.hasFailed(); });
        return failed == 0 ? "None."
                           : counted(failed, "line") +
                                 " could not be run. Each is marked “Not run” with its cause, and is in no total.";
    }

    Run m_run;
    bool m_isOwn;
    std::vector<ReportLine> m_lines;
};

} // namespace

void exportReport(const Run& run, const QString& matterName, Audience audience, const QString& path)
{
    const bool isPdf = reportFormatOf(path) == ReportFormat::Pdf;
    const Exporter exporter(run, audience);
    writeReport(path,
                "Search term report: " + matterName + (audience == Audience::OwnTeam ? " (attorney work product)" : ""),
                {exporter.terms(), exporter.method(matterName), exporter.custodians(!isPdf)});
}

} // namespace winnow
