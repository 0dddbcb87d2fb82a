#include "engine/text/decode.h"

#include "engine/text/error.h"

#include <QHash>
#include <QStringConverter>
#include <algorithm>
#include <limits>
#include <memory>
#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

namespace winnow {
namespace {

using Converter = icu::LocalUConverterPointer;

/// Null for a name that says nothing: an unknown one, or ASCII and UTF-8, which mailers declare whatever they send.
Converter converterFor(QByteArrayView charset)
{
    // Mail that declares the first of a pair is often written in the second, its superset.
    static const QHash<QByteArray, QByteArray> supersets{
        {"ISO-8859-1", "windows-1252"}, {"ISO-8859-9", "windows-1254"},    {"TIS-620", "windows-874"},
        {"GB2312", "GB18030"},          {"GB_2312-80", "GB18030"},         {"GBK", "GB18030"},
        {"EUC-KR", "windows-949"},      {"KS_C_5601-1987", "windows-949"}, {"UHC", "windows-949"}};

    QByteArray name = charset.trimmed().toByteArray().toUpper();
    UErrorCode status = U_ZERO_ERROR;
    if (const char* standard = ucnv_getStandardName(name.constData(), "MIME", &status))
        name = supersets.value(name, standard);
    if (name.isEmpty() || name == "US-ASCII" || name == "UTF-8")
        return Converter();
    return Converter(ucnv_open(supersets.value(name, name).constData(), &status));
}

QString convert(QByteArrayView bytes, const Converter& converter)
{
    if (bytes.size() > std::numeric_limits<int32_t>::max() / 2)
        throw InputError("Text of more than 1 GB can be read only as UTF-8.");
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString text(bytes.data(), int32_t(bytes.size()), converter.getAlias(), status);
    if (U_FAILURE(status))
        throw Error(QString("The text could not be decoded: %1.").arg(u_errorName(status)));
    return QStringView(text.getBuffer(), text.length()).toString();
}

/// The detector guesses wildly from a few accents, so it is asked only about many, or about a word of another script.
Converter detect(QByteArrayView bytes)
{
    const auto isLetter = [](uchar c) { return c > 0xA0 || (c > 0x80 && c < 0x91 && c != 0x85); };
    const auto letters = std::ranges::count_if(bytes, isLetter);
    const auto unlike = [](uchar a, uchar b) { return a != b; };
    const auto word = std::ranges::search_n(bytes, 4, true, {}, isLetter);
    if (letters >= std::max<qsizetype>(12, bytes.size() / 50) ||
        std::ranges::adjacent_find(word, unlike) != word.end()) {
        const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
        uchardet_handle_data(detector.get(), bytes.data(), size_t(bytes.size()));
        uchardet_data_end(detector.get());
        if (Converter detected = converterFor(uchardet_get_charset(detector.get())); detected.isValid())
            return detected;
    }
    return converterFor("windows-1252");
}

QString decode(QByteArrayView bytes, QByteArrayView charset)
{
    if (const auto marked = QStringConverter::encodingForData(bytes))
        return QStringDecoder(*marked, QStringConverter::Flag::Stateless)(bytes);

    const Converter declared = charset.isEmpty() ? Converter() : converterFor(charset);
    if (!declared.isValid() && bytes.size() >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
        return convert(bytes, converterFor("UTF-16LE"));

    QString utf8 = QString::fromUtf8(bytes);
    const bool valid = bytes.isValidUtf8();
    if (declared.isValid()) {
        // A short Chinese or Korean name can pass for UTF-8's two-byte sequences, but hardly for its longer ones.
        const char16_t telling = ucnv_getMaxCharSize(declared.getAlias()) > 1 ? 0x800 : 0x80;
        const bool mislabelled =
            valid && !utf8.contains(QChar::Null) &&
            std::ranges::any_of(std::as_const(utf8), [&](QChar c) { return c.unicode() >= telling; });
        return mislabelled ? utf8 : convert(bytes, declared);
    }
    if (valid)
        return utf8;
    // UTF-8 that was cut short or slightly damaged is still UTF-8.
    const auto beyondAscii = std::ranges::count_if(std::as_const(utf8), [](QChar c) { return c.unicode() >= 0x80; });
    return utf8.count(QChar::ReplacementCharacter) * 3 <= beyondAscii ? utf8 : convert(bytes, detect(bytes));
}

} // namespace

QString decodeText(QByteArrayView bytes, QByteArrayView charset)
{
    QString text = decode(bytes, charset);
    text.remove(QChar::Null);
    if (!text.contains(u'\r'))
        return text;

    QChar* kept = text.data();
    bool afterReturn = false;
    for (const QChar c : std::as_const(text)) {
        if (c != u'\n' || !afterReturn)
            *kept++ = c == u'\r' ? u'\n' : c;
        afterReturn = c == u'\r';
    }
    text.truncate(kept - text.constData());
    return text;
}

} // namespace winnow
