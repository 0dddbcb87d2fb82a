#include "engine/deliver/volume.h"

#include "engine/deliver/stamped_pdf.h"
#include "engine/intake/digest.h"
#include "engine/people/correspondence.h"
#include "engine/text/dat.h"
#include "engine/text/error.h"
#include "engine/text/parallel.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace winnow {
namespace {

constexpr size_t filesPerFolder = 1000;
/// Neighbours share compressed blocks, so a thread takes a run of them at a time.
constexpr size_t itemsPerRun = 16;

const QStringList loadFileColumns{"BEGBATES",      "ENDBATES", "BEGATTACH", "ENDATTACH",  "PARENTID", "CUSTODIAN",
                                  "ALLCUSTODIANS", "FROM",     "TO",        "CC",         "BCC",      "SUBJECT",
                                  "FILENAME",      "DATESENT", "TIMEZONE",  "MESSAGEID",  "DOCTYPE",  "TREATMENT",
                                  "MD5",           "SHA256",   "TEXTPATH",  "NATIVEPATH", "PDFPATH"};

const QHash<QString, QString>& kindsByType()
{
    static const QHash<QString, QString> kinds = [] {
        QHash<QString, QString> all;
        for (const auto& [kind, types] : {std::pair{"Email", "email"},
                                          {"Calendar entry", "appointment"},
                                          {"Contact", "contact"},
                                          {"Task", "task"},
                                          {"Note", "note post journal"},
                                          {"Word-processing document", "doc docx rtf odt"},
                                          {"Spreadsheet", "xls xlsx xlsb ods"},
                                          {"Presentation", "ppt pptx odp"},
                                          {"PDF document", "pdf"},
                                          {"Text document", "text"},
                                          {"Web page", "html"},
                                          {"Image", "image"},
                                          {"Archive", "archive container mailbox"}})
            for (const QString& type : QString(types).split(' '))
                all[type] = kind;
        return all;
    }();
    return kinds;
}

/// What a program needs to open the native by. The rest of the file's name never becomes a path.
QString suffixOf(const Metadata& about, QByteArrayView original)
{
    static const QRegularExpression suffix(R"(\.([A-Za-z0-9]{1,8})\z)");
    const QString own = suffix.match(about.fileName).captured(1).toLower();
    const bool isMessage = about.type == u"email" || (about.fileName.isEmpty() && isMail(about));
    if (isMessage && !QStringList{"msg", "oft", "emlx", "dat", "mht", "mhtml", "pdf", "tif", "tiff"}.contains(own))
        return original.startsWith("\xD0\xCF\x11\xE0") ? "msg" : original.startsWith("%PDF") ? "pdf" : "eml";
    if (!own.isEmpty())
        return own;
    if (QStringList{"appointment", "contact", "task", "note", "post", "journal"}.contains(about.type))
        return "eml";
    return about.type == u"text"                                         ? "txt"
           : kindsByType().contains(about.type) && about.type.size() < 5 ? about.type
                                                                         : "bin";
}

/// What every thread reads while it writes.
struct Volume {
    const VolumeSource& source;
    const BatesNumbers& given;
    const StagingFolder& folder;
    Custodians custodians;
    QHash<DocumentNumber, BatesRange> families; ///< By top.
};

/// Returns the item's row of the load file.
QByteArray writeItem(const Volume& volume, const Collection& collection, const PlannedItem& item, size_t place,
                     SentItem& record)
{
    const BatesRange bates = volume.given.value(item.document);
    const bool isWithheld = item.form == DeliveryForm::Withheld;
    const Document stored =
        collection.document(item.document, isWithheld ? Collection::Text::Without : Collection::Text::With);
    const Document sent = outgoing(collection, stored, item);
    const auto write = [&](const QString& kind, const QString& suffix, QByteArrayView content) {
        QString name = kind + '/' + QString::number(place / filesPerFolder + 1).rightJustified(4, '0') + '/' +
                       bates.begin() + '.' + suffix;
        volume.folder.write(name, content);
        return name.replace('/', '\\');
    };

    const QString text = isWithheld ? slipSheetText(bates) : outgoingText(sent, volume.source.zone);
    const QByteArray textFile = text.toUtf8();
    const QString textPath = write("TEXT", "txt", textFile);
    record = {item.document, stored.id, item.form, bates, digestOf(textFile)};

    // Hashes are of the file that goes. The original's would let a guess at what was taken out be checked.
    QByteArray hashed = textFile;
    QString nativePath;
    QString pdfPath;
    if (item.form == DeliveryForm::Native) {
        hashed = collection.original(stored);
        nativePath = write("NATIVES", suffixOf(sent.metadata, hashed), hashed);
    } else if (item.form != DeliveryForm::Text) {
        hashed = isWithheld ? slipSheetPdf(bates) : redactedPdf(text, bates);
        pdfPath = write("PDF", "pdf", hashed);
    }

    const Metadata& about = sent.metadata;
    const QStringList custodians = custodiansOf(volume.custodians, sent);
    const BatesRange family = volume.families.value(sent.family, bates);
    const bool isDated = about.date.isValid();
    return datLine(
        {bates.begin(),
         bates.end(),
         family.begin(),
         family.end(),
         sent.parent && volume.given.contains(*sent.parent) ? volume.given.value(*sent.parent).begin() : QString(),
         custodians.value(0),
         custodians.join("; "),
         about.from,
         about.to,
         about.cc,
         about.bcc,
         about.subject,
         about.fileName,
         isDated ? about.date.toTimeZone(volume.source.zone).toString("yyyy-MM-dd HH:mm:ss") : QString(),
         isDated ? QString::fromUtf8(volume.source.zone.id()) : QString(),
         about.messageId,
         isWithheld ? QString() : kindOfDocument(about),
         formName(item.form),
         isWithheld ? QString() : QString(QCryptographicHash::hash(hashed, QCryptographicHash::Md5).toHex()),
         isWithheld ? QString() : QString(digestOf(hashed).toHex()),
         textPath,
         nativePath,
         pdfPath});
}

} // namespace

