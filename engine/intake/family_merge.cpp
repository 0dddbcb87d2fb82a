#include "engine/intake/family_merge.h"

#include "engine/intake/digest.h"

namespace winnow {
namespace {

constexpr auto tnefSignature = "\x78\x9F\x3E\x22";

bool has(const QList<Problem>& problems, const QString& reason)
{
    return std::ranges::count(problems, reason, &Problem::reason) > 0;
}

bool hasOriginal(const Collection& collection, DocumentNumber document)
{
    return collection.database()
        .run("SELECT original_size FROM documents WHERE number = ?", document)
        .single<qint64>()
        .has_value();
}

/// What the document already says of itself stands: a load file may have said it.
void keepWhatIsKnown(const Document& stored, const Provenance& known, Item& item)
{
    for (const auto part : {&Metadata::subject, &Metadata::from, &Metadata::to, &Metadata::cc, &Metadata::bcc,
                            &Metadata::fileName, &Metadata::messageId, &Metadata::references})
        if (!(stored.metadata.*part).isEmpty())
            item.metadata.*part = stored.metadata.*part;
    if (stored.metadata.date.isValid())
        item.metadata.date = stored.metadata.date;
    item.properties.removeIf(
        [&](const Property& found) { return std::ranges::count(known.properties, found.name, &Property::name) > 0; });
    item.properties = known.properties + item.properties;
}

/// Only a document with a problem is changed, or one whose wrapper has now been opened.
void improve(CollectionWriter& writer, const Collection& collection, DocumentNumber number, Item item, bool unwrapped)
{
    const Provenance known = collection.provenance(collection.document(number, Collection::Text::Without));
    if (known.problems.isEmpty() && !unwrapped)
        return;
    const Document stored = collection.document(number);
    const bool hadBytes = hasOriginal(collection, number);
    // The password that opened it before may not be among those given now.
    const bool locksAgain = has(item.problems, "encrypted") && !has(known.problems, "encrypted") &&
                            !has(known.problems, "unsupported") && hadBytes;
    if (locksAgain || (item.text.size() < stored.text.size() && !item.problems.isEmpty()) ||
        (hadBytes && item.original.isEmpty() && !item.problems.isEmpty()))
        return;

    // Its own bytes cannot make up for a missing parent or page.
    for (const Problem& problem : known.problems)
        if (problem.reason == "missing" && hadBytes && !has(item.problems, "missing") &&
            item.original == collection.original(stored))
            item.problems << problem;
    const auto alike = [](const Problem& a, const Problem& b) { return a.reason == b.reason && a.detail == b.detail; };
    if (item.text == stored.text && std::ranges::equal(item.problems, known.problems, alike) &&
        (hadBytes || item.original.isEmpty()))
        return;
    keepWhatIsKnown(stored, known, item);
    writer.replace(number, item);
}

struct StoredAttachment {
    DocumentNumber number = 0;
    QString name;
    QByteArray digest;
    bool isRow = false; ///< Of a load file.
};

QList<StoredAttachment> attachmentsOf(const Collection& collection, DocumentNumber parent)
{
    QList<StoredAttachment> attachments;
    Statement row =
        collection.database().run("SELECT number, file_name, (SELECT count(*) FROM sources WHERE document = number) "
                                  "FROM documents WHERE parent = ? ORDER BY number",
                                  parent);
    while (row.next()) {
        const Document document{row.number(0)};
        attachments.push_back(
            {document.number, row.text(1),
             digestOf(hasOriginal(collection, document.number) ? collection.original(document) : QByteArray()),
             row.number(2) > 0});
    }
    return attachments;
}

struct Merge {
    CollectionWriter& writer;
    const Collection& collection;
    const QList<Item>& family;
    QHash<int, QList<int>> children; ///< Places in `family`, by their parent's.
    int added = 0;

    void add(int place, DocumentNumber parent)
    {
        const DocumentNumber number = writer.attach(family[place], parent);
        ++added;
        for (const int child : children.value(place))
            add(child, number);
    }

    /// Whether it is a winmail.dat or an S/MIME wrapper that could not be read, and is now read as part of its message.
    bool isOpenedWrapper(const StoredAttachment& attachment, int message) const
    {
        const auto isSame = [&](int child) {
            return family[child].metadata.fileName == attachment.name ||
                   digestOf(family[child].original) == attachment.digest;
        };
        const Document document = collection.document(attachment.number, Collection::Text::Without);
        if (attachment.isRow || !family[message].problems.isEmpty() ||
            !has(collection.provenance(document).problems, "unsupported") || !hasOriginal(collection, document.number))
            return false;
        const QString suffix = attachment.name.right(4).toLower();
        return (suffix == ".p7m" || suffix == ".p7s" || collection.original(document).startsWith(tnefSignature)) &&
               std::ranges::none_of(children.value(message), isSame);
    }

    void merge(int place, DocumentNumber number)
    {
        QList<StoredAttachment> stored = attachmentsOf(collection, number);
        // A wrapper stays, for the sake of its id and coding, but only says what became of it.
        bool unwrapped = false;
        for (const StoredAttachment& one : std::as_const(stored))
            if (isOpenedWrapper(one, place)) {
                writer.replace(one.number,
                               {.metadata = {.type = "container", .fileName = one.name},
                                .text = "This wrapper has since been opened. What it held is part of its message."});
                unwrapped = true;
            }
        improve(writer, collection, number, family[place], unwrapped);
        if (std::ranges::any_of(stored, &StoredAttachment::isRow))
            return; // The load file has said what the family is.

        // Attachments are paired by name and bytes, then by bytes, then by name.
        QList<int> unpaired = children.value(place);
        QHash<int, QByteArray> digests;
        for (const int child : std::as_const(unpaired))
            digests[child] = digestOf(family[child].original);
        for (const auto& rule : {std::pair(true, true), {false, true}, {true, false}}) {
            QList<int> left;
            for (const int child : std::as_const(unpaired)) {
                const auto twin = std::ranges::find_if(stored, [&](const StoredAttachment& one) {
                    return (rule.first ? one.name == family[child].metadata.fileName
                                       : !family[child].original.isEmpty()) &&
                           (!rule.second || one.digest == digests[child]);
                });
                if (twin == stored.end())
                    left << child;
                else
                    merge(child, stored.takeAt(twin - stored.begin()).number);
            }
            unpaired = left;
        }
        for (const int child : std::as_const(unpaired))
            add(child, number);
    }
};

} // namespace

int mergeFamily(CollectionWriter& writer, const Collection& collection, DocumentNumber top, const QList<Item>& family)
{
    Merge merge{writer, collection, family};
    for (int place = 1; place < family.size(); ++place)
        merge.children[family[place].parent] << place;
    merge.merge(0, top);
    return merge.added;
}

} // namespace winnow
