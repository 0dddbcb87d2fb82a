#pragma once

#include "engine/terms/judged.h"
#include "engine/terms/report.h"
#include "engine/workbench/reading.h"

namespace winnow {

/// A term list as run over a matter, beside the coding that judges it. It never changes, so threads can share it.
struct TermRun {
    MatterState state;
    TermList list;
    QString scope; ///< The search that gives its population; empty for the whole matter.
    TermReport report;
    Judged judged;
};

/// Throws InputError if the scope is a faulty search. `earlier` saves counting again what has not changed.
TermRun runList(const MatterState& state, const TermList& list, const QString& scope, const TermRun* earlier = nullptr,
                const std::stop_token& stop = {});

/// One line of a term report: a term, by its place in the list, or one of the two totals.
class ReportLine {
public:
    static constexpr int anyTerm = -2;
    static constexpr int noTerm = -1;

    ReportLine(std::shared_ptr<const TermRun> run, int place) : m_run(std::move(run)), m_place(place) {}

    const TermRun& run() const { return *m_run; }
    int place() const { return m_place; }
    /// Null for a total.
    const TermRow* row() const { return m_place < 0 ? nullptr : &m_run->report.rows[size_t(m_place)]; }

    /// The term, or "Any term" or "No term".
    QString name() const;
    DocumentSet documents() const;
    /// For "No term", the documents whose whole family has no hit.
    DocumentSet withFamilies() const;
    /// For "Any term", the documents that exactly one term hits.
    DocumentSet unique() const;
    qint64 occurrences() const;

    /// Matches the terms that it counts, for highlights and excerpts.
    std::shared_ptr<const Matcher> matcher(const std::stop_token& stop = {}) const;

    /// A new random sample of its documents, ready to store. Throws InputError if there is nothing sound to draw from.
    Sample draw(int size, const QString& reviewer) const;
    /// The samples that were drawn from it as it now reads, in the list's field, oldest first.
    QList<Sample> samples() const;

    /// A search that gives its documents.
    QString query() const;

private:
    std::shared_ptr<const TermRun> m_run;
    int m_place;
};

/// Each custodian who held any of the documents, with those they held. A duplicate counts for each who had it.
std::vector<DocumentGroup> byCustodian(const Snapshot& snapshot, const DocumentSet& documents);

/// One occurrence in a keyword-in-context table.
struct ContextLine {
    DocumentNumber document = 0;
    QString id;
    TextRange range;
    Excerpt excerpt;
    std::optional<int> score;
};

/// Where a keyword-in-context table has got to.
struct ContextPlace {
    DocumentNumber document = 0;
    size_t occurrence = 0;
};

/// The next `count` occurrences in the documents, from `place`, which moves on. Fewer means that there are no more.
std::vector<ContextLine> inContext(const Snapshot& snapshot, const Matcher& matcher, const DocumentSet& documents,
                                   ContextPlace& place, size_t count, const std::stop_token& stop = {});

} // namespace winnow
