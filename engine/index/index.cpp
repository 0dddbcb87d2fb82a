#include "engine/index/index.h"

#include "engine/index/tokens_of.h"

namespace winnow {
namespace {

Vocabulary readVocabulary(const Rows<char>& words)
{
    Vocabulary vocabulary;
    vocabulary.reserve(words.size(), words.all().size());
    for (size_t word = 0; word < words.size(); ++word)
        vocabulary.add({words[word].data(), words[word].size()});
    if (vocabulary.size() != words.size())
        throw Stale("The index's vocabulary is damaged.");
    return vocabulary;
}

} // namespace

Index::Index(const QString& folder)
    : m_postings(folder + "/postings"), m_words(folder + "/words", m_postings.size().words),
      m_vocabulary(std::async(std::launch::deferred, [this] { return readVocabulary(m_words); })),
      m_tokens(folder + "/tokens", size_t(size())), m_pairs(folder + "/pairs", size_t(size()))
{
}

IndexWriter::IndexWriter(const QString& folder)
    : m_postings(folder + "/postings"), m_vocabulary(readVocabulary({folder + "/words", m_postings.size().words})),
      m_words(folder + "/words", m_vocabulary.size()), m_tokens(folder + "/tokens", m_postings.size().documents),
      m_pairs(folder + "/pairs", m_postings.size().documents), m_size(m_postings.size().documents)
{
}

void IndexWriter::add(const Document& document)
{
    const std::vector<Token> tokens = tokensOf(document, m_vocabulary);
    m_tokens.append(tokens);
    m_pairs.append(pairFilterOf(tokens));
    m_postings.add(document.number, tokens);
    ++m_size;
}

void IndexWriter::commit()
{
    for (auto word = WordId(m_postings.size().words); word < m_vocabulary.size(); ++word)
        m_words.append(m_vocabulary[word]);
    m_words.sync();
    m_tokens.sync();
    m_pairs.sync();
    m_postings.commit({m_size, m_vocabulary.size()});
}

} // namespace winnow
