#pragma once

#include <QByteArrayView>
#include <QList>
#include <QString>

namespace winnow {

/// A record of an XLS file, with the records that continue it.
struct BiffRecord {
    qint64 offset = 0; ///< In the stream.
    int type = 0;
    QByteArrayView data;
    QList<QByteArrayView> continued;
};

/// Reads the record at `at`, and moves past it.
BiffRecord takeBiffRecord(QByteArrayView stream, qint64& at);

/// Reads a record's strings, which may run on into the records that continue it.
class BiffStrings {
public:
    /// `codePage` is 0 from Excel 97 on, when strings are Unicode.
    BiffStrings(const BiffRecord& record, qint64 at, int codePage);

    bool atEnd() const { return m_at >= m_piece.size() && m_next == m_record.continued.size(); }
    /// A string that starts with its length, in one byte or two.
    QString take(int lengthSize);
    QString takeCharacters(qint64 count);

private:
    qint64 takeNumber(int size);
    void skip(qint64 count);
    void nextPiece();

    const BiffRecord& m_record;
    QByteArrayView m_piece;
    qint64 m_at;
    qsizetype m_next = 0;
    int m_codePage;
};

/// If the stream is encrypted, decrypts it in place. False if none of the passwords opens it.
bool decryptBiff(QByteArray& stream, const QStringList& passwords);

} // namespace winnow
