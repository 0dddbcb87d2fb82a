#include "engine/deliver/plan.h"

#include "engine/people/correspondence.h"
#include "engine/store/native_attachments.h"

#include <QRegularExpression>
#include <QSet>
#include <QTimeZone>

namespace winnow {
namespace {

/// Those with no original, and archives that a retry has opened: these hold documents of other families.
QSet<DocumentNumber> withoutNative(const Collection& collection)
{
    QSet<DocumentNumber> documents;
    Statement row = collection.database().run(R"(
        SELECT number FROM documents WHERE coalesce(original_size, 0) = 0 OR type = 'container'
        UNION SELECT document FROM sources WHERE path IN (SELECT path FROM containers))");
    while (row.next())
        documents << row.number(0);
    return documents;
}

/// Orders a family from its top downwards, so that an attachment's own attachments follow it.
QList<DocumentNumber> depthFirst(QList<DocumentNumber> members, const Parents& parents)
{
    QHash<DocumentNumber, QList<DocumentNumber>> lines;
    for (const DocumentNumber member : members) {
        QList<DocumentNumber>& line = lines[member] = ancestorsOf(parents, member);
        std::ranges::reverse(line);
        line << member;
    }
    std::ranges::sort(members, [&](DocumentNumber one, DocumentNumber other) { return lines[one] < lines[other]; });
    return members;
}

/// Each place in a field where the name stands as a whole, in any letter case and however its lines are broken.
void findName(const Document& document, Field field, const QString& name, std::vector<TextRange>& found)
{
    QStringList pieces = name.simplified().left(1000).split(' ', Qt::SkipEmptyParts);
    const QString& text = textOf(document, field);
    if (pieces.isEmpty() || !text.contains(pieces.first(), Qt::CaseInsensitive))
        return;
    std::ranges::transform(pieces, pieces.begin(),
                           [](const QString& piece) { return QRegularExpression::escape(piece); });
    const QRegularExpression form("(?<![A-Za-z0-9])" + pieces.join(R"([\s>_]+)") + "(?![A-Za-z0-9])",
                                  QRegularExpression::CaseInsensitiveOption |
                                      QRegularExpression::UseUnicodePropertiesOption);
    for (const QRegularExpressionMatch& match : form.globalMatch(text))
        found.push_back({field, match.capturedStart(), match.capturedEnd()});
}

/// Mail programs list attachments in the body, and name a message after the file or message that it carries.
void findNames(const Document& holder, const Document& held, const KeptBack& kept, std::vector<TextRange>& found)
{
    const std::vector<TextRange> blackouts = blackoutsOf(held, kept.redactions);
    const auto isKept = [&](Field field) {
        return kept.form == DeliveryForm::Withheld || std::ranges::count(blackouts, field, &TextRange::field) > 0;
    };
    QStringList titles; // Ordinary words, unlike a whole file name: one of them alone in a body is chance.
    if (isKept(Field::FileName)) {
        const QString name = QString(held.metadata.fileName).replace('\\', '/').section('/', -1);
        for (const Field field : {Field::Subject, Field::FileName, Field::Body})
            for (const QString& spelling : {held.metadata.fileName, name})
                findName(holder, field, spelling, found);
        titles << name.section('.', 0, -2).replace('_', ' ');
    }
    if (isKept(Field::Subject))
        titles << held.metadata.subject.mid(startOfTopic(held.metadata.subject));
    for (const QString& title : std::as_const(titles)) {
        const size_t words = wordsOf(title).size();
        if (words > 0)
            findName(holder, Field::Subject, title, found);
        if (words > 1)
            findName(holder, Field::Body, title, found);
    }
}

std::vector<int> idsOf(const QList<Redaction>& redactions)
{
    std::vector<int> ids;
    std::ranges::transform(redactions, std::back_inserter(ids), &Redaction::id);
    return ids;
}

} // namespace

DocumentSet protectedDocuments(const Coding& coding, const DocumentSet& existing)
{
    DocumentSet documents(existing.size());
    for (DocumentNumber document = 0; document < existing.size(); ++document)
        if (const Decision* call = coding.latest(document, privilegeField); call && isProtectiveCall(call->choice))
            documents.setBit(document);
    return documents & existing;
}

Parents parentsIn(const Collection& collection)
{
    Parents parents;
    Statement row = collection.database().run("SELECT number, parent FROM documents WHERE parent IS NOT NULL");
    while (row.next())
        parents.insert(row.number(0), row.number(1));
    return parents;
}

QList<DocumentNumber> ancestorsOf(const Parents& parents, DocumentNumber document)
{
    QList<DocumentNumber> ancestors;
    for (auto parent = parents.find(document); parent != parents.end() && ancestors.size() < parents.size();
         parent = parents.find(*parent))
        ancestors << *parent;
    return ancestors;
}

bool isSamePlan(std::span<const PlannedItem> one, std::span<const PlannedItem> other)
{
    const auto isSame = [](const auto& first, const auto& second) {
        return first.document == second.document && first.form == second.form &&
               idsOf(first.redactions) == idsOf(second.redactions);
    };
    return std::ranges::equal(one, other, [&](const PlannedItem& first, const PlannedItem& second) {
        return isSame(first, second) && std::ranges::equal(first.within, second.within, isSame);
    });
}

std::vector<PlannedItem> planDelivery(const Collection& collection, const Families& families, const Coding& coding,
                                      const Redactions& redactions, const DocumentSet& documents)
{
    const Parents parents = parentsIn(collection);
    const QSet<DocumentNumber> textOnly = withoutNative(collection);
    QHash<DocumentNumber, int> inNatives;
    collection.propertyValues(nativeAttachmentsProperty,
                              [&](DocumentNumber row, const QString& count) { inNatives[row] = count.toInt(); });
    std::vector<PlannedItem> plan;
    for (const DocumentNumber top : membersOf(families.completed(documents))) {
        if (families.top(top) != top)
            continue;
        const QList<DocumentNumber> members = depthFirst(families.members(top), parents);
        QHash<DocumentNumber, QList<KeptBack>> within;
        QHash<DocumentNumber, int> descendants;
        QList<KeptBack> kept;
        for (const DocumentNumber member : members) {
            const QString call = coding.choice(member, privilegeField);
            if (isProtectiveCall(call))
                kept.append({member, formOfCall(call), redactions.value(member)});
            for (const DocumentNumber ancestor : ancestorsOf(parents, member)) {
                ++descendants[ancestor];
                if (isProtectiveCall(call))
                    within[ancestor] << kept.last();
            }
        }
        for (const DocumentNumber member : members) {
            // A load file's native can hold what has no row, or what the load file lists as a sibling.
            const bool holdsMore = inNatives.value(member) > descendants.value(member);
            for (const KeptBack& other : holdsMore && !descendants.contains(member) ? kept : QList<KeptBack>())
                if (other.document != member && other.document != top)
                    within[member] << other;
            const bool isText =
                within.contains(member) || textOnly.contains(member) || (holdsMore && descendants.contains(member));
            const QString call = coding.choice(member, privilegeField);
            const DeliveryForm form = isProtectiveCall(call) ? formOfCall(call)
                                      : isText               ? DeliveryForm::Text
                                                             : DeliveryForm::Native;
            if (documents.testBit(member))
                plan.push_back({member, form, redactions.value(member), within.value(member)});
        }
    }
    return plan;
}

Omissions omissionsOf(const Collection& collection, const Document& document, const PlannedItem& item)
{
    std::vector<TextRange> names;
    for (const KeptBack& kept : item.within)
        findNames(document,
                  collection.document(kept.document,
                                      kept.redactions.isEmpty() ? Collection::Text::Without : Collection::Text::With),
                  kept, names);
    // An archive's text is the paths of its entries, and a folder's name says as much as a file's.
    if (!item.within.isEmpty() && document.metadata.type == u"archive" && !document.text.isEmpty())
        names.push_back({Field::Body, 0, document.text.size()});
    if (std::ranges::count(names, Field::Subject, &TextRange::field) > 0 && !document.metadata.fileName.isEmpty())
        names.push_back({Field::FileName, 0, document.metadata.fileName.size()});
    if (item.form != DeliveryForm::Redacted)
        return {{}, joinedRanges(document, std::move(names))};
    std::ranges::copy(blackoutsOf(document, item.redactions), std::back_inserter(names));
    return {joinedRanges(document, std::move(names))};
}

Document outgoing(const Collection& collection, const Document& document, const PlannedItem& item)
{
    Document sent{.number = document.number, .parent = document.parent, .family = document.family};
    if (item.form == DeliveryForm::Withheld)
        return sent;

    const Omissions omitted = omissionsOf(collection, document, item);
    const bool isRedacted = item.form == DeliveryForm::Redacted;
    const auto remaining = [&](Field field) {
        const QStringView text = textOf(document, field);
        QString kept;
        qsizetype from = 0;
        for (const TextRange& range : isRedacted ? omitted.redacted : omitted.names)
            if (range.field == field)
                kept.append(text.first(range.begin).sliced(std::exchange(from, range.end)))
                    .append(isRedacted ? redactionMark : withheldNameMark);
        return from == 0 ? textOf(document, field) : kept.append(text.sliced(from));
    };
    // No reviewer reads a message's id, and it can be made from the subject.
    const bool isWhole = !isRedacted && omitted.names.empty();
    sent.metadata = {document.metadata.type,     remaining(Field::Subject), remaining(Field::From),
                     remaining(Field::To),       remaining(Field::Cc),      remaining(Field::Bcc),
                     remaining(Field::FileName), document.metadata.date,    isWhole ? document.metadata.messageId : ""};
    sent.text = remaining(Field::Body);
    return sent;
}

QString outgoingText(const Document& document, const QTimeZone& zone)
{
    const Metadata& about = document.metadata;
    if (!isMail(about) && about.subject.isEmpty())
        return document.text;
    const QDateTime date = about.date.isValid() ? about.date.toTimeZone(zone) : QDateTime();
    QString header;
    for (const auto& [name, value] :
         {std::pair{"From", about.from},
          {"Sent", date.isValid() ? date.toString("yyyy-MM-dd HH:mm ") + QString::fromUtf8(zone.id()) : QString()},
          {"To", about.to},
          {"Cc", about.cc},
          {"Bcc", about.bcc},
          {"Subject", about.subject}})
        if (!value.isEmpty())
            header += name + (": " + value) + '\n';
    return header + '\n' + document.text;
}

} // namespace winnow
