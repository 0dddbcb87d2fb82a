#include "engine/people/correspondence.h"

#include "engine/people/merging.h"
#include "engine/people/quotes.h"
#include "engine/text/error.h"

#include <QHash>

namespace winnow {
namespace {

using namespace std::literals;

constexpr std::array headerFields{Field::From, Field::To, Field::Cc, Field::Bcc};
using HeaderValues = std::array<QString, headerFields.size()>;

void readSubject(MessagePart& part, QStringView subject)
{
    constexpr std::array prefixes{"re"sv, "fw"sv, "fwd"sv, "aw"sv, "wg"sv, "sv"sv, "tr"sv, "rv"sv, "res"sv, "enc"sv};
    constexpr int topicWords = 4;
    int words = 0;
    for (Tokenizer tokenizer(subject); tokenizer.next();) {
        const std::string& word = tokenizer.word();
        if (words == 0 && std::ranges::count(prefixes, word) > 0 &&
            subject.sliced(tokenizer.end()).trimmed().startsWith(u':')) {
            part.isReply = 1;
            continue;
        }
        for (const char c : word + ' ')
            part.subject = (part.subject ^ std::uint8_t(c)) * 0x9E3779B1 + 1;
        if (++words <= topicWords)
            part.topic = part.subject;
    }
}

/// The names that an export from Exchange or Notes keeps beside addresses that it may have made up.
HeaderValues exportedNames(QByteArrayView message)
{
    constexpr std::array labels{"x-from:"sv, "x-to:"sv, "x-cc:"sv, "x-bcc:"sv};
    std::array<QByteArray, labels.size()> values;
    QByteArray* current = nullptr;
    for (qsizetype end = 0; (end = message.indexOf('\n')) > 1; message = message.sliced(end + 1)) {
        QByteArrayView line = message.first(end);
        if (line[0] != ' ' && line[0] != '\t') {
            const auto* label = std::ranges::find_if(labels, [&](std::string_view one) {
                return line.size() > std::ssize(one) && qstrnicmp(line.data(), one.data(), one.size()) == 0;
            });
            current = label == labels.end() ? nullptr : &values[size_t(label - labels.begin())];
            line = line.sliced(current ? std::ssize(*label) : 0);
        }
        if (current)
            current->append(line);
    }
    HeaderValues names;
    std::ranges::transform(values, names.begin(), [](const QByteArray& value) {
        return value.isValidUtf8() ? QString::fromUtf8(value) : QString::fromLatin1(value);
    });
    return names;
}

class CorrespondenceReader {
public:
    void add(const Document& document, const HeaderValues& exported)
    {
        skipTo(document.number);
        const Metadata& about = document.metadata;
        const size_t own = m_mail.allParts.size();
        addPart({about.from, about.to, about.cc, about.bcc}, exported, about.subject, about.date);
        m_mail.allParts.back().endWord = std::numeric_limits<int>::max();

        Tokenizer words(document.text);
        int passed = 0;
        bool isMore = words.next();
        const auto wordsBefore = [&](qsizetype place) {
            if (place == document.text.size())
                return std::numeric_limits<int>::max();
            for (; isMore && words.begin() < place; isMore = words.next())
                ++passed;
            return passed;
        };
        for (const QuotedMessage& quoted : quotedMessages(document.text)) {
            const QuotedFields& fields = quoted.fields;
            addPart({fields.from, fields.to, fields.cc, fields.bcc}, {}, fields.subject,
                    quotedTime(fields.sent, about.date.date()));
            MessagePart& part = m_mail.allParts.back();
            const int begin = wordsBefore(quoted.begin);
            part.firstWord =
                quoted.body < document.text.size() ? wordsBefore(quoted.body) : wordsBefore(quoted.body - 1);
            part.headerWords = part.firstWord - begin;
            part.endWord = wordsBefore(quoted.end);
            m_mail.allParts[own].endWord = std::min(m_mail.allParts[own].endWord, begin);
        }
        m_mail.partEnds.push_back(std::uint32_t(m_mail.allParts.size()));
    }

