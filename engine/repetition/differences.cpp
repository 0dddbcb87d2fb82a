#include "engine/repetition/differences.h"

#include <algorithm>
#include <span>

namespace winnow {
namespace {

using Kind = TextChange::Kind;

constexpr int mostEdits = 3000;

struct SpacedWord {
    QStringView word;
    QStringView spaced;

    bool operator==(const SpacedWord& other) const { return word == other.word; }
};

using SpacedWords = std::span<const SpacedWord>;

std::vector<SpacedWord> spacedWordsOf(QStringView text)
{
    std::vector<SpacedWord> words;
    const auto skipSpace = [&](qsizetype at) {
        for (bool atMargin = at == 0; at < text.size() && (text[at].isSpace() || (atMargin && text[at] == u'>')); ++at)
            atMargin = atMargin || text[at] == u'\n';
        return at;
    };
    for (qsizetype first = skipSpace(0), next = 0; first < text.size(); first = next) {
        qsizetype end = first;
        while (end < text.size() && !text[end].isSpace())
            ++end;
        next = skipSpace(end);
        words.push_back({text.sliced(first, end - first), text.sliced(first, next - first)});
    }
    return words;
}

/// The fewest edits that turn one into the other, by Myers' method: a kind for each word, last first.
std::vector<Kind> editsOf(SpacedWords a, SpacedWords b)
{
    // reached[d][i] is how far along `a` one gets with d edits, of which i are removals.
    std::vector<std::vector<int>> reached;
    const auto isAddition = [&](int d, int i) {
        return i == 0 || (i < d && reached[d - 1][i - 1] < reached[d - 1][i]);
    };
    const auto startOf = [&](int d, int i) {
        return d == 0 ? 0 : isAddition(d, i) ? reached[d - 1][i] : reached[d - 1][i - 1] + 1;
    };
    for (int d = 0; d <= mostEdits; ++d) {
        reached.emplace_back(d + 1);
        for (int i = 0; i <= d; ++i) {
            int x = startOf(d, i);
            int y = x + d - 2 * i;
            for (; x < std::ssize(a) && y < std::ssize(b) && a[x] == b[y]; ++y)
                ++x;
            reached[d][i] = x;
            if (x != std::ssize(a) || y != std::ssize(b))
                continue;
            std::vector<Kind> edits;
            for (; d >= 0; --d) {
                edits.insert(edits.end(), size_t(reached[d][i] - startOf(d, i)), Kind::Same);
                if (d > 0) {
                    edits.push_back(isAddition(d, i) ? Kind::Added : Kind::Removed);
                    i -= edits.back() == Kind::Removed ? 1 : 0;
                }
            }
            return edits;
        }
    }
    std::vector<Kind> edits(b.size(), Kind::Added);
    edits.insert(edits.end(), a.size(), Kind::Removed);
    return edits;
}

} // namespace

std::vector<TextChange> differencesBetween(QStringView before, QStringView after)
{
    const std::vector<SpacedWord> a = spacedWordsOf(before);
    const std::vector<SpacedWord> b = spacedWordsOf(after);
    const auto head = std::ranges::mismatch(a, b).in1 - a.begin();
    const auto tail = std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
    std::vector<Kind> edits = editsOf({a.begin() + head, a.end() - tail}, {b.begin() + head, b.end() - tail});
    edits.insert(edits.begin(), size_t(tail), Kind::Same);
    edits.insert(edits.end(), size_t(head), Kind::Same);

    std::vector<TextChange> changes;
    size_t inBefore = 0;
    size_t inAfter = 0;
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
        if (changes.empty() || changes.back().kind != *edit)
            changes.push_back({*edit});
        const SpacedWord& word = *edit == Kind::Removed ? a[inBefore] : b[inAfter];
        changes.back().text.append(word.spaced).append(word.spaced.size() == word.word.size() ? " " : "");
        inBefore += *edit != Kind::Added;
        inAfter += *edit != Kind::Removed;
    }
    return changes;
}

QString comparedText(const Document& document)
{
    const Metadata& about = document.metadata;
    const QList<Property> fields{{"From", about.from},
                                 {"To", about.to},
                                 {"Cc", about.cc},
                                 {"Bcc", about.bcc},
                                 {"Date", about.date.toString(Qt::ISODate)},
                                 {"Subject", about.subject},
                                 {"File", about.type == "email" ? QString() : about.fileName}};
    QString header;
    for (const auto& [name, value] : fields)
        header += value.isEmpty() ? QString() : name + ": " + value + '\n';
    return header + '\n' + document.text;
}

} // namespace winnow
