#include "engine/formats/mbox.h"

#include "engine/formats/headers.h"
#include "engine/formats/heartbeat.h"
#include "engine/intake/sources.h"

#include <QRegularExpression>

namespace winnow {
namespace {

/// Longer lines are read in pieces.
constexpr qint64 pieceLength = 64 << 10;

/// How much a line looks like one that a mailbox puts before each message.
enum class Envelope : std::uint8_t { No, Bare, Dated };

Envelope envelopeOf(const QByteArray& line)
{
    static const QRegularExpression dated(
        R"(^From (\S*|".*"\S*|\S+ at \S+) +(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(\w{3} +\d\d?|\d\d? \w{3} \d{4}) +\d\d?:\d\d)"
        R"((:\d\d)?( +([-+]?\d{2,4}|[A-Z]{1,5}([-+]\d+)?|remote from \S+))*\s*$)");
    static const QRegularExpression bare(R"(^From (\S*\s*$|.*\d:\d\d))");
    if (!line.startsWith("From ") || line.size() > 1000)
        return Envelope::No;
    const QString text = QString::fromLatin1(line);
    return text.contains(dated) ? Envelope::Dated : text.contains(bare) ? Envelope::Bare : Envelope::No;
}

class Splitter {
public:
    Splitter(QIODevice& file, const EntryVisitor& visit) : m_file(file), m_visit(visit) {}

    bool run()
    {
        if (m_file.peek(3) == "\xEF\xBB\xBF")
            m_file.skip(3);
        const QByteArray first = nextFilledLine();
        if (envelopeOf(first) == Envelope::No)
            return false;
        begin(first);

        bool atLineStart = true;
        for (QByteArray line; !(line = m_file.readLine(pieceLength)).isEmpty(); atLineStart = line.endsWith('\n')) {
            if (atLineStart && line.startsWith("From ") && opensMessage(line)) {
                deliver();
                begin(line);
            } else {
                take(line, atLineStart);
            }
        }
        if (m_count == 0)
            return false;
        deliver();
        if (!m_file.atEnd())
            m_visit(
                {.problems = {{"unreadable", QString("The mailbox cannot be read: %1.").arg(m_file.errorString())}}});
        return true;
    }

private:
    struct Message {
        QByteArray envelope;
        QByteArray bytes;
        qint64 size = 0; ///< Also of what is past the limit, and so not kept.
        bool inBody = false;
        bool hasHeaders = false;
        bool afterBlank = false;
        qint64 statedEnd = -1; ///< In the file, if its Content-Length proves right.
        QByteArray boundary;   ///< Until its last part is closed.
    };

    QByteArray nextFilledLine()
    {
        QByteArray line;
        for (int blanks = 0; blanks < 100 && isBlankLine(line = m_file.readLine(pieceLength));)
            ++blanks;
        return line;
    }

    void begin(const QByteArray& envelope) { m_message = {envelope}; }

    void take(const QByteArray& line, bool atLineStart)
    {
        Message& message = m_message;
        const bool quoted =
            atLineStart && line.startsWith('>') &&
            QByteArrayView(std::ranges::find_if(line, [](char c) { return c != '>'; }), line.end()).startsWith("From ");
        if ((message.size + line.size()) >> 24 != message.size >> 24)
            stillReading();
        message.size += line.size();
        if (message.size <= fileSizeLimit)
            message.bytes += QByteArrayView(line).sliced(quoted ? 1 : 0);

        message.afterBlank = atLineStart && isBlankLine(line);
        if (message.afterBlank && !message.inBody)
            enterBody();
        else if (!message.boundary.isEmpty() && line.startsWith("--") &&
                 line.startsWith("--" + message.boundary + "--"))
            message.boundary.clear();
    }

