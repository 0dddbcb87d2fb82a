#include "engine/people/quoted_headers.h"

#include <algorithm>

namespace winnow {
namespace {

/// Whether an unmarked line is only the tail of a marked one, which a mail program has wrapped.
bool isWrappedTail(BodyLines lines, size_t at)
{
    const auto isMarked = [&](size_t line) { return line < lines.size() && lines[line].depth > 0; };
    return at > 0 && isMarked(at - 1) && isMarked(at + 1) && lines[at - 1].whole.size() > 55 &&
           lines[at].text.size() < 25 && !lines[at - 1].text.endsWith(u'?');
}

bool namesAnything(const QuotedFields& fields)
{
    return !(fields.from.isEmpty() && fields.to.isEmpty() && fields.subject.isEmpty() && fields.sent.isEmpty());
}

int monthNamed(QStringView word)
{
    constexpr QStringView months = u"janfebmaraprmayjunjulaugsepoctnovdec";
    const qsizetype place = word.size() < 3 ? -1 : months.indexOf(word.first(3), 0, Qt::CaseInsensitive);
    return place >= 0 && place % 3 == 0 ? int(place / 3 + 1) : 0;
}

QDate dateOf(std::span<const int> numbers, int month, QDate quotedOn)
{
    const auto year = [](int number) { return number >= 100 ? number : number + (number < 50 ? 2000 : 1900); };
    if (month && numbers.size() >= 2)
        return {year(numbers[1]), month, numbers[0]};
    if (numbers.size() < 3)
        return {};
    if (numbers[0] > 31)
        return {numbers[0], numbers[1], numbers[2]};
    const QDate monthFirst(year(numbers[2]), numbers[0], numbers[1]);
    const QDate dayFirst(year(numbers[2]), numbers[1], numbers[0]);
    if (!monthFirst.isValid() || !dayFirst.isValid() || !quotedOn.isValid())
        return monthFirst.isValid() ? monthFirst : dayFirst;
    const auto [earlier, later] = std::minmax(monthFirst, dayFirst);
    return later <= quotedOn.addDays(1) ? later : earlier;
}

} // namespace

std::vector<QuotedMessage> quotedMessages(QStringView text)
{
    const std::vector<BodyLine> lines = bodyLinesOf(text);
    const auto startOf = [&](size_t line) { return line < lines.size() ? lines[line].begin : text.size(); };
    std::vector<QuotedMessage> messages;
    const auto open = [&](QuotedMessage message) {
        while (!messages.empty() && messages.back().begin >= message.begin)
            messages.pop_back(); // What seemed a marked line was the start of this header.
        if (!messages.empty())
            messages.back().end = std::min(messages.back().end, message.begin);
        messages.push_back(std::move(message));
    };

    size_t floor = 0;       // Where the last header ended.
    bool isMarked = false;  // The last message goes on only while its lines have ">".
    bool runsToEnd = false; // An unmarked quotation has begun, so nothing more is the author's own.
    for (size_t at = 0; at < lines.size(); ++at) {
        if (lines[at].text.isEmpty())
            continue;
        const bool isAnnounced = floor > 0 && messages.back().hasHeader() && !namesAnything(messages.back().fields);
        if (auto header = quotedHeaderAt(lines, at, floor, isAnnounced)) {
            qsizetype begin = startOf(header->first);
            if (isAnnounced && std::all_of(&lines[floor], &lines[header->first],
                                           [](const BodyLine& line) { return line.text.isEmpty(); }))
                begin = messages.back().begin;
            open({begin, startOf(header->end), text.size(), std::move(header->fields)});
            isMarked = header->isMarked;
            runsToEnd = runsToEnd || (!isMarked && namesAnything(messages.back().fields));
            floor = header->end;
            at = floor - 1;
        } else if (lines[at].depth > 0 && !isMarked && !runsToEnd) {
            if (!isAnnounced || messages.back().end < text.size())
                open({startOf(at), startOf(at), text.size()});
            isMarked = true;
        } else if (lines[at].depth == 0 && isMarked && !isWrappedTail(lines, at)) {
            messages.back().end = startOf(at);
            if (runsToEnd)
                open({startOf(at), startOf(at), text.size()});
            isMarked = false;
        }
    }
    return messages;
}

QDateTime quotedTime(QStringView sent, QDate quotedOn)
{
    std::vector<int> numbers;
    std::vector<int> clock;
    int month = 0;
    int halfDay = -1;
    sent = sent.left(80);
    for (qsizetype at = 0, end = 0; at < sent.size(); at = std::max(end, at + 1)) {
        const bool isNumber = sent[at].isDigit();
        for (end = at; end < sent.size() && (isNumber ? sent[end].isDigit() : sent[end].isLetter());)
            ++end;
        const QStringView word = sent.sliced(at, end - at);
        if (isNumber && (sent.sliced(end).startsWith(u':') || sent.first(at).endsWith(u':')))
            clock.push_back(word.toInt());
        else if (isNumber && !sent.first(at).endsWith(u" -") && !sent.first(at).endsWith(u'+'))
            numbers.push_back(word.toInt());
        else if (word.compare(u"am", Qt::CaseInsensitive) == 0 || word.compare(u"pm", Qt::CaseInsensitive) == 0)
            halfDay = word[0].toLower() == u'p' ? 12 : 0;
        else if (!isNumber && !month)
            month = monthNamed(word);
    }
    const QDate date = dateOf(numbers, month, quotedOn);
    clock.resize(2);
    const QTime time(halfDay < 0 ? clock[0] : clock[0] % 12 + halfDay, clock[1]);
    return date.isValid() && time.isValid() ? QDateTime(date, time, Qt::UTC) : QDateTime();
}

} // namespace winnow