    Correspondence finish(int size)
    {
        skipTo(size);
        m_mail.merged = mergeForms(m_mail.forms, m_mail.uses);
        return std::move(m_mail);
    }

private:
    /// Purged documents have an empty part.
    void skipTo(DocumentNumber document)
    {
        while (m_mail.size() < document) {
            m_mail.allParts.emplace_back();
            m_mail.partEnds.push_back(std::uint32_t(m_mail.allParts.size()));
        }
    }

    FormNumber numberOf(const NameForm& form)
    {
        FormNumber& number = m_numbers[form.written().toLower()]; // One more than it is, so that 0 is new.
        if (number == 0) {
            m_mail.forms.push_back(form);
            m_mail.uses.push_back(0);
            number = FormNumber(m_mail.forms.size());
        }
        if (QString& account = m_mail.forms[size_t(number - 1)].account; account.isEmpty())
            account = form.account;
        return number - 1;
    }

    /// The same lists recur throughout a mailbox, so the latest are remembered.
    const std::vector<FormNumber>& formsIn(const QString& list, const QString& exported)
    {
        if (m_lists.size() > 8000)
            m_lists.clear();
        std::vector<FormNumber>& numbers = m_lists[{list, exported}];
        if (numbers.empty())
            for (const NameForm& form : withExportedNames(nameFormsIn(list), nameFormsIn(exported)))
                numbers.push_back(numberOf(form));
        return numbers;
    }

    void addPart(const HeaderValues& values, const HeaderValues& exported, const QString& subject,
                 const QDateTime& time)
    {
        MessagePart part{.time = time.isValid() ? time.toSecsSinceEpoch() : MessagePart::noTime,
                         .firstAppearance = std::uint32_t(m_mail.allAppearances.size())};
        readSubject(part, subject);
        for (size_t place = 0; place < values.size(); ++place) {
            // Some exports repeat Cc as Bcc, and their own account of Bcc shows that it was empty.
            const bool isEcho = headerFields[place] == Field::Bcc && values[place] == values[place - 1] &&
                                !exported[0].isEmpty() && exported[place].trimmed().isEmpty();
            if (isEcho || (values[place].isEmpty() && exported[place].isEmpty()))
                continue;
            for (const FormNumber form : formsIn(values[place], exported[place])) {
                m_mail.allAppearances.push_back(Appearance::of(form, headerFields[place]));
                ++m_mail.uses[size_t(form)];
                ++part.appearances;
            }
        }
        m_mail.allParts.push_back(part);
    }

    Correspondence m_mail;
    QHash<QString, FormNumber> m_numbers;
    QHash<std::pair<QString, QString>, std::vector<FormNumber>> m_lists;
};

} // namespace

Span spanOf(Tokens tokens, const MessagePart& part)
{
    const Span body = spanOf(tokens, Field::Body);
    const int size = body.last + 1 - body.first;
    return {body.first + std::min(part.firstWord, size), body.first + std::min(part.endWord, size) - 1};
}

bool isMail(const Metadata& metadata)
{
    return metadata.type == "email" || (!metadata.from.isEmpty() && !metadata.to.isEmpty());
}

Correspondence readCorrespondence(const Collection& collection, int size, const Monitor& monitor,
                                  const std::function<void(const Document&)>& also)
{
    CorrespondenceReader reader;
    // In batches, since a long read would keep SQLite from recycling its log.
    for (DocumentNumber first = 0, batch = 500; first < size; first += batch) {
        monitor.report({"Finding people and threads", first, size});
        collection.read(first, std::min(size, first + batch), Collection::Text::With, [&](const Document& document) {
            throwIfStopped(monitor.stop);
            reader.add(document, document.metadata.type == "email"
                                     ? exportedNames(originalOrNothing(collection, document))
                                     : HeaderValues());
            also(document);
        });
    }
    return reader.finish(size);
}

QByteArray originalOrNothing(const Collection& collection, const Document& document)
{
    try {
        return collection.original(document);
    } catch (const InputError&) {
        return {};
    }
}

} // namespace winnow
