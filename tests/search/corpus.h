#pragma once

#include "engine/search/parser.h"
#include "engine/search/search.h"
#include "tests/support/scratch.h"

namespace winnow::test {

/// The text fields, with keep:, which selects the document numbers that it lists, and unready:, which cannot select.
inline QList<SearchField> fields()
{
    const auto keep = [](const QString& value) -> Selection {
        if (value == "bad")
            throw InputError("That is no number.");
        return [value] {
            DocumentSet documents(1000);
            for (const QString& number : value.split(' '))
                documents.setBit(number.toInt());
            return documents;
        };
    };
    const auto unready = [](const QString&) { return []() -> DocumentSet { throw InputError("No scores yet."); }; };
    return textFields() << SearchField{"keep", {}, {}, {}, keep} << SearchField{"unready", {}, {}, {}, unready, true};
}

/// A real index in a scratch folder.
class Corpus {
public:
    explicit Corpus(std::vector<Document> documents) : m_documents(std::move(documents))
    {
        {
            IndexWriter writer(m_scratch.path());
            for (Document& document : m_documents) {
                document.number = writer.size();
                writer.add(document);
            }
            writer.commit();
        }
        m_index = std::make_shared<const Index>(m_scratch.path());
    }

    explicit Corpus(const QString& body) : Corpus(std::vector{Document{.text = body}}) {}

    const Document& operator[](DocumentNumber number) const { return m_documents[size_t(number)]; }
    DocumentSet all() const { return DocumentSet(m_index->size(), true); }

    Matcher matcher(const QStringList& texts, const std::stop_token& stop = {}) const
    {
        std::vector<Query> queries;
        for (const QString& text : texts)
            queries.push_back(parseQuery(text, fields()));
        return {m_index, std::move(queries), stop};
    }

private:
    Scratch m_scratch;
    std::vector<Document> m_documents;
    std::shared_ptr<const Index> m_index;
};

/// `count` copies of `text`, joined by `separator`.
inline QString series(const QString& text, const QString& separator, int count)
{
    return QStringList(count, text).join(separator);
}

} // namespace winnow::test
