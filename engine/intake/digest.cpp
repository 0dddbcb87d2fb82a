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

QByteArray digestOfAll(const QList<QByteArray>& values)
{
    QByteArray joined;
    for (const QByteArray& value : values)
        joined.append(QByteArray::number(value.size())).append(':').append(value);
    return digestOf(joined);
}

} // namespace winnow
