#include "engine/formats/binary.h"
#include "engine/formats/doc_text.h"
#include "engine/formats/office_art.h"
#include "engine/formats/office_cipher.h"
#include "engine/formats/old_office.h"

#include <QMap>
#include <array>

namespace winnow {
namespace {

using namespace binary;

/// Turns a stretch of a document's characters, with the codes among them, into prose.
class StoryReader {
public:
    StoryReader(const DocText& text, Extract& extract) : m_text(text), m_extract(extract) {}

    QMap<qint64, Prose> comments; ///< By where they are anchored: those that no story has come to yet.

    Prose read(qint64 start, qint64 end)
    {
        Prose prose;
        m_fields.clear();
        end = std::min<qint64>(end, m_text.characters.size());
        auto run = std::ranges::upper_bound(m_text.runs, start, {}, &DocText::MarkedRun::end);
        for (qint64 at = start; at < end;) {
            while (run != m_text.runs.end() && run->end <= at)
                ++run;
            const bool marked = run != m_text.runs.end() && run->start <= at;
            const qint64 stop = run == m_text.runs.end() ? end : std::min<qint64>(end, marked ? run->end : run->start);
            const RunMarks marks = marked ? run->marks : RunMarks();
            const QStringView rest = QStringView(m_text.characters).sliced(at, stop - at);
            const qsizetype plain = std::ranges::find_if(rest, [](QChar c) { return c < u' '; }) - rest.begin();
            if (plain == 0)
                readCode(at, marks, prose);
            else
                add(rest.first(plain), marks, prose);
            at += std::max<qsizetype>(plain, 1);
        }
        return prose;
    }

private:
    struct Field {
        QString instruction;
        bool isAtResult = false;
    };

    void add(QStringView text, const RunMarks& marks, Prose& prose)
    {
        if (m_fields.isEmpty() || m_fields.last().isAtResult)
            prose.add(text, marks);
        else
            m_fields.last().instruction += text;
    }

    void readCode(qint64 at, const RunMarks& marks, Prose& prose)
    {
        enum {
            Comment = 5,
            Cell = 7,
            Page = 12,
            Paragraph,
            Column,
            FieldStart = 19,
            FieldResult,
            FieldEnd,
            Hyphen = 30
        };
        switch (const char16_t code = m_text.characters[at].unicode()) {
        case Comment:
            return prose.setAside(comments.take(at));
        case Cell: // A row ends with one more.
            return at > 0 && m_text.characters[at - 1].unicode() == Cell ? prose.endRow() : prose.endCell();
        case Paragraph:
            // A field that is never closed must not swallow the rest.
            if (!m_fields.isEmpty() && !m_fields.last().isAtResult)
                prose.add(m_fields.takeLast().instruction, marks);
            [[fallthrough]];
        case Page:
        case Column:
            return prose.endParagraph();
        case FieldStart:
            return m_fields.push_back({});
        case FieldResult:
        case FieldEnd:
            if (m_fields.isEmpty())
                return;
            m_fields.last().isAtResult = true;
            if (code == FieldEnd)
                m_extract.addField(m_fields.takeLast().instruction);
            return;
        case Hyphen:
            return add(u"-", marks, prose);
        case u'\t':
        case u'\v':
            return add(code == u'\t' ? u"\t" : u"\n", marks, prose);
        }
    }

    const DocText& m_text;
    Extract& m_extract;
    QList<Field> m_fields;
};

void readComments(QByteArrayView document, QByteArrayView table, qint64 story, StoryReader& reader)
{
    constexpr int markSize = 30;
    QStringList authors;
    const QByteArrayView names = docTable(document, table, DocTable::Commenters);
    for (qint64 at = 0; at + 2 <= names.size(); at += 2 + authors.last().size() * 2)
        authors << utf16(names, at + 2, u16(names, at));

    const QByteArrayView marks = docTable(document, table, DocTable::CommentMarks);
    const QByteArrayView texts = docTable(document, table, DocTable::CommentTexts);
    const qint64 count = (marks.size() - 4) / (4 + markSize);
    for (qint64 i = 0; i < count; ++i) {
        const Prose words = reader.read(story + u32(texts, 4 * i), story + u32(texts, 4 * i + 4));
        reader.comments[u32(marks, 4 * i)].addComment(authors.value(u16(marks, 4 * (count + 1) + markSize * i + 20)),
                                                      words);
    }
}

/// False if no password opens the file.
bool decrypt(DocStreams& streams, QByteArray& table, const QStringList& passwords)
{
    constexpr int plainStart = 68;
    const auto cipher = OfficeRc4::open(table, passwords);
    if (!cipher)
        return false;
    streams.document = streams.document.left(plainStart) + cipher->decryptBlocks(streams.document, 512).mid(plainStart);
    streams.data = cipher->decryptBlocks(streams.data, 512);
    table = cipher->decryptBlocks(table, 512);
    return true;
}

} // namespace

void readDoc(DocStreams streams, const QStringList& passwords, Extract& extract)
{
    enum { Encrypted = 0x100, SecondTable = 0x200, Obfuscated = 0x8000 };
    enum { Body, Footnotes, Margins, Macros, Comments, Endnotes, Boxes, MarginBoxes, StoryCount };
    extract.type = "doc";
    const int flags = u16(streams.document, 0x0A);
    const bool early = u16(streams.document, 2) < 106;
    QByteArray table = flags & SecondTable ? streams.table1 : streams.table0;
    if (flags & Encrypted && (early || flags & Obfuscated || !decrypt(streams, table, passwords)))
        return extract.noteEncrypted(passwords);

    const QByteArray& document = streams.document;
    DocText text;
    extract.attempt([&] { early ? readEarlyDocText(document, text) : readDocText(document, table, text); });
    StoryReader reader(text, extract);
    if (early) { // Its stories are counted in bytes, which are not always characters.
        extract.prose = reader.read(0, text.characters.size());
        return;
    }

    std::array<qint64, StoryCount + 1> starts{};
    for (size_t story = 0; story < StoryCount; ++story)
        starts[story + 1] = starts[story] + u32(document, 0x4C + 4 * qint64(story));
    starts[StoryCount] = std::max<qint64>(starts[StoryCount], text.characters.size());
    const auto story = [&](size_t which) { return reader.read(starts[which], starts[which + 1]); };
    extract.attempt([&] { readComments(document, table, starts[Comments], reader); });
    if (reader.comments.isEmpty())
        reader.comments[-1].addComment({}, story(Comments));

    Prose& prose = extract.prose;
    prose = story(Body);
    Prose boxes = story(Boxes);
    Prose margins = story(Margins);
    margins.addBlock(story(MarginBoxes));
    extract.attempt([&] { readOfficeArt(docTable(document, table, DocTable::Drawings), extract, boxes); });
    readOfficeArt(document, extract, boxes);
    readOfficeArt(streams.data, extract, boxes);
    prose.addBlock(std::move(boxes), LabelledRange::Page, "Text boxes");
    prose.addBlock(story(Footnotes), LabelledRange::Page, "Footnotes");
    prose.addBlock(story(Endnotes), LabelledRange::Page, "Endnotes");
    prose.addBlock(std::move(margins), LabelledRange::Page, "Headers and footers");
    for (const Prose& comment : std::as_const(reader.comments))
        prose.addBlock(comment);
}

} // namespace winnow
