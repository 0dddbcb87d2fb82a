#include "engine/formats/office_cipher.h"

#include "engine/formats/binary.h"
#include "engine/text/package.h"

#include <QCryptographicHash>
#include <array>
#include <memory>
#include <numeric>
#include <openssl/evp.h>

namespace winnow {
namespace {

using namespace binary;
using Hash = QCryptographicHash;

QList<QByteArray> candidates(const QStringList& passwords)
{
    QList<QByteArray> all;
    for (const QString& password : passwords + QStringList{"VelvetSweatshop", "/01Hannes Ruescher/01"}) {
        all << QByteArray(password.size() * 2, Qt::Uninitialized);
        qToLittleEndian<quint16>(password.utf16(), password.size(), all.last().data());
    }
    return all;
}

QByteArray counter(qint64 number)
{
    const quint32 stored = qToLittleEndian(quint32(number));
    return {reinterpret_cast<const char*>(&stored), sizeof stored};
}

QByteArray stretched(const QByteArray& salted, qint64 rounds, Hash::Algorithm algorithm)
{
    if (rounds > 10'000'000) // The format's own limit.
        damaged();
    QByteArray hash = Hash::hash(salted, algorithm);
    for (qint64 i = 0; i < rounds; ++i)
        hash = Hash::hash(counter(i) + hash, algorithm);
    return hash;
}

/// Chained if there is a `start` vector.
QByteArray decryptAes(QByteArrayView bytes, const QByteArray& key, const QByteArray& start = {})
{
    const QByteArray name = "AES-" + QByteArray::number(key.size() * 8) + (start.isEmpty() ? "-ECB" : "-CBC");
    const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> cipher(EVP_CIPHER_CTX_new(),
                                                                                 EVP_CIPHER_CTX_free);
    const auto raw = [](QByteArrayView view) { return reinterpret_cast<const uchar*>(view.data()); };
    const QByteArray vector = start.leftJustified(16, 0x36, true);
    QByteArray plain(bytes.size() & ~15, Qt::Uninitialized);
    int size = 0;
    if (!EVP_DecryptInit(cipher.get(), EVP_get_cipherbyname(name), raw(key), raw(vector)) ||
        !EVP_CIPHER_CTX_set_padding(cipher.get(), 0) ||
        !EVP_DecryptUpdate(cipher.get(), reinterpret_cast<uchar*>(plain.data()), &size, raw(bytes), int(plain.size())))
        damaged();
    return plain;
}

/// How Office 2007 and the later binary files describe their keys.
struct Verifier {
    explicit Verifier(QByteArrayView header)
        : keyBits(int(u32(header, 28) & 0xFFFF)), salt(slice(header, 16 + u32(header, 8), 16).toByteArray()),
          value(slice(header, 32 + u32(header, 8), 16).toByteArray()),
          hash(from(header, 52 + u32(header, 8)).toByteArray().left(32))
    {
    }

