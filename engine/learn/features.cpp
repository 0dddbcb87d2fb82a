#include "engine/learn/features.h"

#include "engine/index/tokens_of.h"
#include "engine/text/file.h"
#include "engine/text/parallel.h"
#include "engine/text/stem.h"
#include "engine/text/stop_words.h"

#include <QDir>
#include <numeric>
#include <unordered_map>

namespace winnow {
namespace {

/// The number changes with the way that features are made, so that old files are never read.
const QString fileName = "/features-3";

constexpr int countBits = 12;
constexpr std::uint32_t countMask = (1U << countBits) - 1;
/// Each kind of feature has a range to itself, so that the far more numerous pairs collide only with one another.
constexpr std::uint32_t headingsStart = Features::dimensions / 4;
/// Neighbouring words of which one is only grammar: "please advise", "the board".
constexpr std::uint32_t turnsStart = headingsStart + Features::dimensions / 16;
/// Other words that follow one another, with any grammar between them left out: "balance payments".
constexpr std::uint32_t pairsStart = turnsStart + Features::dimensions / 4;
/// Only the start of a long document gives pairs; they would otherwise be most of the file.
constexpr int pairedWords = 1000;

/// What a feature counts for beside a word.
float weightOf(size_t feature)
{
    return feature < turnsStart ? 1 : feature < pairsStart ? 0.4F : 0.7F;
}

const auto dampedCounts = [] {
    std::array<float, countMask + 1> damped{};
    for (size_t count = 1; count < damped.size(); ++count)
        damped[count] = 1 + std::log(float(count));
    return damped;
}();

std::uint32_t mixed(std::uint64_t a, std::uint64_t b)
{
    return std::uint32_t(((a << 32 | b) * 0x9E3779B97F4A7C15) >> 32);
}

std::uint32_t stemHash(std::string_view word)
{
    std::uint32_t hash = 0;
    for (const char letter : stemOf(word))
        hash = mixed(hash ^ hash >> 15, uchar(letter));
    return hash;
}

struct HashedStem {
    std::uint32_t hash = 0;
    bool isGrammar = false;
};

/// Remembers each word's stem.
class Stems {
public:
    explicit Stems(const Vocabulary& vocabulary) : m_vocabulary(vocabulary), m_stems(vocabulary.size()) {}

