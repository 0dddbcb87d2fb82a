#include "engine/repetition/passages.h"

#include "engine/repetition/inclusive.h"

#include <algorithm>
#include <bit>

namespace winnow {
namespace {

/// Which documents have which runs of words. Two are kept for each, so that one is always other than the asker.
class RunTable {
public:
    void add(Fingerprint run, DocumentNumber document) { m_entries.emplace_back(run, document); }

    void finish()
    {
        std::ranges::sort(m_entries);
        m_entries.erase(std::ranges::unique(m_entries).begin(), m_entries.end());
        size_t kept = 0;
        for (const Entry& entry : m_entries) {
            if (kept < 2 || m_entries[kept - 2].first != entry.first) {
                m_entries[kept++] = entry;
                m_holders.push_back(0);
            }
            m_holders.back() += scrambled(Fingerprint(entry.second) + 1);
        }
        m_entries.resize(kept);
        m_present.resize(std::bit_ceil(32 * kept + 1));
        for (const Entry& entry : m_entries)
            m_present[entry.first & (m_present.size() - 1)] = true;
    }

    /// -1 if no document but `asker` has it.
    DocumentNumber holder(Fingerprint run, DocumentNumber asker) const
    {
        if (m_present[run & (m_present.size() - 1)])
            for (const Entry& entry : std::ranges::equal_range(m_entries, run, {}, &Entry::first))
                if (entry.second != asker)
                    return entry.second;
        return -1;
    }

    /// Stands for every document that has the run, those that are not kept too.
    Fingerprint holders(Fingerprint run) const
    {
        Fingerprint all = 0;
        for (const Entry& entry : std::ranges::equal_range(m_entries, run, {}, &Entry::first))
            all += m_holders[size_t(&entry - m_entries.data())];
        return all;
    }

private:
    using Entry = std::pair<Fingerprint, DocumentNumber>;

    std::vector<Entry> m_entries;
    std::vector<Fingerprint> m_holders; ///< By entry.
    std::vector<bool> m_present;
};

int lengthOf(Span span)
{
    return span.last + 1 - span.first;
}

/// Visits the place and the fingerprint of each run of `passageLength` words in a span.
void visitRuns(Tokens tokens, Span span, const auto& visit)
{
    constexpr Fingerprint base = 0x9E3779B97F4A7C15;
    constexpr Fingerprint leaving = [] {
        Fingerprint power = 1;
        for (int i = 0; i < passageLength; ++i)
            power *= base;
        return power;
    }();
    Fingerprint rolling = 0;
    for (int at = span.first; at <= span.last; ++at) {
        const int first = at + 1 - passageLength;
        rolling = rolling * base + tokens[size_t(at)].word() -
                  (first > span.first ? tokens[size_t(first - 1)].word() * leaving : 0);
        if (first >= span.first)
            visit(first, scrambled(rolling));
    }
}

/// The keys under which a short message is known: its words with its sender, and with its thread.
std::array<Fingerprint, 2> keysOf(const PassageEvidence& evidence, DocumentNumber document, const MessagePart& part,
                                  Tokens words)
{
    const Fingerprint print = fingerprintOf(words);
    const Fingerprint inThread = scrambled(print + 2 * Fingerprint(evidence.threads.groups.head(document)) + 1);
    const FormNumber sender = senderOf(evidence.correspondence, part);
    return {inThread, sender < 0 ? inThread : scrambled(print + 2 * Fingerprint(sender) + 2)};
}

void addSource(RunTable& table, const PassageEvidence& evidence, DocumentNumber document)
{
    const Tokens tokens = evidence.index.tokens(document);
    std::vector<Span> said = evidence.boilerplate.remainder(tokens);
    if (said.empty()) // If there is nothing else, the boilerplate is what was withheld.
        said.push_back(spanOf(tokens, Field::Body));
    // What lies between the parts is headers, or the author's own answers among quoted lines.
    std::vector<std::pair<Span, const MessagePart*>> stretches;
    const auto parts = evidence.correspondence.parts(document);
    for (const MessagePart& part : parts) {
        const Span span = spanOf(tokens, part);
        if (!stretches.empty())
            stretches.emplace_back(Span{stretches.back().first.last + 1, span.first - part.headerWords - 1}, &parts[0]);
        stretches.emplace_back(span, &part);
    }
    stretches.emplace_back(Span{stretches.back().first.last + 1, int(tokens.size()) - 1}, &parts[0]);

    for (const auto& [stretch, part] : stretches)
        for (auto next = std::ranges::lower_bound(said, stretch.first, {}, &Span::last);
             next != said.end() && next->first <= stretch.last; ++next) {
            const Span span{std::max(next->first, stretch.first), std::min(next->last, stretch.last)};
            visitRuns(tokens, span, [&](int, Fingerprint run) { table.add(run, document); });
            if (span.first == stretch.first && lengthOf(span) > 0 && lengthOf(span) < passageLength)
                for (const Fingerprint key : keysOf(evidence, document, *part, tokensIn(tokens, span)))
                    table.add(key, document);
        }
}

std::optional<SharedPassage> longestIn(const RunTable& table, const PassageEvidence& evidence, DocumentNumber document)
{
    const Tokens tokens = evidence.index.tokens(document);
    std::optional<SharedPassage> best;
    SharedPassage current{document, -1, {0, -1}};
    const auto offer = [&](const SharedPassage& passage) {
        if (!best || lengthOf(passage.span) > lengthOf(best->span))
            best = passage;
    };
    Fingerprint sharing = 0;
    const auto sourceOf = [&](Fingerprint run, Span span) {
        const DocumentNumber source = table.holder(run, document);
        if (source < 0 || (evidence.isExcused && evidence.isExcused(document, span)))
            return -1;
        sharing += scrambled(table.holders(run) + (Fingerprint(span.first) << 32) + Fingerprint(span.last));
        return source;
    };
    visitRuns(tokens, spanOf(tokens, Field::Body), [&](int first, Fingerprint run) {
        const int last = first + passageLength - 1;
        const DocumentNumber source = sourceOf(run, {first, last});
        if (source < 0)
            return;
        current = {document,
                   source,
                   {source == current.source && last == current.span.last + 1 ? current.span.first : first, last}};
        offer(current);
    });

    for (const MessagePart& part : evidence.correspondence.parts(document)) {
        const Span span = spanOf(tokens, part);
        for (int last = span.first; last <= std::min(span.last, span.first + passageLength - 2); ++last)
            if (last == span.last || tokens[size_t(last) + 1].breakBefore() != Break::None)
                for (const Fingerprint key : keysOf(evidence, document, part, tokensIn(tokens, {span.first, last})))
                    if (const DocumentNumber source = sourceOf(key, {span.first, last}); source >= 0)
                        offer({document, source, {span.first, last}});
    }
    if (best)
        best->sharing = sharing;
    return best;
}

} // namespace

std::vector<SharedPassage> sharedPassages(const PassageEvidence& evidence, const DocumentSet& sources,
                                          const DocumentSet& among, const std::stop_token& stop)
{
    RunTable table;
    for (const DocumentNumber source : membersOf(sources)) {
        throwIfStopped(stop);
        addSource(table, evidence, source);
    }
    table.finish();
    std::vector<SharedPassage> found;
    for (const DocumentNumber document : membersOf(among)) {
        throwIfStopped(stop);
        if (const auto passage = longestIn(table, evidence, document))
            found.push_back(*passage);
    }
    return found;
}

} // namespace winnow