    void enterBody()
    {
        static const QRegularExpression length(R"((?im)^Content-Length:[ \t]*(\d{1,15})\s*$)");
        static const QRegularExpression boundary(R"re((?i)\bboundary=(?:"([^"\n]+)"|([^\s;"]+)))re");
        const HeaderBlock block = readHeaderBlock(m_message.bytes);
        const QString headers = QString::fromLatin1(block.headers);
        m_message.inBody = true;
        m_message.hasHeaders = !block.names.isEmpty();
        // With no sender or date of its own, only the envelope may tell it from another message.
        if (block.names.contains("from") && block.names.contains("date"))
            m_message.envelope.clear();
        const QRegularExpressionMatch parts = boundary.match(headers);
        m_message.boundary = parts.captured(parts.lastCapturedIndex()).toLatin1();

        // Lengths are often wrong, so one is believed only if it leads to the next message or to the end.
        const qint64 start = m_file.pos();
        const qint64 end = start + length.match(headers).captured(1).toLongLong();
        if (end > start && end <= m_file.size() && m_file.seek(end)) {
            if (const QByteArray next = nextFilledLine(); next.isEmpty() || isFollowedByHeaders(envelopeOf(next), true))
                m_message.statedEnd = end;
            m_file.seek(start);
        }
    }

    bool isFollowedByHeaders(Envelope envelope, bool afterBlank)
    {
        const QByteArray next = envelope == Envelope::No ? QByteArray() : m_file.peek(pieceLength / 4);
        if (next.startsWith('\n') || next.startsWith("\r\n") || next.startsWith("From "))
            return false;
        const HeaderBlock block = readHeaderBlock(next);
        if (envelope == Envelope::Bare)
            return afterBlank &&
                   (looksLikeEmail(block) || (block.names.contains("from") && !block.names.contains("sent")));
        return block.names.intersects({"from", "to", "subject", "date", "message-id", "received", "return-path",
                                       "delivered-to", "content-type"}) ||
               std::ranges::any_of(block.names, [](const QByteArray& name) { return name.startsWith("x-"); });
    }

    /// Whether the message's next MIME boundary comes before any message declares it anew.
    bool isInsidePart()
    {
        if (m_message.boundary.isEmpty())
            return false;
        const QByteArray ahead = m_file.peek(1 << 20);
        const qsizetype delimiter = ahead.indexOf("\n--" + m_message.boundary);
        return delimiter >= 0 && !ahead.left(delimiter).contains("=" + m_message.boundary) &&
               !ahead.left(delimiter).contains("=\"" + m_message.boundary);
    }

    bool opensMessage(const QByteArray& line)
    {
        const Envelope envelope = envelopeOf(line);
        if (envelope == Envelope::No || m_file.pos() - line.size() < m_message.statedEnd)
            return false;
        if (m_message.statedEnd >= 0)
            return true;
        const bool headless = envelope == Envelope::Dated && m_message.afterBlank &&
                              (!m_message.hasHeaders || m_file.peek(1) == "\n" || m_file.peek(2) == "\r\n");
        return (headless || isFollowedByHeaders(envelope, m_message.afterBlank)) && !isInsidePart();
    }

    void deliver()
    {
        ContainerEntry entry{QString::number(++m_count), {.type = "message/rfc822"}};
        if (m_message.afterBlank) // That line is the mailbox's own.
            m_message.bytes.chop(m_message.bytes.endsWith("\r\n") ? 2 : 1);
        if (m_message.size <= fileSizeLimit)
            entry.content.bytes = m_message.envelope + m_message.bytes;
        else
            entry.problems.push_back(
                {"over-limit", QString("The message is larger than %1 MB.").arg(fileSizeLimit >> 20)});
        m_visit(entry);
    }

    QIODevice& m_file;
    const EntryVisitor& m_visit;
    Message m_message;
    qint64 m_count = 0;
};

} // namespace

bool readMbox(QIODevice& file, const EntryVisitor& visit)
{
    return Splitter(file, visit).run();
}

} // namespace winnow
