#include "engine/people/quoted_headers.h"

#include <algorithm>

namespace winnow {
namespace {

using Slot = QString QuotedFields::*;

/// The most lines that one value may be wrapped over.
constexpr size_t longestValue = 400;

/// A line that starts a field. `slot` is null for a field that is not kept, such as "Importance:".
struct FieldLine {
    Slot slot = nullptr;
    QStringView label;
    QStringView value;
};

std::optional<FieldLine> fieldOf(QStringView text)
{
    using F = QuotedFields;
    static const std::vector<std::pair<Slot, std::vector<QStringView>>> labels{
        {&F::from, {u"from", u"von", u"de", u"van", u"da"}},
        {&F::to, {u"to", u"an", u"à", u"para", u"aan"}},
        {&F::cc, {u"cc", u"kopie"}},
        {&F::bcc, {u"bcc", u"cci", u"cco"}},
        {&F::subject, {u"subject", u"subj", u"betreff", u"objet", u"asunto", u"assunto", u"onderwerp", u"oggetto"}},
        {&F::sent,
         {u"sent", u"date", u"gesendet", u"datum", u"envoyé", u"enviado", u"enviado el", u"enviada em", u"fecha",
          u"verzonden", u"inviato"}},
        {nullptr,
         {u"importance", u"sensitivity", u"attachments", u"reply-to", u"message-id", u"mime-version", u"sender",
          u"return-path", u"in-reply-to", u"references", u"organization", u"sent by"}}};
    const qsizetype colon = text.left(28).indexOf(u':');
    if (colon < 1)
        return std::nullopt;
    const bool isBold = text[0] == u'*'; // Gmail writes Outlook's bold labels as "*From:*".
    const QStringView label = text.first(colon).sliced(isBold ? 1 : 0).trimmed();
    const QStringView value = text.mid(colon + (isBold && text.sliced(colon).startsWith(u":*") ? 2 : 1)).trimmed();
    for (const auto& [slot, spellings] : labels)
        for (const QStringView spelling : spellings)
            if (label.size() == spelling.size() && label.compare(spelling, Qt::CaseInsensitive) == 0)
                return FieldLine{slot, label, value};
    if (!label.contains(u' ') && (label.startsWith(u"X-") || label.startsWith(u"Content-")))
        return FieldLine{nullptr, label, value};
    return std::nullopt;
}

/// Gathers a header's fields, line by line.
class FieldGatherer {
public:
    bool isNew(const FieldLine& line) const { return !line.slot || !has(line.slot); }
    bool has(Slot slot) const { return std::ranges::count(m_seen, slot) > 0; }
    bool comesBefore(Slot a, Slot b) const { return std::ranges::find(m_seen, a) < std::ranges::find(m_seen, b); }
    Slot current() const { return m_seen.back(); }

    void start(const FieldLine& line)
    {
        m_seen.push_back(line.slot);
        extend(line.value);
    }

    void extend(QStringView text)
    {
        if (current())
            (m_fields.*current()).append(' ').append(text);
    }