void numberPlan(const VolumeSource& source, std::span<const PlannedItem> plan, BatesNumbers& given, BatesRange next,
                const Monitor& monitor)
{
    const Collection collection(source.collection);
    for (const PlannedItem& item : plan) {
        throwIfStopped(monitor.stop);
        if (given.contains(item.document))
            continue;
        int pages = 1;
        if (item.form == DeliveryForm::Redacted)
            pages = pagesOfRedacted(
                outgoingText(outgoing(collection, collection.document(item.document), item), source.zone));
        given.insert(item.document, takeBates(next, pages));
    }
}

std::vector<SentItem> writeVolume(const VolumeSource& source, std::span<const PlannedItem> plan,
                                  const BatesNumbers& given, const StagingFolder& folder, const QString& loadFile,
                                  const Monitor& monitor)
{
    Volume volume{source, given, folder, custodiansIn(Collection(source.collection))};
    for (const PlannedItem& item : plan)
        if (const DocumentNumber top = source.families.top(item.document); !volume.families.contains(top))
            if (const auto range = familyBates(given, source.families.members(top)))
                volume.families.insert(top, *range);

    std::vector<SentItem> sent(plan.size());
    std::vector<QByteArray> rows(plan.size());
    std::atomic<qint64> done = 0;
    shareOut((plan.size() + itemsPerRun - 1) / itemsPerRun, [&](Tickets& runs) {
        const Collection collection(source.collection);
        while (const auto run = runs.next()) {
            throwIfStopped(monitor.stop);
            for (size_t place = *run * itemsPerRun; place < std::min(plan.size(), (*run + 1) * itemsPerRun); ++place) {
                rows[place] = writeItem(volume, collection, plan[place], place, sent[place]);
                ++done;
            }
            monitor.report({"Writing documents", done, std::ssize(plan)});
        }
    });

    QByteArray table = datHeader(loadFileColumns);
    for (QByteArray& row : rows)
        table += std::exchange(row, {});
    folder.write(loadFile, table);
    return sent;
}

Custodians custodiansIn(const Collection& collection)
{
    Custodians custodians;
    Statement row =
        collection.database().run("SELECT document, custodian FROM sources WHERE custodian <> '' ORDER BY id");
    while (row.next())
        custodians[row.number(0)] << row.text(1);
    return custodians;
}

QStringList custodiansOf(const Custodians& custodians, const Document& document)
{
    QStringList names = custodians.value(document.number) + custodians.value(document.family);
    names.removeDuplicates();
    return names;
}

QString kindOfDocument(const Metadata& metadata)
{
    const QString kind = kindsByType().value(metadata.type, "Document");
    return isMail(metadata) && (kind == u"Document" || kind == u"Text document") ? "Email" : kind;
}

} // namespace winnow
