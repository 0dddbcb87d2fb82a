#include "engine/formats/binary.h"
#include "engine/formats/office_art.h"
#include "engine/formats/office_cipher.h"
#include "engine/formats/old_office.h"

#include <QMap>

namespace winnow {
namespace {

using namespace binary;

enum RecordType {
    SlideAtom = 1007,
    SlideEntry = 1011,
    ShowSettings = 1017,
    TextHeader = 3999,
    WideText = 4000,
    NarrowText = 4008,
    String = 4026,
    Hyperlink = 4055,
    Margins = 4057,
    SlideList = 4080,
    Edit = 4085,
    EmbeddedObject = 4113,
    TagData = 5003,
    Comment = 12000,
};

struct Record {
    bool isContainer = false;
    int instance = 0;
    int type = 0;
    QByteArrayView data;
};

Record recordAt(QByteArrayView bytes, qint64 at)
{
    // Some programs overstate the length of a container's last record.
    const QByteArrayView rest = from(bytes, at + 8);
    return {(u16(bytes, at) & 15) == 15, u16(bytes, at) >> 4, u16(bytes, at + 2),
            rest.first(std::min<qint64>(rest.size(), u32(bytes, at + 4)))};
}

QList<Record> childrenOf(QByteArrayView bytes)
{
    QList<Record> children;
    for (qint64 at = 0; at + 8 <= bytes.size(); at += 8 + children.last().data.size())
        children << recordAt(bytes, at);
    return children;
}

QString textOf(const Record& record)
{
    return record.type == NarrowText ? QString::fromLatin1(record.data) : utf16(record.data, 0, record.data.size() / 2);
}

QString childString(const Record& container, int instance)
{
    for (const Record& child : childrenOf(container.data))
        if (child.type == String && child.instance == instance)
            return textOf(child);
    return {};
}

/// A slide, a page of notes or a master.
struct SlideText {
    qint64 object = 0;
    qint64 id = 0;
    qint64 notesId = 0;
    bool isHidden = false;
    bool isMaster = false;
    bool atPrompt = false; ///< Whether the text that follows is such as "Click to edit".
    Prose prose;

    void read(const Record& record, Extract& extract, int depth = 0)
    {
        constexpr int otherText = 4;
        if (depth > nestingLimit)
            damaged();
        if (record.type == TextHeader) {
            atPrompt = isMaster && u32(record.data, 0) != otherText;
        } else if (record.type == WideText || record.type == NarrowText) {
            if (const QString text = textOf(record); !atPrompt && text != u"*") // That stands for a field.
                prose.addBlock(Prose(text));
        } else if (record.type == SlideAtom) {
            notesId = u32(record.data, 16);
        } else if (record.type == ShowSettings) {
            isHidden = u8(record.data, 10) & 4;
        } else if (record.type == Comment) {
            prose.addComment(childString(record, 0), Prose(childString(record, 1)));
        } else if (record.type == Hyperlink) {
            extract.links << childString(record, 1);
        } else if (record.type == Margins) {
            for (const int instance : {0, 1, 2})
                prose.addBlock(Prose(childString(record, instance)));
        } else if (record.isContainer || record.type == TagData) {
            for (const Record& child : childrenOf(record.data))
                if (child.type != SlideList || depth > 0)
                    read(child, extract, depth + 1);
        }
    }
};

/// The objects of a presentation as it was last saved, by their ids. Each save appends to the file.
struct Objects {
    QMap<qint64, QByteArrayView> places;
    qint64 documentId = 0;
    qint64 cipherId = 0;

