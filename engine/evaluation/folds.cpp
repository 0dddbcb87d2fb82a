#include "engine/evaluation/folds.h"

#include "engine/repetition/duplicates.h"

#include <QHash>
#include <QRegularExpression>
#include <numeric>
#include <random>

namespace winnow {
namespace {

/// Disjoint sets of places.
class Ties {
public:
    explicit Ties(size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    void tie(size_t a, size_t b) { m_parents[rootOf(a)] = rootOf(b); }

    size_t rootOf(size_t place)
    {
        while (m_parents[place] != place)
            place = m_parents[place] = m_parents[m_parents[place]];
        return place;
    }

private:
    std::vector<size_t> m_parents;
};

/// Documents that share any of these belong together.
QStringList keysOf(const FoldMember& document)
{
    static const QRegularExpression prefixes(
        R"(^(\s*((re|fwd?|aw|wg|tr|sv|rv)\s*(\[\d+\])?\s*:|\[[^\]]*\](?=\s*\S)))+)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression betweenIds(R"([\s<>,]+)");
    QStringList keys = document.messageIds.split(betweenIds, Qt::SkipEmptyParts);
    keys << QString("family %1").arg(document.family);
    QString subject;
    for (const std::string& word : wordsOf(QString(document.subject).remove(prefixes)))
        subject += ' ' + QString::fromStdString(word);
    if (!subject.isEmpty())
        keys << "subject" + subject;
    return keys;
}

Ties tiesAmong(std::span<const FoldMember> documents)
{
    Ties ties(documents.size());
    QHash<QString, size_t> holders;
    std::vector<Tokens> texts;
    for (size_t place = 0; place < documents.size(); ++place) {
        for (const QString& key : keysOf(documents[place])) {
            ties.tie(place, holders.value(key, place));
            holders[key] = place;
        }
        texts.push_back(documents[place].tokens);
    }
    for (const auto& [a, b] : nearDuplicates(texts))
        ties.tie(a, b);
    return ties;
}

} // namespace

std::vector<int> foldsOf(std::span<const FoldMember> documents, quint32 seed)
{
    struct Load {
        int positives = 0;
        int documents = 0;
        std::mt19937::result_type lot = 0;
        size_t root = 0;

        auto operator<=>(const Load&) const = default;
    };
    Ties ties = tiesAmong(documents);
    std::vector<Load> groups(documents.size());
    std::mt19937 random(seed);
    for (size_t place = 0; place < documents.size(); ++place) {
        const size_t root = ties.rootOf(place);
        groups[root] = {groups[root].positives + documents[place].positive, groups[root].documents + 1, random(), root};
    }
    std::erase(groups, Load());
    std::ranges::sort(groups, std::greater());

    std::array<Load, foldCount> loads;
    std::vector<int> folds(documents.size());
    for (const Load& group : groups) {
        const auto lightest =
            group.positives ? std::ranges::min_element(loads) : std::ranges::min_element(loads, {}, &Load::documents);
        lightest->positives += group.positives;
        lightest->documents += group.documents;
        folds[group.root] = int(lightest - loads.begin());
    }
    for (size_t place = 0; place < documents.size(); ++place)
        folds[place] = folds[ties.rootOf(place)];
    return folds;
}

} // namespace winnow
