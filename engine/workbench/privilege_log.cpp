#include "engine/workbench/privilege_log.h"

#include "engine/deliver/log_record.h"
#include "engine/deliver/volume.h"
#include "engine/report/report_file.h"
#include "engine/text/error.h"
#include "engine/text/listing.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/structure.h"

namespace winnow {
namespace {

/// So many words on end from a document are a quotation of it, not a description.
constexpr size_t quotationLength = 6;

struct LogSources {
    const DeliveryState& state;
    const Collection collection;
    std::shared_ptr<const People> people;
    BatesNumbers bates;
    QHash<DocumentNumber, int> numbers;
    QHash<DocumentNumber, QString> descriptions;
    Custodians custodians;
};

bool quotes(const QString& text, const Document& document)
{
    const std::vector<std::string> words = wordsOf(text);
    const Metadata& about = document.metadata;
    for (const QString& title :
         {about.subject.mid(startOfTopic(about.subject)), about.fileName.section('.', 0, -2).replace('_', ' ')})
        if (const std::vector<std::string> whole = wordsOf(title);
            whole.size() > 1 && !std::ranges::search(words, whole).empty())
            return true;
    if (words.size() < quotationLength)
        return false;
    for (const Field field : {Field::Subject, Field::FileName, Field::Body}) {
        const std::vector<std::string> own = wordsOf(textOf(document, field));
        for (size_t first = 0; first + quotationLength <= words.size(); ++first)
            if (!std::ranges::search(own, std::span(words).subspan(first, quotationLength)).empty())
                return true;
    }
    return false;
}

QString familyOf(const LogSources& from, const Document& document)
{
    const auto cite = [&](DocumentNumber one) {
        return from.bates.contains(one) ? from.bates[one].begin() : logNumberText(from.numbers.value(one));
    };
    const QList<DocumentNumber> members = from.state.matter.snapshot->families().members(document.number);
    if (members.size() == 1)
        return {};
    const auto range = familyBates(from.bates, members);
    const QString place = !document.parent                   ? "Has " + counted(members.size() - 1, "attachment")
                          : cite(*document.parent).isEmpty() ? QString("Its parent is not withheld")
                                                             : "Parent " + cite(*document.parent);
    return range ? place + "; family " + range->text() : place;
}

QStringList warningsOn(const LogEntry& entry, const DeliveryState& state)
{
    QStringList warnings;
    if (entry.bases.isEmpty())
        warnings << "No basis is coded";
    if (state.matter.coding.choice(entry.document, subjectMatterField).isEmpty() && entry.description == entry.draft)
        warnings << "No subject matter is coded";
    if (entry.form == DeliveryForm::Redacted && !state.redactions.contains(entry.document))
        warnings << "No passage is marked";
    if (entry.bases.contains("attorney_client") && entry.carriers.isEmpty() &&
        entry.people.with(PrivilegeRole::Conferring).isEmpty())
        warnings << "No attorney is on it";
    if (entry.bases == QStringList{"attorney_client"} &&
        std::ranges::count(entry.people.own.people, std::optional(PrivilegeRole::Breaking), &Participant::role) > 0)
        warnings << "A third party is on it";
    return warnings;
}

LogEntry entryOf(const LogSources& from, DocumentNumber number)
{
    const MatterState& matter = from.state.matter;
    const Document document = from.collection.document(number);
    const auto value = [&](const QString& field) { return matter.coding.choice(number, field); };
    LogEntry entry{.document = number,
                   .id = document.id,
                   .number = logNumberText(from.numbers.value(number)),
                   .bates = from.bates.contains(number) ? from.bates[number].text() : QString(),
                   .kind = kindOfDocument(document.metadata),
                   .isAttachment = document.parent.has_value(),
                   .people = from.people->participants(number),
                   .bases = choicesIn(value(basisField)),
                   .basis = matter.field(basisField).labelOf(value(basisField)),
                   .subjectMatter = value(subjectMatterField),
                   .form = formOfCall(value(privilegeField)),
                   .custodians = custodiansOf(from.custodians, document).join("; "),
                   .family = familyOf(from, document),
                   .notes = value(notesField)};

    QDateTime date = document.metadata.date;
    for (const DocumentNumber ancestor : ancestorsOf(from.state.parents, number)) {
        if (!date.isValid())
            date = from.collection.document(ancestor, Collection::Text::Without).metadata.date;
        if (!isMail(document.metadata) && entry.carriers.isEmpty())
            entry.carriers = Participants{from.people->participants(ancestor).own}.with(PrivilegeRole::Conferring);
    }
    entry.date = date.isValid() ? date.toTimeZone(matter.zone).toString("yyyy-MM-dd HH:mm") : "Undated";
    // A file's author is not a correspondent, so the list of people does not have them.
    if (!isMail(document.metadata) && entry.people.own.people.isEmpty() && !document.metadata.from.isEmpty())
        entry.people.own.people.append({-1, document.metadata.from.simplified().left(200)});

    // What is redacted stays so in the log, even in the columns that the lead adds.
    const QList<Redaction> redactions = from.state.redactions.value(number);
    const Metadata shown = outgoing(from.collection, document, {number, DeliveryForm::Redacted, redactions}).metadata;
    entry.subject = shown.subject;
    entry.fileName = shown.fileName;
    for (const TextRange& blackout : blackoutsOf(document, redactions))
        if (entry.form == DeliveryForm::Redacted)
            entry.redactedFields << blackout.field;

    const bool isQuoted = quotes(entry.subjectMatter, document);
    if (isQuoted)
        entry.subjectMatter.clear();
    entry.draft = draftDescription(entry);
    entry.description = from.descriptions.value(number, entry.draft);
    entry.warnings = warningsOn(entry, from.state);
    if (entry.description == entry.draft && isQuoted)
        entry.warnings << "The subject matter quotes the document, so it is left out";
    if (entry.description != entry.draft && quotes(entry.description, document))
        entry.warnings << "The description quotes the document";
    return entry;
}

/// Produced documents by their Bates numbers, and then the rest family by family.
std::vector<DocumentNumber> inLogOrder(const DeliveryState& state, const Database& work, const DocumentSet& documents)
{
    const BatesNumbers bates = storedBates(work);
    const QHash<DocumentNumber, int> numbers = storedLogNumbers(work);
    std::vector<std::tuple<int, bool, QString, DocumentNumber, DocumentNumber>> keys;
    for (const DocumentNumber document : membersOf(documents))
        keys.emplace_back(numbers.value(document, std::numeric_limits<int>::max()), !bates.contains(document),
                          bates.value(document).begin(), state.matter.snapshot->families().top(document), document);
    std::ranges::sort(keys);
    std::vector<DocumentNumber> ordered;
    std::ranges::transform(keys, std::back_inserter(ordered), [](const auto& key) { return std::get<4>(key); });
    return ordered;
}

} // namespace

QStringList PrivilegeLog::warnings() const
{
    QMap<QString, QStringList> ids;
    for (const LogEntry& entry : entries)
        for (const QString& warning : entry.warnings)
            ids[warning] << entry.id;
    if (!unlogged.isEmpty())
        ids["Went out withheld or redacted, but has since been purged or lost its privilege call, so is not logged"] =
            unlogged;
    QStringList lines;
    for (const auto& [warning, those] : ids.asKeyValueRange())
        lines << warning + ": " + someOf(those) + '.';
    return lines;
}

DocumentSet loggedDocuments(const DeliveryState& state, int production)
{
    const Snapshot& snapshot = *state.matter.snapshot;
    const Database work = workOf(snapshot);
    if (production != 0)
        return loggedFor(state, itemsOfProduction(work, productionNumbered(work, production).number));
    const BatesNumbers bates = storedBates(work);
    DocumentSet due(snapshot.size());
    for (DocumentNumber document = 0; document < due.size(); ++document)
        due.setBit(document,
                   bates.contains(document) || state.matter.coding.choice(document, responsiveField) == u"yes");
    return due | snapshot.families().completed(due & snapshot.documents());
}

DocumentSet loggedFor(const DeliveryState& state, std::span<const SentItem> delivery)
{
    DocumentSet sent(state.keptBack.size());
    for (const SentItem& item : delivery)
        if (item.document < sent.size())
            sent.setBit(item.document);
    const Snapshot& snapshot = *state.matter.snapshot;
    const BatesNumbers bates = storedBates(workOf(snapshot));
    DocumentSet logged = snapshot.families().completed(sent) & state.keptBack;
    for (const DocumentNumber document : membersOf(logged))
        logged.setBit(document, !bates.contains(document));
    return logged | sent;
}

PrivilegeLog privilegeLogOf(const DeliveryState& state, const DocumentSet& documents, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.matter.snapshot;
    const Database work = workOf(snapshot);
    const LogSources from{state,
                          snapshot.collection(),
                          peopleOf(state.matter, stop),
                          storedBates(work),
                          storedLogNumbers(work),
                          storedDescriptions(work),
                          custodiansIn(snapshot.collection())};
    PrivilegeLog log;
    for (const DocumentNumber document : inLogOrder(state, work, documents & state.keptBack)) {
        throwIfStopped(stop);
        log.entries.push_back(entryOf(from, document));
    }
    Statement row = work.run("SELECT document FROM sent_items AS sent WHERE form >= ? AND production = "
                             "(SELECT max(production) FROM sent_items WHERE document = sent.document)",
                             int(DeliveryForm::Redacted));
    while (row.next())
        if (const DocumentNumber document = row.number(0);
            document < documents.size() && documents.testBit(document) && !state.keptBack.testBit(document))
            log.unlogged << from.bates.value(document).begin();
    return log;
}

PrivilegeLog exportPrivilegeLog(const DeliveryState& state, const DocumentSet& documents, const QString& path,
                                const LogStyle& style, const std::stop_token& stop)
{
    const ReportFormat format = reportFormatOf(path);
    Database work = workOf(*state.matter.snapshot);
    assignLogNumbers(work, inLogOrder(state, work, documents & state.keptBack));
    PrivilegeLog log = privilegeLogOf(state, documents, stop);

    const QTimeZone& zone = state.matter.zone;
    if (format == ReportFormat::Pdf) {
        writePdf(path, style.title, logPages(log.entries, style, zone), {.widths = logPageWidths});
    } else if (const std::vector<Sheet> sheets = logSheets(log.entries, style, zone); format == ReportFormat::Xlsx) {
        writeXlsx(path, sheets);
    } else {
        writeCsv(path, {sheets.front()});
        writeCsv(path.chopped(4) + "-names.csv", {sheets.back()});
    }
    return log;
}

} // namespace winnow
