#include "engine/learn/features.h"

#include "engine/index/tokens_of.h"
#include "engine/text/file.h"
#include "engine/text/parallel.h"
#include "engine/text/stem.h"

#include <QDir>
#include <unordered_map>

namespace winnow {
namespace {

/// The number changes with the way that features are made, so that old files are never read.
const QString fileName = "/features-2";

constexpr int countBits = 12;
constexpr std::uint32_t countMask = (1U << countBits) - 1;
/// Each kind of feature has a range to itself, so that the far more numerous pairs collide only with one another.
constexpr std::uint32_t headingsStart = Features::dimensions / 4;
constexpr std::uint32_t pairsStart = headingsStart + Features::dimensions / 8;
/// What a pair counts for beside a word.
constexpr float pairWeight = 0.5F;
/// Only the start of a long document gives pairs; they would otherwise be most of the file.
constexpr int pairedWords = 1000;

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

/// Remembers each word's stemHash().
class Stems {
public:
    explicit Stems(const Vocabulary& vocabulary) : m_vocabulary(vocabulary), m_hashes(vocabulary.size()) {}

    std::uint32_t operator()(Token token)
    {
        std::uint32_t& hash = m_hashes[token.word()];
        return hash ? hash : hash = stemHash(m_vocabulary[token.word()]);
    }

private:
    const Vocabulary& m_vocabulary;
    std::vector<std::uint32_t> m_hashes;
};

/// Calls `visit(feature, first, last)` for each occurrence of a feature, with the words that make it.
void visitFeatures(Tokens tokens, Stems& stems, const auto& visit)
{
    if (tokens.empty() || (tokens.front().field() != Field::Subject && tokens.back().field() != Field::Body))
        return;
    for (int words = 0; const Token& token : tokens) {
        const Field field = token.field();
        if (field == Field::To || field == Field::Cc || field == Field::Bcc)
            continue;
        const std::uint32_t stem = stems(token);
        if (field == Field::Subject || field == Field::From)
            visit(headingsStart + mixed(std::uint32_t(field), stem) % (pairsStart - headingsStart), token, token);
        if (field == Field::From)
            continue;
        visit(stem % headingsStart, token, token);
        if (++words <= pairedWords && token.breakBefore() == Break::None) {
            const Token previous = *std::prev(&token);
            visit(pairsStart + mixed(stems(previous), stem) % (Features::dimensions - pairsStart), previous, token);
        }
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
    constexpr size_t batch = 256;
    std::vector<float> sums(rows.size());
    shareOut((rows.size() + batch - 1) / batch, [&](Tickets& tickets) {
        while (const auto ticket = tickets.next())
            for (size_t row = *ticket * batch; row < std::min(rows.size(), (*ticket + 1) * batch); ++row) {
                float sum = 0;
                for (const std::uint32_t entry : rows[row])
                    sum += term(entry >> countBits, dampedCounts[entry & countMask]);
                sums[row] = sum;
            }
    });
    return sums;
}

} // namespace

Features::Features(const QString& folder, int size)
    : m_rows(folder + fileName, size_t(size)), m_idf(dimensions), m_withWords(size)
{
    std::vector<std::uint32_t> documents(dimensions);
    for (const Entry entry : m_rows.all())
        ++documents[entry >> countBits];
    // A feature that only one document has can say nothing about another.
    std::ranges::transform(documents, m_idf.begin(), [size](std::uint32_t count) {
        return count < 2 ? 0 : 1 + std::log(float(size + 1) / float(count + 1));
    });
    for (float& idf : std::span(m_idf).subspan(pairsStart))
        idf *= pairWeight;
    m_scales =
        rowSums(m_rows, [this](size_t index, float count) { return count * m_idf[index] * count * m_idf[index]; });
    for (DocumentNumber document = 0; float& scale : m_scales) {
        scale = scale > 0 ? 1 / std::sqrt(scale) : 0;
        m_withWords.setBit(document, !m_rows[size_t(document)].empty());
        ++document;
    }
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
            const std::uint64_t word = std::uint64_t(stems(token)) << 1 | (token.field() == Field::From);
            const auto [place, isNew] = places.try_emplace(word, pushes.size());
            if (isNew)
                pushes.push_back({token});
            pushes[place->second].push += parts[feature] / 2;
        }
    });
    return pushes;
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