    QuotedFields fields() const
    {
        QuotedFields fields = m_fields;
        for (QString* list : {&fields.to, &fields.cc}) // Notes shows a blind copy to whoever received it.
            if (const qsizetype blind = list->indexOf("(bcc:"); blind >= 0) {
                fields.bcc += list->sliced(blind + 5).remove(')');
                list->truncate(blind);
            }
        for (QString* value : {&fields.from, &fields.to, &fields.cc, &fields.bcc, &fields.subject, &fields.sent})
            *value = std::move(*value).simplified();
        return fields;
    }

private:
    QuotedFields m_fields;
    std::vector<Slot> m_seen;
};

bool isDecoration(QStringView text)
{
    return std::ranges::none_of(text, [](QChar c) { return c.isLetterOrNumber(); });
}

/// Where the value that starts on the line before `next` ends.
size_t endOfValue(BodyLines lines, size_t next, const FieldGatherer& gathered)
{
    const bool isSubject = gathered.current() == &QuotedFields::subject;
    const bool isList = !isSubject && gathered.current() && gathered.current() != &QuotedFields::sent &&
                        gathered.current() != &QuotedFields::from;
    // What lies between two fields is part of the first.
    const size_t limit = std::min(lines.size(), next + (isList ? longestValue : isSubject ? 3 : 6));
    size_t blanks = 0;
    for (size_t line = next; line < limit && blanks <= (gathered.current() == &QuotedFields::from ? 3U : 0U); ++line) {
        if (const auto field = fieldOf(lines[line].text)) {
            if (gathered.isNew(*field))
                return line;
            break;
        }
        blanks += lines[line].text.isEmpty() ? 1 : 0;
    }
    size_t end = next;
    if (isList)
        while (end < limit && !lines[end].text.isEmpty() && !fieldOf(lines[end].text) &&
               (lines[end - 1].text.endsWith(u',') || lines[end - 1].text.endsWith(u';') ||
                lines[end].text.contains(u'@') || lines[end].text.contains(u';')))
            ++end;
    else if (isSubject && next + 1 < lines.size() && !lines[next].text.isEmpty() && lines[next + 1].text.isEmpty() &&
             lines[next - 1].whole.size() + lines[next].text.size() > 72 && lines[next - 1].text.size() > 50)
        ++end;
    return end;
}

/// Notes writes "SENDER on DATE", or the sender and the date with only space between.
void separateDate(QuotedFields& fields, QStringView senderAndDate)
{
    const qsizetype date = numericDateIn(senderAndDate);
    QStringView sender = senderAndDate.left(date).trimmed();
    if (sender.endsWith(u" on") || sender == u"on")
        sender.chop(2);
    if (const qsizetype label = sender.indexOf(u"From:"); label >= 0)
        sender = sender.sliced(label + 5);
    const QStringView sent = date < 0 ? QStringView() : senderAndDate.sliced(date);
    fields.sent = sent.left(sent.indexOf(u"Please respond")).toString().simplified();
    fields.from = sender.toString().simplified().replace(" Sent by:", ";");
}

/// Takes in the lines above "To:" where Notes names the sender and the date. False if they are not there.
bool addLinesAbove(QuotedHeader& header, BodyLines lines, size_t floor)
{
    std::vector<size_t> above;
    for (size_t line = header.first; line > floor && header.first - line < 14 && above.size() < 6;)
        if (!isDecoration(lines[--line].text))
            above.push_back(line);
    for (size_t place = 0; place < std::min<size_t>(above.size(), 4); ++place) {
        const QStringView text = lines[above[place]].text;
        const qsizetype date = numericDateIn(text);
        if (date < 0 || text.size() - date > 32 || text.contains(u"Forwarded by"))
            continue;
        QString joined = text.toString();
        if (place > 0 && lines[above[place - 1]].text.size() < 16) // The time has been wrapped.
            joined.append(' ').append(lines[above[place - 1]].text);
        if (!joined.sliced(date).contains(':'))
            continue;
        for (bool named = date > 3; !named && ++place < above.size();) {
            const QStringView sender = lines[above[place]].text;
            joined.prepend(' ').prepend(sender);
            named = !sender.startsWith(u"Sent by:") && !sender.startsWith(u'<');
        }
        header.first = above[std::min(place, above.size() - 1)];
        separateDate(header.fields, joined);
        return true;
    }
    return false;
}

} // namespace

std::optional<QuotedHeader> fieldBlockAt(BodyLines lines, size_t at, size_t floor, bool isAnnounced)
{
    using F = QuotedFields;
    const auto opening = fieldOf(lines[at].text);
    if (!opening || !opening->slot)
        return std::nullopt;
    FieldGatherer gathered;
    QuotedHeader header{at, at, {}, lines[at].depth > 0};
    for (size_t line = at, count = 0; line < lines.size() && line <= header.end + 3 && count < 40;) {
        if (isDecoration(lines[line].text)) {
            ++line;
            continue;
        }
        const auto field = fieldOf(lines[line].text);
        if (!field || !gathered.isNew(*field) ||
            (line > header.end && gathered.has(&F::subject) && gathered.has(&F::to)))
            break;
        gathered.start(*field);
        header.end = endOfValue(lines, line + 1, gathered);
        while (++line < header.end)
            gathered.extend(lines[line].text);
        ++count;
    }

    QuotedFields& fields = header.fields = gathered.fields();
    const bool isAddressed = gathered.has(&F::to) && (gathered.has(&F::cc) || gathered.has(&F::subject));
    if (fields.sent.isEmpty() && numericDateIn(fields.from) > 0)
        separateDate(fields, QString(fields.from));
    if (fields.from.isEmpty() && isAddressed && addLinesAbove(header, lines, floor))
        return header;
    const int known =
        int(!fields.from.isEmpty()) + gathered.has(&F::to) + gathered.has(&F::subject) + int(!fields.sent.isEmpty());
    if (isAnnounced && known >= 2 &&
        std::ranges::all_of(lines.subspan(floor, at - floor).last(std::min<size_t>(at - floor, 12)), isDecoration,
                            &BodyLine::text))
        return header;
    // A memo has the same labels, but puts "To:" first and gives no addresses.
    const bool isMailed =
        gathered.comesBefore(&F::from, &F::to) || fields.from.contains('@') || fields.to.contains('@');
    const bool isNotes = gathered.has(&F::to) && gathered.has(&F::cc) && gathered.has(&F::subject) &&
                         (fields.to.contains('@') || fields.to.contains('/'));
    return (known >= 3 && !fields.from.isEmpty() && isMailed) || isNotes ? std::optional(header) : std::nullopt;
}

std::optional<QuotedHeader> twoColumnsAt(BodyLines lines, size_t at, size_t floor)
{
    const qsizetype column = lines[at].whole.left(80).indexOf(u" To:");
    if (column < 16 || !lines[at].whole.first(std::min<qsizetype>(column, 8)).contains(u"   "))
        return std::nullopt;
    QuotedHeader header{at, at, {}, lines[at].depth > 0};
    const auto leftOf = [&](const BodyLine& line) {
        return line.text.left(std::max<qsizetype>(column - (line.text.data() - line.whole.data()), 0)).trimmed();
    };
    while (header.first > floor && at - header.first < 4 && !lines[header.first - 1].text.isEmpty() &&
           leftOf(lines[header.first - 1]) == lines[header.first - 1].text)
        --header.first;

    QString left;
    FieldGatherer gathered;
    for (header.end = header.first;
         header.end < std::min(lines.size(), at + longestValue) && !lines[header.end].text.isEmpty(); ++header.end) {
        // The narrow column breaks an address anywhere.
        const QStringView cell = leftOf(lines[header.end]);
        const bool isBroken =
            left.count('<') > left.count('>') || (left.contains('@') && !left.contains(' ') && !cell.isEmpty() &&
                                                  !cell[0].isDigit() && !cell.contains(u' '));
        if (left.size() < 300)
            left.append(isBroken || left.isEmpty() || cell.isEmpty() ? "" : " ").append(cell);
        const QStringView right = lines[header.end].whole.mid(column).trimmed();
        if (const auto field = fieldOf(right); field && header.end >= at) {
            if (!gathered.isNew(*field))
                return std::nullopt;
            gathered.start(*field);
        } else if (header.end > at)
            gathered.extend(right);
        else if (header.end == at)
            return std::nullopt;
    }
    if (!gathered.has(&QuotedFields::subject) || numericDateIn(left) < 0)
        return std::nullopt;
    header.fields = gathered.fields();
    separateDate(header.fields, left);
    return header;
}

} // namespace winnow
