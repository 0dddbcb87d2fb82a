#include "tests/bench/scale_mail.h"

#include "engine/text/error.h"
#include "tests/bench/scale_prose.h"

#include <QDir>
#include <QLocale>
#include <QTimeZone>
#include <cmath>
#include <fstream>

namespace winnow::test {
namespace {

const std::array<std::string, 3> footers{
    "This message may hold privileged and confidential information. If you are not the\nintended recipient, please "
    "tell the sender and delete every copy of it.\n",
    "CONFIDENTIALITY NOTICE: this email and its attachments are for the intended recipient\nonly, and may be protected "
    "by the attorney-client privilege or as work product. Any\nother use, copying or disclosure is prohibited.\n",
    "Nothing in this email is legal advice, an offer or an acceptance, and it does not make\na binding contract. It "
    "has been scanned for viruses, but you open it at your own risk.\n"};

struct InventedPerson {
    std::string first;
    std::string last;
    std::string address;
    std::string closing; ///< Signature and footer.

    std::string mailbox() const { return first + ' ' + last + " <" + address + '>'; }
    std::string quoted() const { return last + ", " + first; }
};

std::string capitalised(std::string word)
{
    word[0] = char(word[0] - 'a' + 'A');
    return word;
}

std::string spelled(qint64 seconds, QStringView format)
{
    return QLocale::c().toString(QDateTime::fromSecsSinceEpoch(seconds, QTimeZone::utc()), format).toStdString();
}

std::string listed(std::span<const InventedPerson> people, std::string (InventedPerson::*form)() const,
                   const char* separator)
{
    std::string list;
    for (const InventedPerson& person : people)
        list += (list.empty() ? "" : separator) + (person.*form)();
    return list;
}

std::string replaced(const std::string& text, QByteArrayView before, QByteArrayView after)
{
    return QByteArray::fromStdString(text).replace(before, after).toStdString();
}

class MailInventor {
public:
    MailInventor(const MailModel& model, const QString& folder, int count, quint64 seed)
        : m_model(model), m_dice(seed), m_seed(seed), m_left(count), m_mailboxes(size_t(2 + std::sqrt(count) / 5))
    {
        for (size_t i = 0; i < m_mailboxes.size(); ++i) {
            const QString own = folder + '/' + QString::fromStdString(person(i).quoted());
            QDir().mkpath(own);
            m_mailboxes[i].open(QFileInfo(own + "/mail.mbox").filesystemFilePath(), std::ios::binary);
        }
    }

    void run()
    {
        while (m_left > 0)
            writeThread();
        for (std::ofstream& mailbox : m_mailboxes)
            if (!mailbox.flush())
                throw Error("Cannot write the mail.");
    }

private:
    /// The first ranks are the custodians.
    InventedPerson person(quint64 rank) const
    {
        const quint64 mixed = (rank + 1) * 0x9E3779B97F4A7C15 >> 20;
        const std::string& first = m_model.firstNames[mixed % m_model.firstNames.size()];
        const std::string& domain = m_model.domains[mixed / 7 % m_model.domains.size()];
        InventedPerson one{capitalised(first), capitalised(coinedWord(rank)),
                           first + '.' + coinedWord(rank) + '@' + domain};
        one.closing = '\n' + one.first + '\n';
        if (mixed % 3 == 0)
            one.closing = '\n' + one.first + ' ' + one.last + (mixed % 5 ? "\nManager" : "\nSenior Counsel") +
                          "\n(713) 555-" + std::to_string(1000 + mixed % 9000) + '\n';
        if (mixed % 4 == 0)
            one.closing += '\n' + footers[domain.size() % footers.size()];
        return one;
    }

    /// A custodian, and those whom they write to: their own circle, other custodians, and anyone.
    std::vector<InventedPerson> circleOf(size_t custodian)
    {
        std::vector<quint64> ranks{custodian};
        for (const size_t size = 2 + std::min<quint64>(m_dice.rank(0.3), m_dice.percent(5) ? 200 : 8);
             ranks.size() < size;) {
            const quint64 rank = m_dice.percent(50)   ? 1000 + custodian * 40 + m_dice.below(60)
                                 : m_dice.percent(40) ? m_dice.below(m_mailboxes.size())
                                                      : m_dice.rank(100);
            if (std::ranges::find(ranks, rank) == ranks.end())
                ranks.push_back(rank);
        }
        std::vector<InventedPerson> people;
        std::ranges::transform(ranks, std::back_inserter(people), [&](quint64 rank) { return person(rank); });
        std::swap(people[0], people[m_dice.below(2)]);
        return people;
    }

