#include "engine/repetition/threads.h"

#include "engine/people/disjoint_sets.h"
#include "engine/repetition/inclusive.h"

#include <QHash>
#include <algorithm>

namespace winnow {
namespace {

constexpr qint64 minute = 60;
constexpr qint64 hour = 60 * minute;
/// How many words stand for a message's opening, and how many it takes for them to be telling.
constexpr size_t openingWords = 12;
constexpr size_t tellingWords = 8;
/// How many neighbours in time a message is compared with, among those that share a key with it.
constexpr qsizetype reach = 24;
constexpr int agreementNeeded = 4;
/// How long after a message one that quotes nothing may be taken to answer it.
constexpr qint64 longestSilence = 30 * 24 * hour;

/// One copy of a message: itself, or a quotation of it.
struct Copy {
    Fingerprint key = 0;
    qint64 time = 0; ///< Its own, or else that of the document.
    Fingerprint opening = 0;
    std::uint32_t text = 0;
    int words = 0;
    DocumentNumber document = 0;
    int part = 0;
};

class Threader {
public:
    Threader(const ThreadEvidence& evidence, std::stop_token stop)
        : m_evidence(evidence), m_mail(evidence.correspondence), m_stop(std::move(stop)), m_sets(size_t(m_mail.size())),
          m_heldBy(size_t(m_mail.size()), -1)
    {
    }

    Threads threads()
    {
        linkByHeaders();
        std::vector<Copy> copies = allCopies();
        linkCopies(copies, [](const Copy& copy, const MessagePart& part) {
            return copy.words == 0 ? 0 : copy.opening + (copy.words < int(tellingWords) ? part.topic : 0);
        });
        linkCopies(copies, [this](const Copy&, const MessagePart& part) {
            const FormNumber sender = senderOf(m_mail, part);
            return sender < 0 ? 0 : Fingerprint(sender + 1) << 32 | part.topic;
        });
        linkBySubject();

        std::vector<qint64> times;
        for (DocumentNumber document = 0; document < m_mail.size(); ++document) {
            const qint64 time = m_mail.parts(document)[0].time;
            times.push_back(time == MessagePart::noTime ? std::numeric_limits<qint64>::max() : time);
        }
        return {groupedBy(m_sets.labels(), times), std::move(m_heldBy)};
    }

private:
    const MessagePart& partOf(const Copy& copy) const { return m_mail.parts(copy.document)[size_t(copy.part)]; }

    Tokens textOf(DocumentNumber document, const MessagePart& part) const
    {
        const Tokens tokens = m_evidence.index.tokens(document);
        return tokensIn(tokens, spanOf(tokens, part));
    }

    void hold(DocumentNumber later, const MessagePart& quotation, DocumentNumber earlier)
    {
        if (m_heldBy[size_t(earlier)] < 0 && holdsWhole(m_evidence, later, quotation, earlier))
            m_heldBy[size_t(earlier)] = later;
    }

    /// Messages that only share an id are not linked by it, since some programs give many messages the same one.
    void linkByHeaders()
    {
        auto ids = m_evidence.headers.ids;
        auto references = m_evidence.headers.references;
        std::ranges::sort(ids);
        std::ranges::sort(references);
        for (size_t i = 0; i < references.size(); ++i) {
            throwIfStopped(m_stop);
            const auto [id, reply] = references[i];
            const auto named = std::ranges::equal_range(ids, id, {}, &std::pair<Fingerprint, DocumentNumber>::first);
            if (std::ssize(named) > reach)
                continue;
            if (i > 0 && references[i - 1].first == id)
                m_sets.join(references[i - 1].second, reply);
            for (const auto& [same, earlier] : named) {
                const MessagePart& own = m_mail.parts(earlier)[0];
                if (named.size() > 1 && own.topic != m_mail.parts(reply)[0].topic)
                    continue;
                m_sets.join(earlier, reply);
                const Tokens text = textOf(earlier, own);
                const auto quotations = m_mail.parts(reply).subspan(1);
                for (const MessagePart& part : quotations.first(std::min(quotations.size(), size_t(reach))))
                    if (const Tokens quoted = textOf(reply, part);
                        text.empty() ? quoted.empty() : !quoted.empty() && quoted[0].word() == text[0].word())
                        hold(reply, part, earlier);
            }
        }
    }

    std::vector<Copy> allCopies() const
    {
        std::vector<Copy> copies;
        for (const DocumentNumber document : m_evidence.headers.mail) {
            throwIfStopped(m_stop);
            const auto parts = m_mail.parts(document);
            for (const MessagePart& part : parts) {
                const Tokens text = textOf(document, part);
                const bool isOwn = &part == parts.data();
                if (isOwn || part.appearances > 0 || text.size() >= tellingWords)
                    copies.push_back({0, part.time == MessagePart::noTime ? parts[0].time : part.time,
                                      fingerprintOf(text.first(std::min(text.size(), openingWords))),
                                      std::uint32_t(fingerprintOf(text)), int(text.size()), document,
                                      int(&part - parts.data())});
            }
        }
        return copies;
    }

    /// How much speaks for two copies being of one message.
    int agreement(const Copy& a, const Copy& b) const
    {
        const MessagePart& x = partOf(a);
        const MessagePart& y = partOf(b);
        int points = 0;
        if (x.time != MessagePart::noTime && y.time != MessagePart::noTime) {
            // A quoted time is in an unknown zone, so only its minutes say much.
            const qint64 gap = std::abs(x.time - y.time);
            if (gap > 26 * hour)
                return 0;
            points += gap <= 15 * hour && (gap + 2 * minute) % (30 * minute) <= 4 * minute ? 2 : 0;
        }
        if (a.words > 0 && a.opening == b.opening)
            points += 1 + (a.words >= int(tellingWords)) + (a.text == b.text && a.words > int(openingWords));
        if (const FormNumber one = senderOf(m_mail, x), other = senderOf(m_mail, y); one >= 0 && other >= 0)
            points += one == other ? 1 : -1;
        // A quotation with no subject of its own is likely to have had the document's.
        const auto topic = [&](const Copy& copy, const MessagePart& part) {
            return part.topic || part.appearances > 1 ? part.topic : m_mail.parts(copy.document)[0].topic;
        };
        const std::uint32_t one = topic(a, x);
        return points + (one != topic(b, y) ? -2 : one != 0 ? 1 : 0);
    }

