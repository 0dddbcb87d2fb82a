#include "engine/intake/digest.h"

#include "engine/text/error.h"

#include <openssl/evp.h>

namespace winnow {

QByteArray digestOf(QByteArrayView bytes)
{
    static const EVP_MD* const sha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    QByteArray digest(32, Qt::Uninitialized);
    if (!EVP_Digest(bytes.data(), bytes.size(), reinterpret_cast<uchar*>(digest.data()), nullptr, sha256, nullptr))
        throw Error("OpenSSL cannot compute SHA-256.");
    return digest;
}

QByteArray digestOf(std::istream& stream, const std::stop_token& stop)
{
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    bool sound = EVP_DigestInit(context.get(), EVP_sha256()) != 0;
    for (QByteArray piece(1 << 20, Qt::Uninitialized); sound && stream;) {
        throwIfStopped(stop);
        stream.read(piece.data(), piece.size());
        sound = EVP_DigestUpdate(context.get(), piece.data(), size_t(stream.gcount())) != 0;
    }
    QByteArray digest(32, Qt::Uninitialized);
    if (!sound || !EVP_DigestFinal(context.get(), reinterpret_cast<uchar*>(digest.data()), nullptr))
        throw Error("OpenSSL cannot compute SHA-256.");
    return digest;
}

QByteArray digestOfAll(const QList<QByteArray>& values)
{
    QByteArray joined;
    for (const QByteArray& value : values)
        joined.append(QByteArray::number(value.size())).append(':').append(value);
    return digestOf(joined);
}

} // namespace winnow
