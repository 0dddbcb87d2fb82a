#include "engine/expertise/methods.h"

#include "engine/expertise/grouping.h"
#include "engine/expertise/lessons.h"
#include "engine/learn/shuffle.h"
#include "engine/text/error.h"

#include <set>

namespace winnow {
namespace {

std::vector<int> attorneysOf(const Advisor& advisor, int entry)
{
    const auto attorneys = int(advisor.firm.attorneys.size());
    return entry < attorneys ? std::vector{entry} : advisor.corpus->teams[entry - attorneys];
}

std::set<int> attorneysOf(const Advisor& advisor, const std::vector<int>& entries)
{
    std::set<int> all;
    for (const int entry : entries)
        for (const int attorney : attorneysOf(advisor, entry))
            all.insert(attorney);
    return all;
}

bool involves(const Advisor& advisor, int entry, const std::set<int>& attorneys)
{
    return std::ranges::any_of(attorneysOf(advisor, entry), [&](int each) { return attorneys.contains(each); });
}

/// An attorney's matters or a matter's attorneys, as entries.
std::vector<int> linkedTo(const Advisor& advisor, int entry)
{
    if (advisor.firm.kindOf(entry) == EntryKind::Matter)
        return attorneysOf(advisor, entry);
    std::vector<int> matters = advisor.corpus->mattersOf[entry];
    for (int& matter : matters)
        matter = advisor.firm.entryOfMatter(matter);
    return matters;
}

/// The texts of some entries. Nothing that involves an attorney in `barred` is joined in.
std::vector<SparseVector> textsOf(const Advisor& advisor, const std::vector<int>& entries, bool isJoined,
                                  const std::set<int>& barred)
{
    std::vector<SparseVector> texts;
    for (const int entry : entries) {
        SparseVector counts = advisor.corpus->countsOf(entry);
        for (const int other : isJoined ? linkedTo(advisor, entry) : std::vector<int>())
            if (!involves(advisor, other, barred))
                appendComponents(counts, advisor.corpus->countsOf(other));
        texts.push_back(merged(std::move(counts)));
    }
    return texts;
}

std::vector<PracticeExample> regrouped(std::vector<PracticeExample> examples, const std::vector<int>& groups)
{
    for (PracticeExample& example : examples) {
        std::set<int> own;
        for (const int practice : example.practices)
            own.insert(groups[practice]);
        example.practices.assign(own.begin(), own.end());
    }
    return examples;
}

/// One fold of one subject, alone or joined.
class Trial {
public:
    Trial(const Advisor& advisor, const EntrySplit& split, bool isJoined)
        : m_advisor(advisor),
          m_trainingTexts(textsOf(advisor, split.training, isJoined, attorneysOf(advisor, split.test))),
          m_testTexts(textsOf(advisor, split.test, isJoined, {})),
          m_training(examples(split.training, m_trainingTexts)), m_test(examples(split.test, m_testTexts)),
          m_definitions(definitionsOf(advisor.firm, *advisor.corpus, advisor.lessons->entries))
    {
    }

    /// Adds this fold to the result of its method.
    void run(MethodResult& result, const std::stop_token& stop)
    {
        const std::vector<int>& groups = groupsFor(result.grouping);
        const PracticeClassifier classifier(
            *m_advisor.corpus, result.learner, int(groups.size()), regrouped(m_training, groups),
            result.usesDescriptions ? regrouped(m_definitions, groups) : std::vector<PracticeExample>(), stop);
        for (const PracticeExample& example : regrouped(m_test, groups)) {
            const std::vector<float> likelihoods = classifier.likelihoods(*example.counts);
            const std::vector<int> best = bestPlaces(likelihoods, 3, 0);
            const auto right = std::ranges::find_first_of(best, example.practices);
            result.firstRight += right != best.end() && right == best.begin();
            result.rightInThree += right != best.end();
            result.classes = int(std::ranges::count_if(likelihoods, [](float each) { return each > 0; }));
        }
        result.tested += int(m_test.size());
        result.trained += int(m_training.size());
        ++result.folds;
    }

private:
    std::vector<PracticeExample> examples(const std::vector<int>& entries, const std::vector<SparseVector>& texts) const
    {
        std::vector<PracticeExample> all;
        for (const int entry : entries)
            all.push_back({&texts[all.size()], m_advisor.lessons->entries[entry].practices});
        return all;
    }

    /// Groups by similarity are found from the training side alone, and halve the number of its practices.
    const std::vector<int>& groupsFor(PracticeGrouping grouping)
    {
        std::vector<int>& groups = m_groups[size_t(grouping)];
        if (!groups.empty())
            return groups;
        if (grouping == PracticeGrouping::Hierarchy)
            return groups = groupsByHierarchy(m_advisor.firm);
        std::set<int> taught;
        for (const PracticeExample& example : m_training)
            taught.insert(example.practices.begin(), example.practices.end());
        const int wanted = int(taught.size()) / (grouping == PracticeGrouping::Similarity ? 2 : 1);
        return groups = groupsBySimilarity(*m_advisor.corpus, m_training, std::max(2, wanted));
    }

