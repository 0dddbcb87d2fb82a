#include "engine/intake/load_content.h"

#include "engine/intake/sources.h"
#include "engine/store/native_attachments.h"
#include "engine/text/decode.h"
#include "engine/text/missing_lines.h"
#include "engine/text/tokenizer.h"
#include "engine/text/wording.h"

#include <QFileInfo>

namespace winnow {
namespace {

bool hasWords(const QString& text)
{
    return bool(Tokenizer(text).next());
}

std::optional<Content> fetch(LinkedFiles& files, const QString& written, const QString& what, QList<Problem>& problems)
{
    if (written.isEmpty())
        return {};
    const auto located = files.locate(written, what);
    if (const auto* problem = std::get_if<Problem>(&located)) {
        problems << *problem;
        return {};
    }
    const QFileInfo file(std::get<QString>(located));
    const auto loaded = loadBytes({file.filesystemFilePath()});
    if (const auto* problem = std::get_if<Problem>(&loaded)) {
        problems.push_back({problem->reason, QString("Its %1, %2: %3").arg(what, written, problem->detail)});
        return {};
    }
    return Content{std::get<QByteArray>(loaded), file.fileName()};
}

/// Returns where the text now starts.
int appendText(Item& item, const QString& text)
{
    if (!item.text.isEmpty() && !text.isEmpty())
        item.text += item.text.endsWith('\n') ? "\n" : "\n\n";
    const int start = int(item.text.size());
    item.text += text;
    return start;
}

void fillBlanks(Item& item, const Item& native)
{
    Metadata& about = item.metadata;
    const Metadata& own = native.metadata;
    // A row may give a file's author as its sender, so only recipients make it an email whatever its native is.
    if (about.to.isEmpty() && about.cc.isEmpty() && about.bcc.isEmpty() && own.type != "other")
        about.type = own.type;
    // A blank Bcc beside a filled To is what the row says, so people come from the native only if it names none.
    if (about.from.isEmpty() && about.to.isEmpty() && about.cc.isEmpty() && about.bcc.isEmpty())
        std::tie(about.from, about.to, about.cc, about.bcc) = std::tie(own.from, own.to, own.cc, own.bcc);
    for (QString Metadata::* field :
         {&Metadata::subject, &Metadata::fileName, &Metadata::messageId, &Metadata::references})
        if ((about.*field).isEmpty())
            about.*field = own.*field;
    if (!about.date.isValid())
        about.date = own.date;
}

void addNative(Item& item, const LoadFileRow& row, const QList<Item>& family, QList<Problem>& unread)
{
    const Item& native = family.first();
    fillBlanks(item, native);
    if (hasWords(item.text)) {
        appendText(item, linesMissingFrom(item.text, native.text));
    } else {
        item.text = native.text;
        item.ranges = native.ranges;
    }
    unread += native.problems;
    const auto listed = std::ranges::find(item.properties, nativeAttachmentsProperty, &Property::name);
    if (const auto held = std::ranges::count(family, 0, &Item::parent);
        listed != item.properties.end() && held > listed->value.toInt())
        item.problems.push_back(
            {"missing",
             QString("Its native holds %1, but the load file has rows for only %2. The others cannot be searched.")
                 .arg(counted(held, "attachment"), listed->value)});
    item.properties.removeIf([](const Property& column) { return column.name == nativeAttachmentsProperty; });
    if (family.size() > 1)
        item.properties.push_back({nativeAttachmentsProperty, QString::number(family.size() - 1)});
    // A row is one document. If the native's attachments have no rows of their own, their words must be found here.
    if (!row.hasAttachments && family.size() > 1) {
        QString attached;
        for (const Item& attachment : family.mid(1)) {
            attached += attachment.text + '\n';
            for (const Problem& problem : attachment.problems)
                if (problem.reason != "no-text")
                    item.problems.push_back({problem.reason, QString("In the native's attachment “%1”: %2")
                                                                 .arg(attachment.metadata.title(), problem.detail)});
        }
        const QString added = linesMissingFrom(item.text, attached);
        if (!added.isEmpty())
            item.ranges.push_back(
                {LabelledRange::Note, appendText(item, added), int(added.size()), "In the native's attachments"});
    }
}

QList<Content> fetchImages(const LoadFileRow& row, LinkedFiles& files, QList<Problem>& problems)
{
    QList<Content> images;
    QList<Problem> lost;
    for (const QString& path : row.imagePaths)
        if (const auto image = fetch(files, path, "page image", lost))
            images << *image;
    if (lost.size() > 1)
        lost.first().detail += QString(" Nor could %1 be had.").arg(counted(lost.size() - 1, "other"));
    problems += lost.mid(0, 1);
    return images;
}

void recognise(Item& item, const QList<Content>& images, const FileReader& read)
{
    item.text.clear();
    item.ranges.clear();
    for (int number = 1; const Content& image : images) {
        const Item page = read(image).first();
        const int start = appendText(item, page.text);
        if (images.size() == 1)
            item.ranges = page.ranges;
        else
            item.ranges.push_back(
                {LabelledRange::Page, start, int(page.text.size()), QString("Page %1").arg(number++)});
        for (const Problem& problem : page.problems)
            if (problem.reason != "no-text")
                item.problems.push_back(
                    {problem.reason, QString("Its page image %1: %2").arg(image.name, problem.detail)});
    }
}

QString lineOf(const Property& column)
{
    return column.name + ": " + column.value.simplified();
}

/// With nothing else to show or search, a reviewer has at least what the row says.
void standIn(Item& item, const LoadFileRow& row)
{
    QStringList lines;
    for (const Property& column : std::as_const(item.properties))
        if (column.value != row.textPath && column.value != row.nativePath && !column.value.contains('\\'))
            lines << lineOf(column);
    item.text = lines.join('\n');
    item.ranges.clear();
    if (!lines.isEmpty())
        item.ranges.push_back({LabelledRange::Sheet, 0, int(item.text.size()), "No text; the load file's columns"});
}

} // namespace

bool isStandInText(const QString& text, const QList<Property>& columns)
{
    return std::ranges::all_of(text.split('\n'),
                               [&](const QString& line) { return std::ranges::count(columns, line, lineOf) > 0; });
}

QList<Content> RowFiles::toRead() const
{
    return native ? QList{*native} : images.isEmpty() || hasWords(item.text) ? QList<Content>() : images;
}

qint64 RowFiles::size() const
{
    qint64 size = item.text.size() * 2 + (native ? native->bytes.size() : 0);
    for (const Content& image : images)
        size += image.bytes.size();
    return size;
}

RowFiles fetchRowFiles(const LoadFileRow& row, LinkedFiles& files)
{
    RowFiles fetched{row.item};
    Item& item = fetched.item;
    if (const auto file = fetch(files, row.textPath, "text file", item.problems)) {
        const QString text = decodeText(file->bytes);
        appendText(item, hasWords(item.text) ? linesMissingFrom(item.text, text) : text);
    }
    fetched.native = fetch(files, row.nativePath, "native file", item.problems);
    fetched.images = fetchImages(row, files, item.problems);
    return fetched;
}

RowContent finishRow(const LoadFileRow& row, const RowFiles& files, const FileReader& read)
{
    RowContent content{files.item};
    Item& item = content.item;
    const QList<Content>& images = files.images;
    QList<Problem> unread;
    if (files.native) {
        item.original = files.native->bytes;
        addNative(item, row, read(*files.native), unread);
    }
    if (!images.isEmpty() && !hasWords(item.text))
        recognise(item, images, read);
    if (!images.isEmpty() && !files.native && item.metadata.type == "text")
        item.metadata.type = images.first().bytes.startsWith("%PDF") ? "pdf" : "image";
    if (images.size() == 1 && item.original.isEmpty())
        item.original = images.first().bytes;
    else
        std::ranges::transform(images, std::back_inserter(content.images), &Content::bytes);

    // A native that Winnow cannot read costs nothing if its text came with it.
    for (const Problem& problem : std::as_const(unread))
        if (problem.reason != "no-text" && (problem.reason != "unsupported" || !hasWords(files.item.text)))
            item.problems.push_back({problem.reason, "Its native file: " + problem.detail});
    if (!hasWords(item.text) && !hasWords(item.metadata.subject) && item.problems.isEmpty())
        item.problems.push_back({"no-text", row.number > 0
                                                ? QString("Row %1 has no words in its subject or text.").arg(row.number)
                                                : "It has no words."});
    if (row.namesFiles() && !hasWords(item.text))
        standIn(item, row);
    return content;
}

std::optional<Item> rowAfterRetry(Item item, bool hasAttachments, const QList<Item>& family)
{
    const qsizetype before = item.problems.size();
    const auto isInOriginal = [](const Problem& problem) {
        return problem.detail.startsWith("Its native file:") || problem.detail.startsWith("In the native's");
    };
    if (item.problems.removeIf(isInOriginal) == 0)
        return {};
    const QString stored = item.text;
    if (isStandInText(stored, item.properties))
        item.text.clear();
    const Item read =
        finishRow({.hasAttachments = hasAttachments}, {item, Content()}, [&](const Content&) { return family; }).item;
    return read.problems.size() < before || (read.text != stored && hasWords(read.text)) ? std::optional(read)
                                                                                         : std::nullopt;
}

} // namespace winnow