    HashedStem operator()(Token token)
    {
        HashedStem& stem = m_stems[token.word()];
        if (const std::string_view word = m_vocabulary[token.word()]; stem.hash == 0)
            stem = {stemHash(word), isStopWord(std::string(word))};
        return stem;
    }

private:
    const Vocabulary& m_vocabulary;
    std::vector<HashedStem> m_stems;
};

/// Calls `visit(feature, first, last)` for each occurrence of a feature, with the words that make it.
void visitFeatures(Tokens tokens, Stems& stems, const auto& visit)
{
    if (tokens.empty() || (tokens.front().field() != Field::Subject && tokens.back().field() != Field::Body))
        return;
    const Token* opening = nullptr; // The sentence's latest word that is not grammar.
    for (int words = 0; const Token& token : tokens) {
        const Field field = token.field();
        if (field == Field::To || field == Field::Cc || field == Field::Bcc)
            continue;
        const auto [stem, isGrammar] = stems(token);
        if (field == Field::Subject || field == Field::From)
            visit(headingsStart + mixed(std::uint32_t(field), stem) % (turnsStart - headingsStart), token, token);
        if (field == Field::From)
            continue;
        visit(stem % headingsStart, token, token);
        if (++words > pairedWords)
            continue;
        if (token.breakBefore() != Break::None)
            opening = nullptr;
        else if (const Token* previous = std::prev(&token); isGrammar || previous != opening)
            visit(turnsStart + mixed(stems(*previous).hash, stem) % (pairsStart - turnsStart), *previous, token);
        if (opening && !isGrammar)
            visit(pairsStart + mixed(stems(*opening).hash, stem) % (Features::dimensions - pairsStart), *opening,
                  token);
        opening = isGrammar ? opening : &token;
    }
}

/// `counts` is scratch space by feature, all zero before and after.
std::vector<std::uint32_t> entriesOf(Tokens tokens, Stems& stems, auto& counts)
{
    std::vector<std::uint32_t> entries;
    visitFeatures(tokens, stems, [&](std::uint32_t feature, Token, Token) {
        auto& count = counts[feature];
        if (count == 0)
            entries.push_back(feature);
        count += count < countMask ? 1 : 0;
    });
    for (std::uint32_t& entry : entries)
        entry = entry << countBits | std::exchange(counts[entry], 0);
    return entries;
}

/// For each row, the sum of `term` over its entries.
template <typename Term>
std::vector<float> rowSums(const Rows<std::uint32_t>& rows, Term term)
{
    std::vector<float> sums(rows.size());
    const auto termOf = [&](std::uint32_t entry) { return term(entry >> countBits, dampedCounts[entry & countMask]); };
    forEachOnAllCores(rows.size(), [&](size_t row) {
        sums[row] = std::transform_reduce(rows[row].begin(), rows[row].end(), 0.0F, std::plus(), termOf);
    });
    return sums;
}

} // namespace

Features::Weighting Features::weigh(const QString& folder, int size)
{
    const Rows<Entry> rows(folder + fileName, size_t(size));
    std::vector<std::uint32_t> documents(dimensions);
    for (const Entry entry : rows.all())
        ++documents[entry >> countBits];
    // A feature that only one document has can say nothing about another.
    std::vector<float> idf(dimensions);
    for (size_t feature = 0; feature < dimensions; ++feature)
        if (const std::uint32_t count = documents[feature]; count >= 2)
            idf[feature] = weightOf(feature) * (1 + std::log(float(size + 1) / float(count + 1)));
    std::vector<float> scales =
        rowSums(rows, [&](size_t index, float count) { return count * idf[index] * count * idf[index]; });
    for (float& scale : scales)
        scale = scale > 0 ? 1 / std::sqrt(scale) : 0;
    return {std::move(idf), std::move(scales)};
}

Features::Features(const QString& folder, Weighting weighting)
    : m_rows(folder + fileName, weighting.scales.size()), m_idf(std::move(weighting.idf)),
      m_scales(std::move(weighting.scales)), m_withWords(size(), true)
{
    for (DocumentNumber document = 0; document < size(); ++document)
        if (m_rows[size_t(document)].empty())
            m_withWords.clearBit(document);
}

SparseVector Features::vectorOf(std::span<const Entry> entries) const
{
    SparseVector vector(entries.size());
    auto end = vector.begin();
    for (const Entry entry : entries) {
        *end = {entry >> countBits, dampedCounts[entry & countMask] * m_idf[entry >> countBits]};
        end += end->value > 0 ? 1 : 0;
    }
    vector.erase(end, vector.end());
    return unitLength(std::move(vector));
}

SparseVector Features::vector(DocumentNumber document) const
{
    return vectorOf(m_rows[size_t(document)]);
}

SparseVector Features::vector(const Document& outsider) const
{
    Vocabulary vocabulary;
    const std::vector<Token> tokens = tokensOf(outsider, vocabulary);
    Stems stems(vocabulary);
    std::unordered_map<std::uint32_t, std::uint16_t> counts;
    return vectorOf(entriesOf(tokens, stems, counts));
}

std::vector<WordPush> Features::pushes(const LinearModel& model, const Index& index, DocumentNumber document) const
{
    // What each occurrence of a feature adds.
    std::unordered_map<std::uint32_t, float> parts;
    for (const Entry entry : m_rows[size_t(document)]) {
        const std::uint32_t feature = entry >> countBits;
        const std::uint32_t count = entry & countMask;
        parts[feature] =
            model.weights[feature] * dampedCounts[count] * m_idf[feature] * m_scales[size_t(document)] / float(count);
    }
    std::vector<WordPush> pushes;
    std::unordered_map<std::uint64_t, size_t> places;
    Stems stems(index.vocabulary());
    visitFeatures(index.tokens(document), stems, [&](std::uint32_t feature, Token first, Token last) {
        for (const Token token : {first, last}) {
            const std::uint64_t word = std::uint64_t(stems(token).hash) << 1 | (token.field() == Field::From);
            const auto [place, isNew] = places.try_emplace(word, pushes.size());
            if (isNew)
                pushes.push_back({token});
            pushes[place->second].push += parts[feature] / 2;
        }
    });
    return pushes;
}

float Features::frequency(std::uint32_t feature) const
{
    return std::exp(1 - m_idf[feature] / weightOf(feature));
}

std::uint32_t Features::ofWord(std::string_view word)
{
    return stemHash(word) % headingsStart;
}

std::vector<float> Features::margins(const LinearModel& model) const
{
    std::vector<float> weights(dimensions);
    std::ranges::transform(model.weights, m_idf, weights.begin(), std::multiplies());
    std::vector<float> margins = rowSums(m_rows, [&](size_t index, float count) { return count * weights[index]; });
    for (size_t document = 0; document < margins.size(); ++document)
        margins[document] = margins[document] * m_scales[document] + model.bias;
    return margins;
}

int Features::storedIn(const QString& folder)
{
    QFile file(folder + fileName + ".count");
    const int count = file.open(QIODevice::ReadOnly) ? std::max(file.readAll().toInt(), 0) : 0;
    try {
        return int(Rows<Entry>(folder + fileName, size_t(count)).size());
    } catch (const Stale&) {
        return 0;
    }
}

void Features::extend(const QString& folder, const Index& index, const Monitor& monitor)
{
    const int stored = storedIn(folder);
    if (stored >= index.size())
        return;
    for (const QString& old : QDir(folder).entryList({"features-*"}))
        if (!old.startsWith(fileName.mid(1)))
            QFile::remove(folder + '/' + old);
    RowWriter rows(folder + fileName, size_t(stored));
    Stems stems(index.vocabulary());
    std::vector<std::uint16_t> counts(dimensions);
    for (DocumentNumber document = stored; document < index.size(); ++document) {
        throwIfStopped(monitor.stop);
        monitor.report({"Preparing the ranking", document, index.size()});
        rows.append(entriesOf(index.tokens(document), stems, counts));
    }
    rows.sync();
    saveFile(folder + fileName + ".count", QByteArray::number(index.size()));
}

} // namespace winnow
