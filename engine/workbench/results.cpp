#include "engine/workbench/results.h"

#include "engine/review/queue.h"
#include "engine/search/parser.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/rankings.h"

namespace winnow {
namespace {

void sortByScore(std::vector<DocumentNumber>& documents, std::span<const float> scores)
{
    sortByPriority(documents, [&](size_t document) { return document < scores.size() ? scores[document] : -1; });
}

void sortByDate(std::vector<DocumentNumber>& documents, const Snapshot& snapshot, int direction)
{
    sortByPriority(documents, [direction, &dates = snapshot.familyDates()](size_t document) {
        return -double(dates[document] ? *dates[document] * direction : std::numeric_limits<qint64>::max());
    });
}

/// By the tokenizer's words, so that case, accents, quotes and a leading "Re:" make no difference.
void sortByText(std::vector<DocumentNumber>& documents, const Snapshot& snapshot, Attribute attribute)
{
    std::vector<std::string> keys(size_t(snapshot.size()));
    snapshot.collection().values(attribute, [&](size_t document, const QString& value) {
        for (Tokenizer words(value); document < keys.size() && words.next();)
            if (const std::string& word = words.word();
                !keys[document].empty() || (word != "re" && word != "fw" && word != "fwd"))
                keys[document].append(word).push_back(' ');
    });
    std::ranges::stable_sort(documents, {}, [&](size_t document) {
        return std::pair(keys[document].empty(), std::string_view(keys[document]));
    });
}

} // namespace

Results findDocuments(const MatterState& state, const QString& query, Order order, const std::stop_token& stop)
{
    const auto matcher = std::make_shared<const Matcher>(state.snapshot->index(),
                                                         std::vector{parseQuery(query, searchFields(state))}, stop);
    return inOrder(state, search(*matcher, stop), matcher, order, stop);
}

Results inOrder(const MatterState& state, const DocumentSet& documents, std::shared_ptr<const Matcher> matcher,
                Order order, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.snapshot;
    const DocumentSet existing = documents & snapshot.documents();
    Results results{membersOf(existing), std::move(matcher), int(snapshot.families().completed(existing).count(true))};
    if (order == Order::Relevance && results.matcher && !results.matcher->roots().empty())
        sortByScore(results.documents, relevance(*results.matcher));
    else if (order == Order::Responsive)
        sortByScore(results.documents, rankingOf(state, responsiveField, stop)->scores);
    else if (order == Order::Privileged)
        sortByScore(results.documents, scoresOf(state, privilegeField, stop)->scores);
    else if (order == Order::Newest || order == Order::Oldest)
        sortByDate(results.documents, snapshot, order == Order::Newest ? -1 : 1);
    else if (order == Order::Title || order == Order::Sender)
        sortByText(results.documents, snapshot, order == Order::Title ? Attribute::Title : Attribute::Sender);
    return results;
}

Finder finderOf(const DocumentSet& documents,
                const std::function<std::shared_ptr<const Matcher>(const std::stop_token&)>& matcher)
{
    return [=](const MatterState& state, Order order, const std::stop_token& stop) {
        return inOrder(state, documents, matcher ? matcher(stop) : nullptr, order, stop);
    };
}

} // namespace winnow
