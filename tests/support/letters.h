#pragma once

#include "tests/support/matter.h"

namespace winnow::test {

inline const QString ann = "Ann Archer <ann.archer@acme.example>";
inline const QString bob = "Bob Baker <bob.baker@acme.example>";
inline const QString cy = "Cy Cole <cy.cole@acme.example>";
inline const QString lee = "Lee Lawson <llawson@firm.example>";
inline const QString opal = "Opal Ortiz <opal@rival.example>";

/// An email for a test.
struct Letter {
    QString from;
    QString to;
    QString subject;
    QString body;
    int minute = 0;   ///< After 09:00 UTC on 4 March 2024.
    QString headers;  ///< Any more, each ending its line.
    QString attached; ///< The text of its one attachment, if any.

    QDateTime time() const { return QDateTime(QDate(2024, 3, 4), QTime(9, 0), Qt::UTC).addSecs(60LL * minute); }

    /// As Outlook, in Chicago, quotes it.
    QString quoted() const
    {
        return QString("\n\n-----Original Message-----\nFrom: %1\nSent: %2\nTo: %3\nSubject: %4\n\n%5")
            .arg(from, time().addSecs(-6LL * 3600).toString("dddd, MMMM d, yyyy h:mm AP"), to, subject, body);
    }

    QByteArray bytes() const
    {
        const QString top = QString("From: %1\nTo: %2\nSubject: %3\nDate: %4\n%5MIME-Version: 1.0\n")
                                .arg(from, to, subject, time().toString(Qt::RFC2822Date), headers);
        return (attached.isEmpty()
                    ? top + '\n' + body + '\n'
                    : top + "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n" + body +
                          "\n--b\nContent-Disposition: attachment; filename=a.txt\n\n" + attached + "\n--b--\n")
            .toUtf8();
    }
};

/// A matter of letters, which its tests know by their places in the list.
class LetterMatter : public TestMatter {
public:
    explicit LetterMatter(const QList<Letter>& letters) { add(letters); }

    void add(const QList<Letter>& letters)
    {
        for (const Letter& letter : letters)
            write(QString("mail/%1.eml").arg(m_count++, 3, 10, QChar('0')), letter.bytes());
        import("mail");
        m_numbers.resize(m_count);
        const Matter matter(folder());
        matter.collection().read(0, matter.collection().size(), Collection::Text::Without, [&](const Document& one) {
            if (!one.parent)
                m_numbers[one.metadata.fileName.left(3).toInt()] = one.number;
        });
    }

    DocumentNumber number(int place) const { return m_numbers[place]; }
    QString id(int place) const { return ids({&m_numbers[place], 1})[0]; }

    /// The places of the letters among some documents.
    QList<int> places(std::span<const DocumentNumber> documents) const
    {
        QList<int> places;
        for (int place = 0; place < m_count; ++place)
            if (std::ranges::count(documents, m_numbers[place]) > 0)
                places << place;
        return places;
    }

    QList<int> hits(const QString& query) const
    {
        return places(findDocuments(state(), query, Order::Imported).documents);
    }

private:
    int m_count = 0;
    QList<DocumentNumber> m_numbers;
};

} // namespace winnow::test
