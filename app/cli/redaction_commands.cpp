#include "app/cli/command.h"
#include "engine/deliver/plan.h"
#include "engine/workbench/passages.h"

namespace winnow::cli {
namespace {

QString markedWords(const Document& document, const TextRange& range)
{
    return textOf(document, range.field).mid(range.begin, range.end - range.begin).simplified();
}

void redact(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const Document document = matter.collection().document(matter.numberOf(arguments[1]));
    // Every repetition of a passage is redacted with it, so words that occur twice are not ambiguous.
    QList<TextRange> passages = findPassages(document, arguments[2]);
    if (options.isSet("through")) {
        const TextRange first = findPassage(document, arguments[2]);
        const TextRange last = findPassage(document, options.value("through"));
        if (last.field != first.field || last.end < first.end)
            throw InputError(
                "The words of --through must come after the first ones, in the same part of the document.");
        passages = {{first.field, first.begin, last.end}};
    }
    storeRedactions(matter.work().database(), document, passages, reviewerOf(options));
    if (matter.work().coding().choice(document.number, privilegeField) != u"partly")
        tell(QString("To produce it redacted: winnow-cli code MATTER privilege partly %1").arg(document.id));
}

void unredact(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const DocumentNumber document = matter.numberOf(arguments[1]);
    QList<Redaction> redactions = standingRedactions(matter.work().database(), document).value(document);
    if (options.isSet("number"))
        redactions.removeIf(
            [id = int(numberOf(options, "number", 1, 2e9))](const Redaction& one) { return one.id != id; });
    if (redactions.isEmpty())
        throw InputError(QString("%1 has no such redaction.").arg(arguments[1]));
    removeRedactions(matter.work().database(), redactions, reviewerOf(options));
    tell(QString("Removed %1.").arg(counted(redactions.size(), "redaction")));
}

void redactions(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const Document document = matter.collection().document(matter.numberOf(arguments[1]));
    const QList<Redaction> marked =
        standingRedactions(matter.work().database(), document.number).value(document.number);
    if (options.isSet("text"))
        return printLine(
            outgoingText(outgoing(matter.collection(), document, {document.number, DeliveryForm::Redacted, marked}),
                         matter.settings().zone));
    printRow({"number", "part", "words", "stale", "reviewer", "time"});
    for (const Redaction& one : marked) {
        const bool isStale = one.isStale(document);
        printRow({QString::number(one.id), partName(one.range.field), isStale ? "" : markedWords(document, one.range),
                  isStale ? "yes" : "no", one.reviewer, one.time.toString(Qt::ISODate)});
    }
}

} // namespace

QList<Command> redactionCommands()
{
    return {
        {"redact",
         "MATTER ID WORDS",
         "Mark the passage with these words, in the text or the header, as privileged.",
         {{"through", "Go on to the end of these words", "WORDS"}, reviewerOption},
         redact},
        {"unredact",
         "MATTER ID",
         "Remove a document's redactions.",
         {{"number", "Only this one", "N"}, reviewerOption},
         unredact},
        {"redactions",
         "MATTER ID",
         "Print a document's redactions as CSV.",
         {{"text", "Print what they leave of it instead"}},
         redactions},
    };
}

} // namespace winnow::cli
