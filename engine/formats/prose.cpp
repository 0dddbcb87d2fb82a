#include "engine/formats/prose.h"

#include "engine/text/package.h"
#include "engine/text/wording.h"

#include <algorithm>
#include <utility>

namespace winnow {
namespace {

QString byAuthor(const QString& change, const QString& author)
{
    return author.isEmpty() ? change : change + " by " + author;
}

/// Says where in its paragraph something stood, by the words before it.
QString placeAfter(QStringView text)
{
    const QStringView end = text.right(60);
    const QStringList words = end.mid(end.lastIndexOf(u'\n') + 1).toString().simplified().split(u' ');
    const QString last = words.mid(std::max<qsizetype>(0, words.size() - 3)).join(u' ');
    return last.isEmpty() ? QString() : ", after “" + last + "”";
}

} // namespace

Prose::Prose() = default;

Prose::Prose(QStringView text)
{
    add(text);
}

void Prose::add(QStringView text)
{
    const qsizetype start = m_text.size();
    const bool fits = start + text.size() <= limit;
    text = text.left(std::max<qsizetype>(0, limit - start));
    m_text += text;
    QChar* kept = m_text.data() + start;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar c = text[i];
        if (c >= u' ' || c == u'\t')
            *kept++ = c;
        else if (c != u'\n' || i == 0 || text[i - 1] != u'\r')
            *kept++ = c >= u'\n' && c <= u'\r' ? u'\n' : u' ';
    }
    m_text.truncate(kept - m_text.constData());
    if (!fits)
        throw TooLargeToRead(QString("Only its first %1 characters are read.").arg(grouped(limit)));
}

void Prose::add(QStringView text, const RunMarks& marks)
{
    const qsizetype start = size();
    if (!marks.deleted && !marks.hidden) {
        add(text);
        if (marks.inserted)
            label(start, LabelledRange::Inserted, byAuthor("Inserted", marks.author));
        return;
    }
    const auto kind = marks.deleted ? LabelledRange::Deleted : LabelledRange::Hidden;
    const QString name = (marks.deleted ? byAuthor("Deleted", marks.author) : "Hidden text") + placeAfter(m_text);
    if (m_asides.empty() || m_asides.back().anchor != start || m_asides.back().label != name)
        m_asides.push_back({{}, start, kind, name});
    m_asides.back().prose.add(text);
}

void Prose::addBlock(Prose block)
{
    block.finish();
    if (block.m_text.isEmpty())
        return;
    endParagraph();
    const int start = int(size());
    const qsizetype indent =
        std::ranges::find_if(block.m_text, [](QChar c) { return !c.isSpace(); }) - block.m_text.begin();
    add(QStringView(block.m_text).sliced(indent));
    for (LabelledRange& range : block.m_ranges) {
        range.start += start - int(indent);
        m_ranges << range;
    }
    endParagraph();
}

void Prose::addBlock(Prose block, LabelledRange::Kind kind, const QString& label)
{
    block.finish();
    // In front, so that it stays outside an inner range of the same extent.
    const QList<LabelledRange> inner = std::exchange(block.m_ranges, {});
    block.label(0, kind, label);
    block.m_ranges += inner;
    addBlock(std::move(block));
}

void Prose::addComment(const QString& author, const Prose& comment, const QString& label)
{
    Prose words = comment;
    words.finish();
    if (words.size() > 0)
        addBlock(Prose((author.isEmpty() ? QString() : author + ": ") + words.text().trimmed()), LabelledRange::Comment,
                 label);
}

void Prose::setAside(Prose block)
{
    block.finish();
    m_asides.push_back({std::move(block)});
}

void Prose::chopTrailing(QStringView characters)
{
    while (!m_text.isEmpty() && characters.contains(m_text.back()))
        m_text.chop(1);
}

void Prose::breakLines(int count)
{
    chopTrailing(u" ");
    while (!m_text.isEmpty() && !m_text.endsWith(QStringView(u"\n\n").first(count)))
        m_text += u'\n';
    for (Aside& aside : std::exchange(m_asides, {})) {
        if (aside.anchor < 0)
            addBlock(std::move(aside.prose));
        else
            addBlock(std::move(aside.prose), aside.kind, aside.label);
    }
}

void Prose::endCell()
{
    if (!m_asides.empty())
        endLine();
    // The end of the row before must stay, which is one line end where a paragraph's is two.
    if (m_text.endsWith(u"\n\n"))
        m_text.chop(2);
    add(u"\t");
}

void Prose::endRow()
{
    chopTrailing(u"\t ");
    endLine();
}

void Prose::label(qsizetype start, LabelledRange::Kind kind, const QString& label)
{
    const QStringView words = QStringView(m_text).mid(start).trimmed();
    if (words.isEmpty())
        return;
    const int begin = int(words.data() - m_text.constData());
    if (kind == LabelledRange::Inserted && !m_ranges.isEmpty()) {
        LabelledRange& last = m_ranges.last();
        const int end = last.start + last.length;
        if (last.label == label && end <= begin && QStringView(m_text).sliced(end, begin - end).trimmed().isEmpty()) {
            last.length = begin + int(words.size()) - last.start;
            return;
        }
    }
    m_ranges.push_back({kind, begin, int(words.size()), label});
}

void Prose::finish()
{
    if (!m_asides.empty())
        endParagraph();
    while (!m_text.isEmpty() && m_text.back().isSpace())
        m_text.chop(1);
    std::ranges::stable_sort(m_ranges, {}, [](const LabelledRange& one) { return std::pair(one.start, -one.length); });
}

} // namespace winnow
