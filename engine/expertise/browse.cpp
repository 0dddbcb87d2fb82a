#include "engine/expertise/browse.h"

#include "engine/expertise/audit.h"
#include "engine/expertise/lessons.h"
#include "engine/text/stop_words.h"
#include "engine/text/tokenizer.h"

#include <algorithm>
#include <numeric>

namespace winnow {
namespace {

/// Equal for values that differ only in case, accents and punctuation, and in their alphabetical order.
std::string keyOf(const QString& value)
{
    std::string key;
    for (const std::string& word : wordsOf(value))
        key += ' ' + word;
    return key;
}

/// The practices of an entry, with the groups above them.
class PracticeTree {
public:
    explicit PracticeTree(const Advisor& advisor) : m_advisor(advisor)
    {
        for (int number = 0; const Practice& practice : advisor.firm.practices)
            m_numbers.insert(practice.name, number++);
    }

    QSet<int> recorded(int entry) const
    {
        QSet<int> all;
        for (const QString& name : m_advisor.firm.entry(entry).practices())
            add(all, m_numbers.value(name));
        return all;
    }

    QSet<int> recordedOrInferred(int entry) const
    {
        QSet<int> all = recorded(entry);
        for (const PracticeScore& likely : inferredPractices(m_advisor, entry))
            add(all, likely.practice);
        return all;
    }

private:
    void add(QSet<int>& all, int practice) const
    {
        all << practice << m_numbers.value(m_advisor.firm.practices[practice].group, practice);
    }

    const Advisor& m_advisor;
    QHash<QString, int> m_numbers;
};

/// For each entry, how much it has of one word; 0 if it lacks it.
std::vector<float> scoresFor(const Advisor& advisor, const std::string& word, const std::vector<std::string>& labels)
{
    constexpr float ownMatter = 0.3F;
    const Firm& firm = advisor.firm;
    const Corpus& corpus = *advisor.corpus;
    std::vector<float> scores(firm.entryCount());
    for (const auto term : {corpus.lexicon.stemFor(word), corpus.lexicon.nameFor(word)}) {
        if (!term)
            continue;
        for (const auto [attorney, weight] : corpus.bios.having(*term))
            scores[attorney] += weight;
        for (const auto [matter, weight] : corpus.matters.having(*term)) {
            scores[firm.entryOfMatter(int(matter))] += weight;
            for (const int attorney : corpus.teams[matter])
                scores[attorney] += ownMatter * weight;
        }
    }
    for (size_t attorney = 0; attorney < labels.size(); ++attorney)
        if (labels[attorney].find(' ' + word) != std::string::npos)
            scores[attorney] += 1;
    return scores;
}

/// For each entry, how well it matches all the words; 0 if it lacks one.
std::vector<float> scoresFor(const Advisor& advisor, const FirmSearch& search)
{
    const Firm& firm = advisor.firm;
    std::vector<std::string> labels;
    if (search.kind == EntryKind::Attorney && !search.words.isEmpty())
        for (const Attorney& attorney : firm.attorneys)
            labels.push_back(keyOf(attorney.name + ' ' + attorney.practices().join(' ')));
    std::vector<float> scores(firm.entryCount(), 1);
    for (const std::string& word : wordsOf(search.words)) {
        // The lexicon has no numbers, though "chapter 11" and "section 363" are what people look for.
        const bool isNumber = std::ranges::all_of(word, [](char each) { return each >= '0' && each <= '9'; });
        const bool isOnlyWord = wordsOf(search.words).size() == 1;
        if (isStopWord(word) && !isNumber && !isOnlyWord)
            continue;
        std::vector<float> own = scoresFor(advisor, word, labels);
        const QString digits = QString::fromStdString(word);
        for (int entry = 0; isNumber && entry < firm.entryCount(); ++entry) {
            if (const QString text = firm.textOf(entry);
                !text.contains(digits) || std::ranges::count(wordsOf(text), word) == 0)
                continue;
            own[entry] += 0.1F;
            if (firm.kindOf(entry) == EntryKind::Matter)
                for (const int attorney : advisor.corpus->teams[entry - firm.attorneys.size()])
                    own[attorney] += 0.03F;
        }
        for (size_t entry = 0; entry < scores.size(); ++entry)
            scores[entry] = scores[entry] > 0 && own[entry] > 0 ? scores[entry] + std::sqrt(own[entry]) : 0;
    }
    if (const auto entry = firm.find(search.kind, search.words.trimmed()))
        scores[*entry] = std::numeric_limits<float>::max();
    return scores;
}

/// Tests lists of values for one that is wanted. A firm has few different values, so each is compared once.
class Wanted {
public:
    explicit Wanted(const QString& value) : m_key(keyOf(value)) {}

