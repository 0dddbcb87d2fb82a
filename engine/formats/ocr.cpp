#include "engine/formats/ocr.h"

#include "engine/formats/binary.h"
#include "engine/formats/heartbeat.h"
#include "engine/intake/digest.h"
#include "engine/text/package.h"
#include "engine/text/wording.h"

#include <QCache>
#include <QProcess>
#include <leptonica/allheaders.h>
#include <tesseract/baseapi.h>
#include <tesseract/resultiterator.h>

namespace winnow {
namespace {

const l_uint8* raw(QByteArrayView bytes)
{
    return reinterpret_cast<const l_uint8*>(bytes.data());
}

int formatOf(QByteArrayView bytes)
{
    int format = IFF_UNKNOWN;
    if (bytes.size() > 16)
        findFileFormatBuffer(raw(bytes), &format);
    return format;
}

/// A TIFF's pages are a chain, and each link holds the number of its tags, the tags, and the next link's place.
int pagesOfTiff(QByteArrayView bytes)
{
    const auto read = [&]<typename Number>(Number, qint64 at) -> qint64 {
        const auto value = binary::number<Number>(bytes, at);
        return bytes[0] == 'I' ? value : qbswap(value);
    };
    int count = 0;
    for (qint64 at = read(quint32(), 4); at != 0; at = read(quint32(), at + 2 + 12 * read(quint16(), at)))
        if (++count > 100'000)
            binary::damaged();
        else if (at + 2 > bytes.size() || at + 6 + 12 * read(quint16(), at) > bytes.size())
            break; // That page will say that it is damaged.
    return std::max(count, 1);
}

std::unique_ptr<tesseract::TessBaseAPI> startTesseract(const char* language)
{
    auto engine = std::make_unique<tesseract::TessBaseAPI>();
    if (engine->Init(nullptr, language) != 0)
        throw Error(QString("OCR cannot run, because Tesseract's “%1” data is not installed.").arg(language));
    engine->SetVariable("debug_file", qPrintable(QProcess::nullDevice()));
    engine->SetPageSegMode(tesseract::PSM_AUTO);
    return engine;
}

struct Attempt {
    QString text;
    int sure = 0; ///< Characters in lines that Tesseract is fairly sure of, and in the others.
    int unsure = 0;
};

Attempt readUpright(Pix* picture)
{
    static const auto engine = startTesseract("eng");
    engine->SetImage(picture);
    Attempt attempt;
    if (engine->Recognize(nullptr) != 0)
        throw Error("OCR failed on one of its pages or pictures.");
    const std::unique_ptr<tesseract::ResultIterator> line(engine->GetIterator());
    for (bool more = line != nullptr; more; more = line->Next(tesseract::RIL_TEXTLINE)) {
        const std::unique_ptr<char[]> utf8(line->GetUTF8Text(tesseract::RIL_TEXTLINE));
        const QString text = QString::fromUtf8(utf8.get()).trimmed();
        const float confidence = line->Confidence(tesseract::RIL_TEXTLINE);
        (confidence >= 55 ? attempt.sure : attempt.unsure) += int(text.size());
        if (!text.isEmpty())
            attempt.text += (line->IsAtBeginningOf(tesseract::RIL_PARA) ? "\n\n" : "\n") + text;
    }
    engine->Clear();
    return attempt;
}

/// How many quarter turns clockwise would put the text upright.
int turnsToUpright(Pix* picture)
{
    static const auto engine = startTesseract("osd");
    engine->SetImage(picture);
    int degrees = 0;
    const bool found = engine->DetectOrientationScript(&degrees, nullptr, nullptr, nullptr);
    engine->Clear();
    return found ? (4 - degrees / 90) % 4 : 0;
}

} // namespace

Bitmap heldBitmap(Pix* pix)
{
    if (!pix)
        throw InputError("A page or picture is damaged, or stored in a way that Winnow cannot decode.");
    return {pix, [](Pix* held) { pixDestroy(&held); }};
}

bool ImagePages::recognises(QByteArrayView bytes)
{
    // Text can start with "BM" too, but not with the zeros that follow it.
    const int format = formatOf(bytes);
    return L_FORMAT_IS_TIFF(format) || format == IFF_PNG || format == IFF_JFIF_JPEG || format == IFF_GIF ||
           format == IFF_WEBP || format == IFF_JP2 || (format == IFF_BMP && binary::u16(bytes, 16) == 0);
}

ImagePages::ImagePages(QByteArray bytes) : m_bytes(std::move(bytes)), m_isTiff(L_FORMAT_IS_TIFF(formatOf(m_bytes)))
{
    setMsgSeverity(L_SEVERITY_NONE);
    if (m_isTiff)
        m_count = pagesOfTiff(m_bytes);
}

Bitmap ImagePages::page(int index) const
{
    const auto size = size_t(m_bytes.size());
    int width = 0;
    int height = 0;
    if (int depth = 0, samples = 0; m_isTiff)
        readHeaderMemTiff(raw(m_bytes), size, index, &width, &height, &depth, &samples, nullptr, nullptr, nullptr);
    else if (const int format = formatOf(m_bytes); format != IFF_GIF && format != IFF_BMP) // It would decode those.
        pixReadHeaderMem(raw(m_bytes), size, nullptr, &width, &height, nullptr, nullptr, nullptr);
    if (qint64(width) * height > pixelLimit)
        throw TooLargeToRead(QString("A page or picture has more than %1 pixels.").arg(grouped(pixelLimit)));

    Bitmap picture = heldBitmap(m_isTiff ? pixReadMemTiff(raw(m_bytes), size, index) : pixReadMem(raw(m_bytes), size));
    picture = heldBitmap(pixRemoveAlpha(picture.get()));
    // A fax has fewer rows to the inch than columns.
    const float stretch = float(pixGetXRes(picture.get())) / float(std::max(1, pixGetYRes(picture.get())));
    return stretch > 1.5F && stretch < 2.5F ? heldBitmap(pixScale(picture.get(), 1, stretch)) : picture;
}

Recognised recognise(const Bitmap& picture)
{
    const int width = pixGetWidth(picture.get());
    const int height = pixGetHeight(picture.get());
    if (std::max(width, height) < 64 || std::min(width, height) < 12)
        return {}; // An icon or a rule.
    Bitmap grey = heldBitmap(pixConvertTo8(picture.get(), false));
    pixSetPadBits(grey.get(), 0);

    // The same logo comes in every message and on every page.
    static QCache<QByteArray, Recognised> known(1000);
    const QByteArray key = digestOf(
        {reinterpret_cast<const char*>(pixGetData(grey.get())), qsizetype(pixGetWpl(grey.get())) * 4 * height});
    if (const Recognised* before = known.object(key))
        return *before;

    // Letters as small as a screen's are read far better at twice the size.
    const int longest = std::max(width, height);
    if (const float scale = longest <= 1200 ? 2 : longest > 10'000 ? 10'000 / float(longest) : 1; scale != 1)
        grey = heldBitmap(pixScale(grey.get(), scale, scale));
    if (const int resolution = pixGetXRes(grey.get()); resolution < 150 || resolution > 1200)
        pixSetResolution(grey.get(), 0, 0); // Tesseract then goes by the size of the letters.

    Attempt best = readUpright(grey.get());
    const auto isDoubtful = [&] { return best.unsure > std::max(best.sure, 40); };
    if (const int turns = isDoubtful() ? turnsToUpright(grey.get()) : 0)
        if (const Attempt turned = readUpright(heldBitmap(pixRotateOrth(grey.get(), turns)).get());
            turned.sure > best.sure)
            best = turned;
    stillReading();
    const Recognised result{best.sure > 0 || isDoubtful() ? best.text.trimmed() : QString(), isDoubtful()};
    known.insert(key, new Recognised(result));
    return result;
}

void noteDoubtfulPage(int number, Extract& extract)
{
    extract.note(
        "no-text",
        QString("OCR could not make out much of page %1. It may be faint, handwritten or not in English.").arg(number));
}

void readImage(const QByteArray& bytes, Extract& extract)
{
    extract.type = "image";
    const ImagePages pages(bytes);
    for (int index = 0; index < pages.count(); ++index)
        extract.attemptAlone(QString("Page %1").arg(index + 1), [&] {
            const Recognised page = recognise(pages.page(index));
            extract.prose.addBlock(Prose(page.text), LabelledRange::Page,
                                   QString("Page %1, read by OCR").arg(index + 1));
            if (page.isDoubtful)
                noteDoubtfulPage(index + 1, extract);
        });
}

} // namespace winnow