    int keyBits;
    QByteArray salt, value, hash;
};

std::optional<QByteArray> decryptStandard(const Verifier& verifier, QByteArrayView package, const QByteArray& password)
{
    const QByteArray hash =
        Hash::hash(stretched(verifier.salt + password, 50'000, Hash::Sha1) + counter(0), Hash::Sha1);
    QByteArray key;
    for (const char pad : {'\x36', '\x5C'}) {
        QByteArray block = hash.leftJustified(64, 0);
        std::ranges::for_each(block, [pad](char& c) { c ^= pad; });
        key += Hash::hash(block, Hash::Sha1);
    }
    key.truncate(verifier.keyBits / 8);
    if (!decryptAes(verifier.hash, key).startsWith(Hash::hash(decryptAes(verifier.value, key), Hash::Sha1)))
        return std::nullopt;
    return decryptAes(package, key);
}

std::optional<QByteArray> decryptAgile(const QByteArray& description, QByteArrayView package,
                                       const QByteArray& password)
{
    QHash<QString, QString> ofData, ofKey;
    for (QXmlStreamReader xml(description); !xml.atEnd();)
        if (xml.readNext() == QXmlStreamReader::StartElement)
            for (const QXmlStreamAttributes all = xml.attributes(); const QXmlStreamAttribute& one : all)
                if (xml.name() == u"keyData" || xml.namespaceUri().endsWith(u"/password"))
                    (xml.name() == u"keyData" ? ofData : ofKey)[one.name().toString()] = one.value().toString();
    static const QHash<QString, Hash::Algorithm> algorithms{
        {"MD5", Hash::Md5}, {"SHA256", Hash::Sha256}, {"SHA384", Hash::Sha384}, {"SHA512", Hash::Sha512}};
    const auto decoded = [](const QString& text) { return QByteArray::fromBase64(text.toLatin1()); };
    if (ofKey["cipherAlgorithm"] != u"AES" || ofData["cipherAlgorithm"] != u"AES")
        return std::nullopt;

    const Hash::Algorithm algorithm = algorithms.value(ofKey["hashAlgorithm"], Hash::Sha1);
    const QByteArray salt = decoded(ofKey["saltValue"]);
    const QByteArray hash = stretched(salt + password, ofKey["spinCount"].toInt(), algorithm);
    const auto open = [&](const char* name, const char* block) {
        const QByteArray key = Hash::hash(hash + QByteArray::fromHex(block), algorithm);
        return decryptAes(decoded(ofKey[name]), key.leftJustified(ofKey["keyBits"].toUShort() / 8, 0x36, true), salt);
    };
    const QByteArray value = open("encryptedVerifierHashInput", "fea7d2763b4b9e79").left(salt.size());
    if (!open("encryptedVerifierHashValue", "d7aa0f6d3061344e").startsWith(Hash::hash(value, algorithm)))
        return std::nullopt;

    constexpr qsizetype segment = 4096;
    const QByteArray key = open("encryptedKeyValue", "146e0be7abacd0d6").left(ofData["keyBits"].toUShort() / 8);
    QByteArray plain;
    for (qsizetype at = 0; at < package.size(); at += segment)
        plain += decryptAes(package.sliced(at, std::min(segment, package.size() - at)), key,
                            Hash::hash(decoded(ofData["saltValue"]) + counter(at / segment),
                                       algorithms.value(ofData["hashAlgorithm"], Hash::Sha1)));
    return plain;
}

} // namespace

std::optional<QByteArray> decryptOfficePackage(const QByteArray& info, QByteArrayView package,
                                               const QStringList& passwords)
{
    const int scheme = u16(info, 2);
    for (const QByteArray& password : scheme == 2 || scheme == 4 ? candidates(passwords) : QList<QByteArray>())
        if (const auto plain = scheme == 4 ? decryptAgile(info.mid(8), from(package, 8), password)
                                           : decryptStandard(Verifier(info), from(package, 8), password))
            return plain->left(u32(package, 0));
    return std::nullopt;
}

std::optional<OfficeRc4> OfficeRc4::open(QByteArrayView header, const QStringList& passwords)
{
    for (const QByteArray& password : candidates(passwords)) {
        OfficeRc4 cipher;
        QByteArray check;
        if (u16(header, 2) == 1) {
            const QByteArray salted = Hash::hash(password, Hash::Md5).left(5).append(slice(header, 4, 16));
            cipher.m_secret = Hash::hash(salted.repeated(16), Hash::Md5).left(5);
            check = slice(header, 20, 32).toByteArray();
        } else {
            const Verifier verifier(header);
            cipher.m_secret = Hash::hash(verifier.salt + password, Hash::Sha1);
            cipher.m_keyBits = std::max(verifier.keyBits, 40);
            check = verifier.value + verifier.hash;
        }
        check = cipher.decrypt(check, 0);
        if (check.mid(16).startsWith(Hash::hash(check.left(16), cipher.m_keyBits ? Hash::Sha1 : Hash::Md5)))
            return cipher;
    }
    return std::nullopt;
}

QByteArray OfficeRc4::decrypt(QByteArrayView bytes, qint64 block) const
{
    QByteArray key = Hash::hash(m_secret + counter(block), m_keyBits ? Hash::Sha1 : Hash::Md5);
    if (m_keyBits)
        key = key.left(m_keyBits / 8).leftJustified(m_keyBits == 40 ? 16 : 0, 0);

    // OpenSSL 3 has RC4 only in a provider that many systems leave out.
    std::array<uchar, 256> state{};
    std::iota(state.begin(), state.end(), 0);
    for (int i = 0, j = 0; i < 256; ++i)
        std::swap(state[i], state[j = (j + state[i] + uchar(key[i % key.size()])) & 255]);
    QByteArray plain = bytes.toByteArray();
    for (uchar i = 0, j = 0; char& c : plain) {
        j += state[++i];
        std::swap(state[i], state[j]);
        c = char(c ^ state[uchar(state[i] + state[j])]);
    }
    return plain;
}

QByteArray OfficeRc4::decryptBlocks(QByteArrayView bytes, qsizetype blockSize) const
{
    QByteArray plain;
    for (qsizetype at = 0; at < bytes.size(); at += blockSize)
        plain += decrypt(bytes.sliced(at, std::min(blockSize, bytes.size() - at)), at / blockSize);
    return plain;
}

} // namespace winnow