    void writeThread()
    {
        const size_t among = 1 + m_dice.below(m_mailboxes.size()); // Some custodians hold far more than others.
        const size_t custodian = m_dice.below(among);
        const MailModel::Topic& topic = m_dice.among(m_model.topics);
        std::vector<InventedPerson> people = circleOf(custodian);
        std::string subject = topic.subject;
        if (m_dice.percent(70))
            subject += " - " + capitalised(coinedWord(m_dice.rank(10'000)));
        qint64 time = 1'420'070'400 + qint64(m_dice.below(size_t{5} * 365 * 86'400)); // From 2015.
        std::string references;
        std::string history;
        std::string draft;
        for (int turn = 0; m_left > 0 && (turn == 0 || m_dice.percent(turn == 1 ? 40 : 58)); ++turn) {
            const size_t length = turn == 0 ? topic.end - topic.begin : m_dice.among(m_model.replyLengths);
            const std::string body =
                m_model.prose(topic, std::clamp<size_t>(length, 8, m_dice.percent(10) ? 5000 : 300), m_dice) +
                people[0].closing + history;
            const std::string id = '<' + std::to_string(m_seed) + '.' + std::to_string(m_left--) + "@mail.example>";
            const std::span<const InventedPerson> others = std::span(people).subspan(1);
            const size_t direct = (others.size() + 1) / 2;
            std::string message = "From: " + people[0].mailbox() +
                                  "\nTo: " + listed(others.first(direct), &InventedPerson::mailbox, ",\n ") +
                                  "\nDate: " + spelled(time, u"ddd, d MMM yyyy hh:mm:ss +0000") +
                                  "\nSubject: " + subject + "\nMessage-ID: " + id + "\nMIME-Version: 1.0\n";
            if (direct < others.size())
                message += "Cc: " + listed(others.subspan(direct), &InventedPerson::mailbox, ",\n ") + '\n';
            if (turn > 0)
                message += "References:" + references + '\n';
            message += withAttachments(body, topic, draft);
            m_mailboxes[custodian] << "From " << people[0].address << spelled(time, u" ddd MMM dd hh:mm:ss yyyy\n")
                                   << replaced(message, "\nFrom ", "\n>From ") << '\n';

            history = quotation(people, time, subject, body);
            references += ' ' + id;
            subject.insert(0, turn == 0 ? "RE: " : "");
            time += qint64(60 + m_dice.below(100'000));
            std::swap(people[0], people[1 + m_dice.below(others.size())]);
        }
    }

    /// As Outlook quotes a message, or now and then as other programs do.
    std::string quotation(std::span<const InventedPerson> people, qint64 time, const std::string& subject,
                          const std::string& body)
    {
        if (m_dice.percent(20))
            return "\nOn " + spelled(time, u"ddd, MMM d, yyyy 'at' h:mm AP, ") + people[0].mailbox() +
                   " wrote:" + replaced('\n' + body, "\n", "\n> ") + '\n';
        return "\n-----Original Message-----\nFrom: " + people[0].quoted() +
               "\nSent: " + spelled(time, u"dddd, MMMM d, yyyy h:mm AP") +
               "\nTo: " + listed(people.subspan(1), &InventedPerson::quoted, "; ") + "\nSubject: " + subject + "\n\n" +
               body;
    }

    /// The message from its Content-Type on. `draft` is the thread's last attachment, which a reply may revise.
    std::string withAttachments(const std::string& body, const MailModel::Topic& topic, std::string& draft)
    {
        const std::string plain = "Content-Type: text/plain; charset=utf-8\n";
        std::string files;
        for (bool revises = !draft.empty(); m_left > 0 && m_dice.percent(revises         ? 30
                                                                         : files.empty() ? 6
                                                                                         : 25);
             revises = false, --m_left) {
            const size_t length = revises ? 15 : 100 + m_dice.below(700);
            draft = (revises ? draft + '\n' : "") + m_model.prose(topic, length, m_dice);
            files += "--=_part\n" + plain + "Content-Disposition: attachment; filename=\"" +
                     coinedWord(m_dice.rank(10'000)) + ".txt\"\n\n" + draft;
        }
        if (files.empty())
            return plain + '\n' + body;
        return "Content-Type: multipart/mixed; boundary=\"=_part\"\n\n--=_part\n" + plain + '\n' + body + files +
               "--=_part--\n";
    }

    const MailModel& m_model;
    Dice m_dice;
    quint64 m_seed;
    int m_left;
    std::vector<std::ofstream> m_mailboxes;
};

} // namespace

void generateMail(const Collection& source, const QString& folder, int count, quint64 seed)
{
    const MailModel model(source);
    MailInventor(model, folder, count, seed).run();
}

} // namespace winnow::test
