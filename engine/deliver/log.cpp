#include "engine/deliver/log.h"

#include "engine/deliver/plan.h"
#include "engine/text/wording.h"

#include <map>

namespace winnow {
namespace {

/// Short of what a workbook's cell holds. The list of names has everyone all the same.
constexpr qsizetype longestCell = 30'000;
constexpr std::array headerFields{std::pair{Field::From, "From"}, std::pair{Field::To, "To"},
                                  std::pair{Field::Cc, "Cc"}, std::pair{Field::Bcc, "Bcc"}};

bool isAttorney(const Participant& one)
{
    return one.role == PrivilegeRole::Conferring;
}

QString marked(const Participant& one)
{
    // Only an attorney's name may end in the mark.
    return QString(one.name).remove('*') + (isAttorney(one) ? "*" : "");
}

QString fitted(QStringList parts, const QString& between)
{
    qsizetype fitting = 0;
    for (qsizetype length = 0; fitting < parts.size() && (length += parts[fitting].size() + 2) < longestCell;)
        ++fitting;
    if (const qsizetype more = parts.size() - fitting; more > 0)
        parts = parts.first(fitting) << QString("and %1 more, who are in the list of names").arg(grouped(more));
    return parts.join(between);
}

QString namesOf(const QList<Participant>& people)
{
    QStringList names;
    std::ranges::transform(people, std::back_inserter(names), marked);
    return fitted(names, "; ");
}

/// "Miriam Castellan*", "A* and B*", "A*, B* and other counsel".
QString counsel(const QList<Participant>& people)
{
    QStringList names;
    for (const Participant& one : people)
        if (isAttorney(one))
            names << marked(one);
    names.removeDuplicates();
    return names.size() > 2 ? names.first(2).join(", ") + " and other counsel" : names.join(" and ");
}

/// Never says that advice was asked or given where no attorney is in a place to have been asked or to have given it.
QString attorneyClientClause(const LogEntry& entry)
{
    const auto shown = [&](Field field) {
        return entry.redactedFields.contains(field) ? QString() : counsel(entry.people.own.in(field));
    };
    if (const QString author = shown(Field::From); !author.isEmpty())
        return "containing legal advice of " + author;
    if (const QString asked = shown(Field::To); !asked.isEmpty())
        return "requesting or facilitating legal advice from " + asked;
    QList<Participant> others = entry.carriers;
    for (const Envelope& envelope : entry.people.embedded)
        others += envelope.in(Field::From) + envelope.in(Field::To);
    const QString earlier = counsel(others);
    return "reflecting a confidential attorney-client communication" + (earlier.isEmpty() ? "" : " with " + earlier);
}

QString embeddedIn(const LogEntry& entry)
{
    QStringList messages;
    for (const Envelope& envelope : entry.people.embedded) {
        QStringList parts;
        if (envelope.day.isValid())
            parts << envelope.day.toString(Qt::ISODate);
        for (const auto& [field, name] : headerFields)
            if (const QString names = namesOf(envelope.in(field)); !names.isEmpty())
                parts << QString(name).toLower() + ' ' + names;
        messages << parts.join(", ");
    }
    return fitted(messages, "\n");
}

QString treatmentOf(const LogEntry& entry)
{
    return entry.form == DeliveryForm::Redacted ? "Redacted" : "Withheld in full";
}

QString basisOf(const LogEntry& entry)
{
    return entry.basis.isEmpty() ? notStated : entry.basis;
}

/// The columns that the lead has added, by name.
QList<std::pair<QString, QString>> extrasOf(const LogEntry& entry, const LogStyle& style)
{
    QList<std::pair<QString, QString>> extras;
    if (style.hasSubjects)
        extras.append({"Subject line", entry.subject.left(longestCell)});
    if (style.hasFileNames)
        extras.append({"File name", entry.fileName.left(longestCell)});
    if (style.hasNotes)
        extras.append({"Notes", entry.notes});
    return extras;
}

Sheet listOfNames(std::span<const LogEntry> entries)
{
    struct Listed {
        QStringList addresses;
        bool isAttorney = false;
    };
    std::map<std::tuple<QString, QString, PersonNumber>, Listed> people;
    const auto list = [&](const Participant& one) {
        Listed& listed = people[{one.name.section(' ', -1).toLower(), QString(one.name).remove('*'), one.person}];
        listed.isAttorney |= isAttorney(one);
        if (!one.address.isEmpty() && !listed.addresses.contains(one.address))
            listed.addresses << one.address;
    };
    for (const LogEntry& entry : entries) {
        for (const Participant& one : entry.people.own.people)
            if (!entry.redactedFields.contains(one.field))
                list(one);
        for (const Envelope& envelope : entry.people.embedded)
            std::ranges::for_each(envelope.people, list);
        std::ranges::for_each(entry.carriers, list);
    }
    Sheet sheet{"List of names", {{"Name", "Email address", "Attorney"}}};
    for (const auto& [key, listed] : people)
        sheet.rows.push_back({std::get<1>(key) + (listed.isAttorney ? "*" : ""), fitted(listed.addresses, "; "),
                              listed.isAttorney ? "Yes" : ""});
    return sheet;
}

QString keyTo(const QTimeZone& zone)
{
    return QString(
               "An asterisk (*) marks an attorney. Times are in the time zone %1. Embedded messages are the earlier "
               "ones that a document quotes.")
        .arg(QString::fromUtf8(zone.id()));
}

} // namespace

QString draftDescription(const LogEntry& entry)
{
    QStringList clauses;
    if (entry.bases.contains("attorney_client"))
        clauses << attorneyClientClause(entry);
    if (entry.bases.contains("work_product"))
        clauses << "reflecting work product prepared in anticipation of litigation";
    if (entry.bases.contains("common_interest"))
        clauses << "shared in confidence in furtherance of a common legal interest";

    QString what = entry.kind == u"Email" && !entry.people.embedded.isEmpty() ? "Email chain" : entry.kind;
    if (entry.isAttachment)
        what = "Attached " + (what.startsWith("PDF") ? what : what.toLower());
    if (entry.form == DeliveryForm::Redacted)
        what += " with redacted passages";
    QString topic = entry.subjectMatter.simplified();
    while (topic.endsWith('.'))
        topic.chop(1);
    return QString("%1%2%3 regarding %4.")
        .arg(what, clauses.isEmpty() ? "" : ' ' + clauses.join(", and "), clauses.size() > 1 ? "," : "",
             topic.isEmpty() ? notStated : topic);
}

QString namesIn(const LogEntry& entry, Field field)
{
    return entry.redactedFields.contains(field) ? redactionMark : namesOf(entry.people.own.in(field));
}

std::vector<Sheet> logSheets(std::span<const LogEntry> entries, const LogStyle& style, const QTimeZone& zone)
{
    Sheet log{style.title,
              {{"Log number", "Bates range", "Date (" + QString::fromUtf8(zone.id()) + ')', "Type", "Author", "To",
                "Cc", "Bcc", "Embedded messages", "Description", "Basis", "Treatment", "Custodian", "Family"}}};
    for (const auto& [name, value] : extrasOf({}, style))
        log.rows.front().emplace_back(name);
    for (const LogEntry& entry : entries) {
        log.rows.push_back({entry.number, entry.bates, entry.date, entry.kind, namesIn(entry, Field::From),
                            namesIn(entry, Field::To), namesIn(entry, Field::Cc), namesIn(entry, Field::Bcc),
                            embeddedIn(entry), entry.description, basisOf(entry), treatmentOf(entry), entry.custodians,
                            entry.family});
        for (const auto& [name, value] : extrasOf(entry, style))
            log.rows.back().emplace_back(value);
    }
    Sheet names = listOfNames(entries);
    names.rows.insert(names.rows.begin(), std::vector<Cell>{keyTo(zone)});
    names.headerRow = 1;
    return {log, names};
}

std::vector<Sheet> logPages(std::span<const LogEntry> entries, const LogStyle& style, const QTimeZone& zone)
{
    const auto lines = [](QStringList parts) {
        parts.removeAll(QString());
        return parts.join('\n');
    };
    Sheet log{counted(std::ssize(entries), "document") + " withheld or redacted",
              {{keyTo(zone)},
               {"Log number,\nBates range", "Date,\ntype", "Participants", "Description", "Basis,\ntreatment",
                "Custodian,\nfamily"}},
              1};
    for (const LogEntry& entry : entries) {
        QStringList people;
        for (const auto& [field, name] : headerFields)
            if (const QString names = namesIn(entry, field); !names.isEmpty())
                people << (field == Field::From && entry.kind != u"Email" ? "Author" : name) + (": " + names);
        if (const QString embedded = embeddedIn(entry); !embedded.isEmpty())
            people << "Embedded: " + QString(embedded).replace("\n", "\nEmbedded: ");
        if (people.isEmpty())
            people << (entry.isAttachment ? "No author is recorded. See its parent." : "No author is recorded.");
        QStringList about{entry.description};
        for (const auto& [name, value] : extrasOf(entry, style))
            about << (value.isEmpty() ? QString() : name + ": " + value);
        log.rows.push_back({lines({entry.number, entry.bates}), lines({entry.date, entry.kind}), lines(people),
                            lines(about), lines({basisOf(entry), treatmentOf(entry)}),
                            lines({entry.custodians,
                                   QString(entry.family).replace("; family ", "\nFamily ").replace(" - ", "\nto ")})});
    }
    return {log, listOfNames(entries)};
}

} // namespace winnow
