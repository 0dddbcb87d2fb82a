#include "engine/formats/mapi_people.h"

#include "engine/text/decode.h"

#include <QRegularExpression>

namespace winnow {
namespace {

bool isX500Path(const QString& text)
{
    return text.startsWith("/o=", Qt::CaseInsensitive);
}

bool isAddress(const QString& text)
{
    static const QRegularExpression form(R"(^[^\s<>",;@]+@[^\s<>",;@]+$)");
    return !isX500Path(text) && text.contains(form);
}

/// A path ends with its owner's alias, which newer servers put after 32 hexadecimal digits.
QString aliasIn(const QString& path)
{
    static const QRegularExpression beforeAlias("^.*=([0-9a-f]{32}-)?", QRegularExpression::CaseInsensitiveOption);
    return QString(path).remove(beforeAlias);
}

MapiPerson personOf(QString name, const QString& address, const QString& smtp)
{
    if (name == "Unknown" && address == name) // Outlook's word for nobody.
        return {};
    if (name.size() > 1 && name.startsWith('\'') && name.endsWith('\''))
        name = name.mid(1, name.size() - 2);
    const QString path = isX500Path(address) ? address : isX500Path(name) ? name : QString();
    MapiPerson person{isX500Path(name) ? QString() : name, {}, path.toLower()};
    for (const QString& candidate : {smtp, address, name})
        if (person.address.isEmpty() && isAddress(candidate))
            person.address = candidate;
    if (person.name.isEmpty() && person.address.isEmpty())
        person.name = path.isEmpty() ? address : aliasIn(path);
    return person;
}

MapiPerson personAt(const MapiProperties& properties, MapiId name, MapiId address, MapiId smtp)
{
    return personOf(properties.firstText({name}), properties.firstText({address}), properties.firstText({smtp}));
}

/// Gives people who have no address the one that the headers of the message have for them.
void addressByHeaders(MapiPeople& people, const MapiItem& item)
{
    static const QRegularExpression mailbox(R"re((?:"([^"]*)"|([^",<>]*))\s*<([^<>]+)>)re");
    for (const Property& header : transportHeadersOf(item)) {
        const QString name = header.name.toLower();
        const QString value = header.value.simplified();
        if (name == "from" && people.from.address.isEmpty()) {
            const QRegularExpressionMatch match = mailbox.match(value);
            people.from.address = personOf({}, match.hasMatch() ? match.captured(3) : value, {}).address;
        } else if (name == "to" || name == "cc") {
            QHash<QString, QStringList> byName;
            for (const QRegularExpressionMatch& match : mailbox.globalMatch(value))
                byName[(match.captured(1) + match.captured(2)).trimmed()] << match.captured(3);
            for (MapiPerson& person : name == "to" ? people.to : people.cc)
                if (const QStringList found = byName.value(person.name);
                    person.address.isEmpty() && found.size() == 1 && isAddress(found[0]))
                    person.address = found[0];
        }
    }
}

MapiPeople peopleAsGiven(const MapiItem& item)
{
    const MapiProperties& own = item.properties;
    MapiPeople people{personAt(own, MapiId::AuthorName, MapiId::AuthorAddress, MapiId::AuthorSmtp),
                      personAt(own, MapiId::SenderName, MapiId::SenderAddress, MapiId::SenderSmtp)};
    const bool onlyNamed = people.from.address.isEmpty() && people.from.x500Path.isEmpty();
    if (onlyNamed && (people.from.name.isEmpty() || people.from.name == people.sender.name))
        people.from = people.sender;

    for (const MapiProperties& recipient : item.recipients) {
        const quint32 kind = recipient.number(MapiId::RecipientType) & 0xF;
        if (kind == 0 && recipient.has(MapiId::RecipientType)) // The originator.
            continue;
        (kind == 3   ? people.bcc
         : kind == 2 ? people.cc
                     : people.to)
            << personAt(recipient, MapiId::DisplayName, MapiId::Address, MapiId::SmtpAddress);
    }
    for (const auto& [list, shown] :
         {std::pair{&people.to, MapiId::DisplayTo}, {&people.cc, MapiId::DisplayCc}, {&people.bcc, MapiId::DisplayBcc}})
        if (list->isEmpty())
            for (const QString& name : own.firstText({shown}).split(';', Qt::SkipEmptyParts))
                *list << personOf(name.trimmed(), {}, {});
    addressByHeaders(people, item);
    return people;
}

QList<MapiPerson> everyoneOf(const MapiPeople& people)
{
    return QList{people.from, people.sender} + people.to + people.cc + people.bcc;
}

} // namespace

MapiPeople peopleOfItem(const MapiItem& item, const ExchangeAddresses& known)
{
    MapiPeople people = peopleAsGiven(item);
    const auto resolve = [&](MapiPerson& person) {
        if (person.address.isEmpty())
            person.address = known.value(person.x500Path);
    };
    resolve(people.from);
    resolve(people.sender);
    for (QList<MapiPerson>* list : {&people.to, &people.cc, &people.bcc})
        std::ranges::for_each(*list, resolve);
    return people;
}

void learnAddresses(const MapiItem& item, ExchangeAddresses& known)
{
    const QList<MapiPerson> owners{
        personAt(item.properties, MapiId::None, MapiId::ReceiverAddress, MapiId::ReceiverSmtp),
        personAt(item.properties, MapiId::None, MapiId::ReceivedForAddress, MapiId::ReceivedForSmtp)};
    for (const MapiPerson& person : everyoneOf(peopleAsGiven(item)) + owners)
        if (!person.x500Path.isEmpty() && !person.address.isEmpty() && !known.contains(person.x500Path))
            known.insert(person.x500Path, person.address);
    for (const MapiAttachment& attachment : item.attachments)
        for (const MapiItem& embedded : attachment.embedded)
            learnAddresses(embedded, known);
}

bool lacksAddresses(const MapiItem& item, const ExchangeAddresses& known)
{
    const auto isUnknown = [](const MapiPerson& person) {
        return person.address.isEmpty() && !person.x500Path.isEmpty();
    };
    return std::ranges::any_of(everyoneOf(peopleOfItem(item, known)), isUnknown) ||
           std::ranges::any_of(item.attachments, [&](const MapiAttachment& attachment) {
               return !attachment.embedded.empty() && lacksAddresses(attachment.embedded.front(), known);
           });
}

MapiPerson personOfEntryId(const QByteArray& entry, const QByteArray& charset)
{
    if (entry.size() < 24 || entry.mid(4, 16) != QByteArray::fromHex("812B1FA4BEA310199D6E00DD010F5402"))
        return {};
    // The name, the kind of address and the address follow, each ended by a NUL.
    const qsizetype width = (entry[23] & 0x80) != 0 ? 2 : 1;
    QStringList texts;
    for (qsizetype begin = 24, at = begin; at + width <= entry.size() && texts.size() < 3; at += width)
        if (entry[at] == 0 && entry[at + width - 1] == 0) {
            texts << decodeText(entry.mid(begin, at - begin), width == 2 ? "UTF-16LE" : charset);
            begin = at + width;
        }
    return personOf(texts.value(0), texts.value(2), {});
}

QList<Property> transportHeadersOf(const MapiItem& item)
{
    static const QRegularExpression start("^([!-9;-~]+):(.*)$");
    QList<Property> headers;
    for (const QString& line : item.properties.text(MapiId::TransportHeaders).split('\n')) {
        if (line.isEmpty() && !headers.isEmpty()) // Exchange appends the headers of the message's parts.
            break;
        if (const QRegularExpressionMatch match = start.match(line); match.hasMatch())
            headers.push_back({match.captured(1), match.captured(2).trimmed()});
        else if (!headers.isEmpty() && !line.trimmed().isEmpty())
            headers.last().value += "\r\n " + line.trimmed();
    }
    return headers;
}

} // namespace winnow
