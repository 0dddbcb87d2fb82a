#include "engine/learn/features.h"

#include "engine/text/file.h"
#include "engine/text/parallel.h"
#include "engine/text/stem.h"

namespace winnow {
namespace {

/// The number changes with the way that features are made, so that old files are never read.
const QString fileName = "/features-1";

constexpr int countBits = 12;
constexpr std::uint32_t countMask = (1U << countBits) - 1;
/// Stems have a range to themselves, so that the far more numerous pairs never collide with them.
constexpr std::uint32_t stemRange = Features::dimensions / 4;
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

class Counter {
public:
    explicit Counter(const Vocabulary& vocabulary) : m_vocabulary(vocabulary), m_stems(vocabulary.size()) {}

    std::vector<std::uint32_t> entriesOf(Tokens tokens)
    {
        std::vector<std::uint32_t> entries;
        const auto count = [&](std::uint32_t index) {
            if (m_counts[index] == 0)
                entries.push_back(index);
            m_counts[index] += m_counts[index] < countMask ? 1 : 0;
        };
        const auto countPair = [&](std::uint32_t a, std::uint32_t b) {
            count(stemRange + mixed(a, b) % (Features::dimensions - stemRange));
        };
        std::uint32_t previous = 0;
        for (int words = 0; const Token token : tokens) {
            const Field field = token.field();
            if (field == Field::To || field == Field::Cc || field == Field::Bcc)
                continue;
            const std::uint32_t stem = stemHash(token.word());
            if (field == Field::Subject || field == Field::From)
                countPair(std::uint32_t(field), stem);
            if (field == Field::From)
                continue;
            count(stem % stemRange);
            if (++words <= pairedWords && token.breakBefore() == Break::None)
                countPair(previous, stem);
            previous = stem;
        }
        for (std::uint32_t& entry : entries)
            entry = entry << countBits | std::exchange(m_counts[entry], 0);
        return entries;
    }

private:
    std::uint32_t stemHash(WordId word)
    {
        std::uint32_t& hash = m_stems[word];
        if (hash == 0)
            for (const char letter : stemOf(m_vocabulary[word]))
                hash = mixed(hash ^ hash >> 15, uchar(letter));
        return hash;
    }

    const Vocabulary& m_vocabulary;
    std::vector<std::uint32_t> m_stems; ///< By word; 0 until needed.
    std::vector<std::uint16_t> m_counts = std::vector<std::uint16_t>(Features::dimensions);
};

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

Features::Features(const QString& folder, int size) : m_rows(folder + fileName, size_t(size)), m_idf(dimensions)
{
    std::vector<std::uint32_t> documents(dimensions);
    for (const Entry entry : m_rows.all())
        ++documents[entry >> countBits];
    // A feature that only one document has can say nothing about another.
    std::ranges::transform(documents, m_idf.begin(), [size](std::uint32_t count) {
        return count < 2 ? 0 : 1 + std::log(float(size + 1) / float(count + 1));
    });
    m_scales =
        rowSums(m_rows, [this](size_t index, float count) { return count * m_idf[index] * count * m_idf[index]; });
    for (float& scale : m_scales)
        scale = scale > 0 ? 1 / std::sqrt(scale) : 0;
}

SparseVector Features::vector(DocumentNumber document) const
{
    SparseVector vector;
    vector.reserve(m_rows[size_t(document)].size());
    for (const Entry entry : m_rows[size_t(document)])
        if (const float idf = m_idf[entry >> countBits]; idf > 0)
            vector.push_back({entry >> countBits, dampedCounts[entry & countMask] * idf * m_scales[size_t(document)]});
    return vector;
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
    RowWriter rows(folder + fileName, size_t(stored));
    Counter counter(index.vocabulary());
    for (DocumentNumber document = stored; document < index.size(); ++document) {
        throwIfStopped(monitor.stop);
        monitor.report({"Preparing the ranking", document, index.size()});
        rows.append(counter.entriesOf(index.tokens(document)));
    }
    rows.sync();
    saveFile(folder + fileName + ".count", QByteArray::number(index.size()));
}

} // namespace winnow
