#pragma once

#include <QByteArray>
#include <QStringList>
#include <optional>

/// Office's encryption. Besides the passwords given, each function tries those that Office itself uses for files that
/// are only protected from changes.
namespace winnow {

/// The ZIP within an encrypted DOCX, XLSX or PPTX file, from its two streams; nothing if no password opens it.
std::optional<QByteArray> decryptOfficePackage(const QByteArray& info, QByteArrayView package,
                                               const QStringList& passwords);

/// The cipher of DOC, XLS and PPT files.
class OfficeRc4 {
public:
    /// `header` starts with its version. Nothing if no password fits it.
    static std::optional<OfficeRc4> open(QByteArrayView header, const QStringList& passwords);

    QByteArray decrypt(QByteArrayView bytes, qint64 block) const;
    QByteArray decryptBlocks(QByteArrayView bytes, qsizetype blockSize) const;

private:
    QByteArray m_secret;
    int m_keyBits = 0; ///< 0 for the older scheme, which uses MD5.
};

} // namespace winnow
