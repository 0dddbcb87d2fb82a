#include "engine/text/missing_lines.h"

#include "engine/text/tokenizer.h"

#include <QStringList>
#include <algorithm>
#include <unordered_set>

namespace winnow {

QString linesMissingFrom(const QString& body, const QString& other)
{
    const std::vector<std::string> words = wordsOf(body);
    const std::unordered_set<std::string> known(words.begin(), words.end());
    QStringList lines = other.split('\n');
    lines.removeIf([&](const QString& line) {
        return std::ranges::all_of(wordsOf(line), [&](const std::string& word) { return known.contains(word); });
    });
    return lines.join('\n');
}

} // namespace winnow