    bool isIn(const QStringList& values)
    {
        return m_key.empty() || std::ranges::any_of(values, [this](const QString& value) {
                   const auto known = m_answers.constFind(value);
                   return known != m_answers.cend() ? *known : m_answers[value] = keyOf(value) == m_key;
               });
    }

private:
    std::string m_key;
    QHash<QString, bool> m_answers;
};

} // namespace

std::vector<int> searchFirm(const Advisor& advisor, const FirmSearch& search)
{
    const Firm& firm = advisor.firm;
    const int practice = search.practice.isEmpty() ? -1 : firm.practiceNamed(search.practice);
    const PracticeTree tree(advisor);
    Wanted office(search.office), industry(search.industry), language(search.language);
    const auto speaks = [&](int attorney) { return language.isIn(firm.attorneys[attorney].languages); };
    const auto isInIndustry = [&](int matter) { return industry.isIn(firm.matters[matter].industries); };
    const auto passes = [&](int entry) {
        if (!office.isIn(firm.entry(entry).offices))
            return false;
        if (search.kind == EntryKind::Attorney)
            return speaks(entry) && (industry.isIn(firm.entry(entry).industries) ||
                                     std::ranges::any_of(advisor.corpus->mattersOf[entry], isInIndustry));
        const int matter = entry - int(firm.attorneys.size());
        return isInIndustry(matter) &&
               (language.isIn({}) || std::ranges::any_of(advisor.corpus->teams[matter], speaks));
    };

    const std::vector<float> scores = scoresFor(advisor, search);
    std::vector<std::tuple<bool, float, std::string, int>> found;
    const bool isAttorney = search.kind == EntryKind::Attorney;
    for (int entry = 0; entry < firm.entryCount(); ++entry)
        if (firm.kindOf(entry) == search.kind && scores[entry] > 0 && passes(entry) &&
            (practice < 0 || tree.recordedOrInferred(entry).contains(practice)))
            found.emplace_back(isAttorney && firm.attorneys[entry].hasDeparted(), -scores[entry],
                               isAttorney ? keyOf(firm.shownNameOf(entry)) : std::string(), entry);
    std::ranges::sort(found);
    std::vector<int> entries;
    for (const auto& each : found)
        entries.push_back(std::get<int>(each));
    return entries;
}

FirmFacets facetsOf(const Firm& firm)
{
    const auto distinct = [](QStringList values) {
        values.removeDuplicates();
        QMap<std::string, QString> spellings;
        for (const QString& value : values)
            spellings.insert(keyOf(value), spellings.value(keyOf(value), value));
        return spellings.values();
    };
    FirmFacets all;
    for (int entry = 0; entry < firm.entryCount(); ++entry) {
        all.offices += firm.entry(entry).offices;
        all.industries += firm.entry(entry).industries;
    }
    for (const Attorney& attorney : firm.attorneys)
        all.languages += attorney.languages;
    return {distinct(all.offices), distinct(all.industries), distinct(all.languages)};
}

std::vector<PracticeDepth> depthOf(const Advisor& advisor)
{
    const Firm& firm = advisor.firm;
    const PracticeTree tree(advisor);
    std::vector<PracticeDepth> depth(firm.practices.size());
    for (int entry = 0; entry < firm.entryCount(); ++entry) {
        const bool isAttorney = firm.kindOf(entry) == EntryKind::Attorney;
        if (isAttorney && firm.attorneys[entry].hasDeparted())
            continue;
        const QSet<int> recorded = isAttorney ? tree.recorded(entry) : QSet<int>();
        for (const int practice : tree.recordedOrInferred(entry)) {
            PracticeDepth& own = depth[practice];
            ++(!isAttorney ? own.matters : recorded.contains(practice) ? own.recorded : own.inferred);
        }
    }
    return depth;
}

} // namespace winnow