    explicit Objects(const PptStreams& streams)
    {
        const QByteArray& stream = streams.document;
        for (qint64 at = u32(streams.currentUser, 16), saves = 0; at != 0; ++saves) {
            const Record edit = recordAt(stream, at);
            if (edit.type != Edit || saves > 100'000)
                damaged();
            if (saves == 0) {
                documentId = u32(edit.data, 16);
                cipherId = edit.data.size() >= 32 ? u32(edit.data, 28) : 0;
            }
            const QByteArrayView list = recordAt(stream, u32(edit.data, 12)).data;
            for (qint64 entry = 0; entry < list.size(); entry += 4 + 4 * (u32(list, entry) >> 20))
                for (qint64 i = 0; i < u32(list, entry) >> 20; ++i)
                    if (const qint64 id = (u32(list, entry) & 0xFFFFF) + i; !places.contains(id))
                        places[id] = from(stream, u32(list, entry + 4 + 4 * i));
            at = u32(edit.data, 8);
        }
        if (!places.contains(documentId))
            damaged();
    }
};

void readSlides(const QMap<qint64, QByteArray>& objects, qint64 documentId, Extract& extract)
{
    enum { Slides, Masters, Notes };
    const Record document = recordAt(objects[documentId], 0);
    QMap<int, QList<SlideText>> lists;
    for (const Record& list : childrenOf(document.data))
        for (const Record& record : list.type == SlideList ? childrenOf(list.data) : QList<Record>()) {
            QList<SlideText>& slides = lists[list.instance];
            if (record.type == SlideEntry)
                slides.push_back({u32(record.data, 0), u32(record.data, 12), 0, false, list.instance == Masters});
            else if (!slides.isEmpty())
                slides.last().read(record, extract);
        }
    for (QList<SlideText>& slides : lists)
        for (SlideText& slide : slides)
            extract.attempt([&] {
                const Record record = recordAt(objects[slide.object], 0);
                slide.read(record, extract);
                readOfficeArt(record.data, extract, slide.prose);
            });

    QMap<qint64, Prose> notes;
    for (SlideText& page : lists[Notes])
        notes[page.id].addBlock(std::move(page.prose));
    for (qsizetype number = 0; SlideText & slide : lists[Slides])
        extract.addSlide(++number, slide.isHidden, std::move(slide.prose), notes.take(slide.notesId));
    for (const Prose& page : std::as_const(notes))
        extract.prose.addBlock(page, LabelledRange::Note, "Speaker notes");

    SlideText common{.isMaster = true};
    common.read(document, extract);
    for (SlideText& master : lists[Masters])
        common.prose.addBlock(std::move(master.prose));
    QStringList paragraphs = common.prose.text().split("\n\n", Qt::SkipEmptyParts);
    paragraphs.removeDuplicates();
    extract.prose.addBlock(Prose(paragraphs.join("\n\n")), LabelledRange::Page, "Slide masters");
}

} // namespace

void readPpt(const PptStreams& streams, const QStringList& passwords, Extract& extract)
{
    extract.type = "ppt";
    std::optional<Objects> found;
    extract.attempt([&] { found.emplace(streams); });
    if (!found) { // Whatever text can be found is better than none.
        SlideText all;
        extract.attempt([&] { all.read({true, 0, 0, streams.document}, extract); });
        extract.prose = std::move(all.prose);
        return;
    }

    std::optional<OfficeRc4> cipher;
    if (found->cipherId && !(cipher = OfficeRc4::open(recordAt(found->places[found->cipherId], 0).data, passwords)))
        return extract.noteEncrypted(passwords);
    QMap<qint64, QByteArray> objects;
    for (const auto& [id, place] : found->places.asKeyValueRange())
        if (id != found->cipherId)
            extract.attempt([&, id = id, place = place] {
                const QByteArrayView header = slice(place, 0, 8);
                const qint64 size = 8 + u32(cipher ? cipher->decrypt(header, id) : header.toByteArray(), 4);
                const QByteArrayView bytes = slice(place, 0, size);
                objects[id] = cipher ? cipher->decrypt(bytes, id) : QByteArray::fromRawData(bytes.data(), size);
                if (const Record record = recordAt(objects[id], 0); record.type == EmbeddedObject)
                    extract.attachments.push_back(
                        {record.instance == 1 ? inflated(from(record.data, 4)) : record.data.toByteArray()});
            });
    readSlides(objects, found->documentId, extract);

    if (cipher && !streams.pictures.isEmpty())
        extract.note("encrypted", "The pictures of an encrypted PPT file are not read.");
    else
        readOfficeArt(streams.pictures, extract, extract.prose);
}

} // namespace winnow
