#include "engine/expertise/audit.h"

#include "engine/expertise/lessons.h"
#include "engine/text/error.h"
#include "engine/text/parallel.h"

#include <algorithm>

namespace winnow {
namespace {

/// A recorded practice is doubted if it is this much less likely than one that is not recorded.
constexpr float doubtRatio = 0.08F;
/// An entry that has tags needs this much evidence before it is given another.
constexpr float furtherTagBar = 0.4F;

/// What `likelihoods` say about one entry. Its questions go to `questions`.
std::vector<PracticeScore> judge(int entry, const PracticeExample& own, const std::vector<float>& likelihoods,
                                 std::vector<TagQuestion>& questions)
{
    std::vector<PracticeScore> likely = standingOut(likelihoods);
    if (!own.practices.empty())
        std::erase_if(likely, [](const PracticeScore& each) { return each.score < furtherTagBar; });
    const auto isRecorded = [&](int practice) { return std::ranges::count(own.practices, practice) > 0; };
    for (const auto [practice, score] : likely)
        if (!isRecorded(practice))
            questions.push_back({entry, practice, false, score});
    if (!likely.empty() && !isRecorded(likely.front().practice))
        for (const int practice : own.practices)
            if (likelihoods[practice] < doubtRatio * likely.front().score)
                questions.push_back({entry, practice, true, likely.front().score - likelihoods[practice]});
    return likely;
}

} // namespace

std::shared_ptr<const TagAudit> auditTags(const Advisor& advisor, const Monitor& monitor)
{
    const Firm& firm = advisor.firm;
    const std::vector<PracticeExample>& entries = advisor.lessons->entries;
    const std::vector<PracticeExample> definitions = definitionsOf(firm, *advisor.corpus, entries);
    const auto isTagged = [](const PracticeExample& entry) { return !entry.practices.empty(); };
    const auto tagged = std::ranges::count_if(entries, isTagged);
    // A small firm cannot spare half of its examples, and a large one need not wait for many models.
    const int folds = tagged == 0 ? 0 : tagged < 500 ? 10 : tagged < 10'000 ? 5 : 2;

    std::vector<int> foldOf(entries.size(), folds);
    for (int entry = 0, dealt = 0; entry < firm.entryCount(); ++entry)
        if (isTagged(entries[entry]))
            foldOf[entry] = dealt++ % folds;

    TagAudit audit{std::vector<std::vector<PracticeScore>>(entries.size())};
    std::vector<std::vector<TagQuestion>> questions(entries.size());
    for (int fold = 0; fold <= folds; ++fold) {
        monitor.report({"Checking tags", fold, folds + 1});
        std::optional<PracticeClassifier> blind;
        if (fold < folds) {
            std::vector<PracticeExample> others;
            for (size_t entry = 0; entry < entries.size(); ++entry)
                if (foldOf[entry] != fold)
                    others.push_back(entries[entry]);
            blind.emplace(*advisor.corpus, firm.learner, int(firm.practices.size()), std::move(others), definitions,
                          monitor.stop);
        }
        const PracticeClassifier& classifier = blind ? *blind : advisor.lessons->classifier;
        shareOut(entries.size(), [&](Tickets& tickets) {
            while (const auto ticket = tickets.next()) {
                throwIfStopped(monitor.stop);
                const int entry = int(*ticket);
                if (foldOf[entry] == fold)
                    audit.likely[entry] = judge(entry, entries[entry],
                                                likelihoodsOf(entry, classifier, advisor, entries), questions[entry]);
            }
        });
    }
    for (const std::vector<TagQuestion>& some : questions)
        audit.questions.insert(audit.questions.end(), some.begin(), some.end());
    std::ranges::stable_sort(audit.questions, std::greater(), &TagQuestion::score);
    return std::make_shared<const TagAudit>(std::move(audit));
}

std::vector<TagQuestion> openQuestions(const Advisor& advisor)
{
    std::vector<TagQuestion> open = advisor.audit ? advisor.audit->questions : std::vector<TagQuestion>();
    std::erase_if(open, [&firm = advisor.firm](const TagQuestion& question) {
        return firm.entry(question.entry).verdicts.contains(firm.practices[question.practice].name);
    });
    return open;
}

std::vector<PracticeScore> inferredPractices(const Advisor& advisor, int entry)
{
    std::vector<PracticeScore> inferred = advisor.audit ? advisor.audit->likely[entry] : std::vector<PracticeScore>();
    std::erase_if(inferred, [&firm = advisor.firm, entry](const PracticeScore& likely) {
        const QString& name = firm.practices[likely.practice].name;
        return firm.entry(entry).verdicts.contains(name) || firm.entry(entry).importedPractices.contains(name);
    });
    return inferred;
}

} // namespace winnow
