#include "engine/formats/entry_names.h"

#include "engine/text/decode.h"

namespace winnow {
namespace {

/// The encoding of names in Latin letters with a few accents; none if they seem to be in another script.
QByteArray latinCharsetOf(const QByteArray& names)
{
    int letters = 0, accented = 0, dos = 0, run = 0;
    for (const uchar c : names) {
        run = c < 0x80 ? 0 : run + 1;
        if (run > 2)
            return {};
        letters += c < 0x80 && QChar::isLetter(c) ? 1 : 0;
        accented += c >= 0x80 ? 1 : 0;
        dos += (c >= 0x80 && c <= 0xA5) || c == 0xE1 ? 1 : 0; // Where DOS, and so ZIP, has its letters.
    }
    return accented * 3 > letters ? "" : dos * 2 >= accented ? "ibm850" : "windows-1252";
}

} // namespace

QStringList decodeEntryNames(const QByteArrayList& names)
{
    QByteArray legacy;
    for (const QByteArray& name : names)
        if (!name.isValidUtf8())
            legacy += QByteArray(name).replace('\n', ' ').replace('\r', ' ') + '\n';
    // A name is too short for decodeText() to take the risk of guessing, but here any other choice is surely wrong.
    const QStringList decoded =
        decodeText(legacy.repeated(1 + 200 / (legacy.size() + 1)), latinCharsetOf(legacy)).split('\n');

    QStringList texts;
    for (qsizetype next = 0; const QByteArray& name : names)
        texts << (name.isValidUtf8() ? QString::fromUtf8(name) : decoded.value(next++));
    return texts;
}

} // namespace winnow
