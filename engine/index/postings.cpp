#include "engine/index/postings.h"

#include "engine/index/rows.h"
#include "engine/text/file.h"

#include <QFileInfo>
#include <algorithm>
#include <bit>
#include <sstream>
#include <unicode/uvernum.h>
#include <xapian.h>

namespace winnow {
namespace {

/// Names how words are split and stored. An index with another name is built again.
constexpr auto format = "1-icu" U_ICU_VERSION_SHORT;

/// The only place where Xapian's exceptions become the engine's.
template <typename Action>
auto translated(Action action)
{
    const auto describe = [](const Xapian::Error& error) {
        return QString("The index cannot be used: %1.").arg(QString::fromStdString(error.get_description()));
    };
    try {
        return action();
    } catch (const Xapian::DatabaseCorruptError& error) {
        throw Stale(describe(error));
    } catch (const Xapian::DatabaseOpeningError& error) {
        throw Stale(describe(error));
    } catch (const Xapian::Error& error) {
        throw Error(describe(error));
    }
}

/// A word's term is its id, so no word is too long for Xapian. No byte is zero, which Xapian would have to escape.
std::string termOf(WordId word)
{
    return {char(0x80 | word >> 21), char(0x80 | word >> 14), char(0x80 | word >> 7), char(0x80 | word)};
}

qint64 lengthOf(const QString& folder)
{
    return QFileInfo(folder + "/postlist.glass").size();
}

/// Xapian notices that its file was cut short only when a search reaches the missing part, so its length is recorded.
void checkLength(const QString& folder)
{
    QFile file(folder + "/length");
    if (const qint64 recorded = file.open(QIODevice::ReadOnly) ? file.readAll().toLongLong() : 0;
        lengthOf(folder) < recorded)
        throw Stale("The index is incomplete.");
}

IndexSize sizeOf(const Xapian::Database& database)
{
    IndexSize size{int(database.get_doccount())};
    std::string name;
    std::istringstream(database.get_metadata("state")) >> name >> size.words;
    if (size.documents > 0 && name != format)
        throw Stale("The index was built by another version of Winnow.");
    return size;
}

} // namespace

std::vector<DocumentNumber> membersOf(const DocumentSet& set)
{
    std::vector<DocumentNumber> members;
    members.reserve(size_t(set.count(true)));
    for (qsizetype byte = 0; byte * 8 < set.size(); ++byte)
        for (unsigned bits = uchar(set.bits()[byte]); bits != 0; bits &= bits - 1)
            members.push_back(int(byte * 8) + std::countr_zero(bits));
    return members;
}

DocumentSet setOf(std::span<const DocumentNumber> documents, qsizetype size)
{
    DocumentSet set(size);
    for (const DocumentNumber document : documents)
        if (document < size)
            set.setBit(document);
    return set;
}

Postings::Postings(const QString& folder)
{
    checkLength(folder);
    translated([&] {
        m_database = std::make_unique<Xapian::Database>(folder.toStdString());
        m_size = sizeOf(*m_database);
    });
}

Postings::~Postings() = default;

/// An import's commits expire the revision being read. The index only grows, so a later one has the same answer.
template <typename Read>
auto Postings::reading(Read read) const
{
    const std::lock_guard lock(m_mutex);
    return translated([&] {
        while (true) {
            try {
                return read();
            } catch (const Xapian::DatabaseModifiedError&) {
                m_database->reopen();
            }
        }
    });
}

DocumentSet Postings::documentsWith(std::span<const WordId> words) const
{
    return reading([&] {
        DocumentSet documents(m_size.documents);
        for (const WordId word : words) {
            const std::string term = termOf(word);
            for (auto posting = m_database->postlist_begin(term); posting != m_database->postlist_end(term); ++posting)
                if (const Xapian::docid id = *posting; id <= unsigned(m_size.documents))
                    documents.setBit(id - 1);
        }
        return documents;
    });
}

qint64 Postings::countOf(std::span<const WordId> words) const
{
    return reading([&] {
        qint64 count = 0;
        for (const WordId word : words)
            count += m_database->get_termfreq(termOf(word));
        return count;
    });
}

std::vector<std::uint32_t> Postings::frequencies(std::span<const WordId> words) const
{
    return reading([&] {
        std::vector<std::uint32_t> counts(m_size.documents);
        for (const WordId word : words) {
            const std::string term = termOf(word);
            for (auto posting = m_database->postlist_begin(term); posting != m_database->postlist_end(term); ++posting)
                if (const Xapian::docid id = *posting; id <= counts.size())
                    counts[id - 1] += posting.get_wdf();
        }
        return counts;
    });
}

PostingsWriter::PostingsWriter(const QString& folder) : m_folder(folder)
{
    checkLength(folder);
    translated([&] {
        m_database = std::make_unique<Xapian::WritableDatabase>(folder.toStdString(),
                                                                Xapian::DB_CREATE_OR_OPEN | Xapian::DB_NO_TERMLIST);
        m_size = sizeOf(*m_database);
        m_database->begin_transaction(); // Or Xapian would commit by itself, ahead of the token stream.
    });
}

PostingsWriter::~PostingsWriter() = default;

void PostingsWriter::add(DocumentNumber document, Tokens tokens)
{
    std::vector<WordId> words;
    for (const Token token : tokens) {
        if (token.word() >= m_counts.size())
            m_counts.resize(size_t(token.word()) * 2 + 1);
        if (m_counts[token.word()]++ == 0)
            words.push_back(token.word());
    }
    translated([&] {
        Xapian::Document entry;
        for (const WordId word : words)
            entry.add_term(termOf(word), std::exchange(m_counts[word], 0));
        if (m_database->add_document(entry) != unsigned(document) + 1)
            throw Stale("The index has lost step with the collection.");
    });
    m_uncommitted += words.size() + 1;
}

bool PostingsWriter::isFull() const
{
    // A commit copies most of the file, so the larger that is, the rarer it must be, as far as memory allows.
    return m_uncommitted > std::clamp<size_t>(size_t(m_size.documents) * 50, 1'500'000, 12'000'000);
}

void PostingsWriter::commit(IndexSize size)
{
    translated([&] {
        m_database->set_metadata("state", format + (' ' + std::to_string(size.words)));
        m_database->commit_transaction();
        m_database->begin_transaction();
    });
    saveFile(m_folder + "/length", QByteArray::number(lengthOf(m_folder)));
    m_size = size;
    m_uncommitted = 0;
}

} // namespace winnow