    /// Of the copies near `time` in a list that is in order of it, the one that best agrees, if any does well enough.
    const Copy* bestFor(const Copy& quoted, std::span<const Copy> others, qsizetype place) const
    {
        const Copy* best = nullptr;
        std::pair<int, qint64> most{agreementNeeded, std::numeric_limits<qint64>::min()};
        for (qsizetype i = std::max<qsizetype>(place - reach, 0);
             i < std::min<qsizetype>(place + reach, std::ssize(others)); ++i) {
            const Copy& other = others[size_t(i)];
            const bool isDated = quoted.time != MessagePart::noTime && other.time != MessagePart::noTime;
            const std::pair score(agreement(quoted, other), isDated ? -std::abs(quoted.time - other.time) : 0);
            if (other.document != quoted.document && score > most) {
                most = score;
                best = &other;
            }
        }
        return best;
    }

    /// Links each quotation to the message itself, or failing that to another quotation of it. Only copies with the
    /// same key, other than 0, are compared.
    void linkCopies(std::vector<Copy>& copies, const auto& keyOf)
    {
        for (Copy& copy : copies)
            copy.key = keyOf(copy, partOf(copy));
        std::ranges::sort(copies, {}, [](const Copy& copy) {
            return std::tuple(copy.key, copy.part > 0, copy.time, copy.document, copy.part);
        });
        for (auto first = copies.begin(), end = first; first != copies.end(); first = end) {
            end = std::find_if(first, copies.end(), [&](const Copy& copy) { return copy.key != first->key; });
            const auto quotations = std::find_if(first, end, [](const Copy& copy) { return copy.part > 0; });
            const std::span<const Copy> originals(first, quotations);
            for (auto quoted = quotations; quoted != end && first->key != 0; ++quoted) {
                throwIfStopped(m_stop);
                const auto place = std::ranges::lower_bound(originals, quoted->time, {}, &Copy::time);
                if (const Copy* original = bestFor(*quoted, originals, place - originals.begin())) {
                    m_sets.join(original->document, quoted->document);
                    hold(quoted->document, partOf(*quoted), original->document);
                } else if (const Copy* other = bestFor(*quoted, {quotations, quoted}, quoted - quotations))
                    m_sets.join(other->document, quoted->document);
            }
        }
    }

    /// A reply that quotes nothing and names no id answers the latest message on its subject that went to its sender
    /// from someone that it goes to.
    void linkBySubject()
    {
        std::vector<bool> refers(size_t(m_mail.size()));
        for (const auto& [id, document] : m_evidence.headers.references)
            refers[size_t(document)] = true;
        const auto own = [this](DocumentNumber document) -> const MessagePart& { return m_mail.parts(document)[0]; };
        const auto reaches = [this](const MessagePart& message, const MessagePart& other) {
            return std::ranges::binary_search(peopleIn(m_mail, message, Field::To, Field::Bcc),
                                              senderOf(m_mail, other));
        };
        std::vector<DocumentNumber> mail = m_evidence.headers.mail;
        std::erase_if(mail,
                      [&](DocumentNumber one) { return !own(one).subject || own(one).time == MessagePart::noTime; });
        std::ranges::sort(mail, {},
                          [&](DocumentNumber one) { return std::tuple(own(one).subject, own(one).time, one); });
        for (qsizetype place = 0; place < std::ssize(mail); ++place) {
            const DocumentNumber document = mail[size_t(place)];
            const MessagePart& reply = own(document);
            if (!reply.isReply || refers[size_t(document)] || m_mail.parts(document).size() > 1)
                continue;
            for (qsizetype back = place - 1; back >= std::max<qsizetype>(place - reach, 0); --back) {
                const MessagePart& earlier = own(mail[size_t(back)]);
                if (earlier.subject != reply.subject || reply.time - earlier.time > longestSilence)
                    break;
                if (reaches(reply, earlier) && reaches(earlier, reply)) {
                    m_sets.join(mail[size_t(back)], document);
                    break;
                }
            }
        }
    }

    const ThreadEvidence& m_evidence;
    const Correspondence& m_mail;
    std::stop_token m_stop;
    DisjointSets m_sets;
    std::vector<DocumentNumber> m_heldBy;
};

} // namespace

void ReplyHeaders::add(const Document& document)
{
    if (!isMail(document.metadata))
        return;
    mail.push_back(document.number);
    const auto addIds = [&](auto& list, QStringView text) {
        // In-Reply-To may also hold words and the sender's address, which is no id, in brackets of its own.
        text = text.left(text.indexOf(u" from ")).trimmed();
        for (const QStringView piece : text.tokenize(u'<', Qt::SkipEmptyParts))
            if (const QStringView id = piece.left(piece.indexOf(u'>')); id.size() > 3 && !id.contains(u' '))
                list.emplace_back(qHash(id), document.number);
    };
    addIds(ids, document.metadata.messageId);
    addIds(references, document.metadata.references);
}

Threads findThreads(const ThreadEvidence& evidence, const std::stop_token& stop)
{
    return Threader(evidence, stop).threads();
}

} // namespace winnow