    const Advisor& m_advisor;
    std::vector<SparseVector> m_trainingTexts, m_testTexts;
    std::vector<PracticeExample> m_training, m_test, m_definitions;
    std::array<std::vector<int>, 3> m_groups;
};

std::vector<MethodResult> methodsFor(const Firm& firm, EntryKind subject, bool isJoined)
{
    const bool hasLevels =
        std::ranges::any_of(firm.practices, [](const Practice& each) { return !each.group.isEmpty(); });
    std::vector<MethodResult> methods;
    for (const auto grouping : {PracticeGrouping::None, PracticeGrouping::Hierarchy, PracticeGrouping::Similarity})
        for (const bool usesDescriptions : {true, false})
            for (const auto learner : {PracticeLearner::Bayes, PracticeLearner::Svm, PracticeLearner::Blend})
                if (grouping == PracticeGrouping::None ||
                    (usesDescriptions && (hasLevels || grouping == PracticeGrouping::Similarity)))
                    methods.push_back({subject, isJoined, usesDescriptions, grouping, learner});
    return methods;
}

} // namespace

std::vector<EntrySplit> splitByAttorney(const Advisor& advisor, const std::vector<int>& entries, int folds)
{
    std::vector<EntrySplit> splits(folds);
    QHash<int, int> foldOfLead; // An entry with no attorney leads itself.
    for (const int entry : shuffled(entries)) {
        const std::vector<int> attorneys = attorneysOf(advisor, entry);
        const int lead = attorneys.empty() ? entry : attorneys.front();
        if (!foldOfLead.contains(lead))
            foldOfLead.insert(lead, int(foldOfLead.size() % folds));
        splits[foldOfLead[lead]].test.push_back(entry);
    }
    for (EntrySplit& split : splits) {
        const std::set<int> tested(split.test.begin(), split.test.end());
        const std::set<int> attorneys = attorneysOf(advisor, split.test);
        for (const int entry : entries)
            if (!tested.contains(entry) && !involves(advisor, entry, attorneys))
                split.training.push_back(entry);
    }
    std::erase_if(splits, [](const EntrySplit& split) { return split.test.empty(); });
    return splits;
}

std::vector<MethodResult> compareMethods(const Advisor& advisor, int folds, int mostEntries, const Monitor& monitor)
{
    std::vector<MethodResult> results;
    for (const EntryKind subject : {EntryKind::Attorney, EntryKind::Matter}) {
        std::vector<int> entries;
        for (int entry = 0; const PracticeExample& example : advisor.lessons->entries) {
            if (advisor.firm.kindOf(entry) == subject && !example.practices.empty() && !example.counts->empty())
                entries.push_back(entry);
            ++entry;
        }
        if (std::ssize(entries) < 2 * folds)
            continue;
        entries = shuffled(std::move(entries));
        entries.resize(std::min(entries.size(), size_t(mostEntries)));
        const bool canJoin = std::ranges::any_of(entries, [&](int entry) { return !linkedTo(advisor, entry).empty(); });
        const std::vector<EntrySplit> splits = splitByAttorney(advisor, entries, folds);
        for (const bool isJoined : canJoin ? std::vector{false, true} : std::vector{false}) {
            std::vector<MethodResult> methods = methodsFor(advisor.firm, subject, isJoined);
            for (qint64 done = 0; const EntrySplit& split : splits) {
                monitor.report({"Comparing on " + nameOf(subject) + (isJoined ? "s, joined" : "s"), done++, folds});
                Trial trial(advisor, split, isJoined);
                for (MethodResult& method : methods)
                    trial.run(method, monitor.stop);
            }
            results.insert(results.end(), methods.begin(), methods.end());
        }
    }
    if (results.empty())
        throw InputError(QString("A comparison needs at least %1 attorneys, or as many matters, that have both text "
                                 "and practice areas.")
                             .arg(2 * folds));
    return results;
}

PracticeLearner bestLearner(const std::vector<MethodResult>& results)
{
    std::vector<float> right(practiceLearnerNames.size());
    for (const MethodResult& result : results)
        if (!result.isJoined && result.usesDescriptions && result.grouping == PracticeGrouping::None)
            right[size_t(result.learner)] += float(result.firstRight);
    return PracticeLearner(bestPlaces(right, 1).front());
}

QStringList methodHeader()
{
    return {"subject", "text", "descriptions", "grouping", "model", "classes", "trained", "tested", "top_1", "top_3"};
}

QStringList cellsOf(const MethodResult& result)
{
    const auto share = [&](int right) { return QString::number(double(right) / result.tested, 'f', 3); };
    return {nameOf(result.subject) + 's',
            result.isJoined ? "joined" : "alone",
            result.usesDescriptions ? "yes" : "no",
            QStringList{"none", "hierarchy", "similarity"}[int(result.grouping)],
            practiceLearnerNames[int(result.learner)],
            QString::number(result.classes),
            QString::number(result.trained / result.folds),
            QString::number(result.tested),
            share(result.firstRight),
            share(result.rightInThree)};
}

} // namespace winnow
