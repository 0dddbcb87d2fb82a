#include "engine/formats/pst.h"

#include "engine/formats/mapi_mime.h"
#include "engine/formats/pst_item.h"
#include "engine/text/wording.h"

#include <QSet>

// libpff often fails on a folder's table of contents in a compressed OST. The file's index names each item's folder
// too, so that is what is walked, and the count that each folder states is the check on it.
namespace winnow {
namespace {

/// The low bits of a node's id say what it is.
enum NodeKind : std::uint8_t { FolderNode = 2, ItemNode = 4, KindBits = 0x1F };

constexpr int deepestFolder = 500;
/// How many items of each folder are searched for the addresses of people whom another item gives only by X.500 path.
constexpr int itemsSearchedForAddresses = 500;

struct Walker {
    std::function<void(const QString& place, libpff_item_t* item, int number)> onItem;
    std::function<void(const QString& place, const Problem& problem)> onLoss;
    QSet<QString> folders;
    QSet<quint32> seen;

    /// Returns whether the node is an item.
    bool walk(libpff_item_t* node, const QString& folder, int number, int depth)
    {
        const auto id = pffResult<uint32_t>(libpff_item_get_identifier, node);
        const bool first = !seen.contains(id);
        seen << id;
        if (first && (id & KindBits) == ItemNode)
            onItem(folder + QString::number(id), node, number);
        else if (first && (id & KindBits) == FolderNode)
            walkFolder(node, folder, id, depth);
        return (id & KindBits) == ItemNode;
    }

    void walkFolder(libpff_item_t* node, const QString& parent, quint32 id, int depth)
    {
        const MapiProperties properties = propertiesOfPffItem(node);
        QString name = properties.firstText({MapiId::DisplayName}).replace('/', u'∕');
        if (depth > 0 && (name.isEmpty() || folders.contains(parent + name + '/')))
            name = QString("%1 (%2)").arg(name.isEmpty() ? "Folder" : name, QString::number(id));
        const QString folder = depth == 0 ? parent : parent + name + '/';
        const QString place = folder.isEmpty() ? "/" : folder;
        folders << folder;
        if (depth > deepestFolder)
            return onLoss(place, {"over-limit", QString("Folders are nested more than %1 deep.").arg(deepestFolder)});

        int children = 0;
        bool whole = libpff_item_get_number_of_sub_items(node, &children, nullptr) == 1;
        int items = 0;
        for (int i = 0; i < children; ++i) {
            const PffItem child(pffResult<libpff_item_t*>(libpff_item_get_sub_item, node, i));
            whole = whole && child;
            items += child && walk(child.get(), folder, items, depth + 1) ? 1 : 0;
        }
        if (const qint64 stated = properties.number(MapiId::ContentCount); items < stated)
            onLoss(
                place,
                {"corrupt",
                 QString("The folder should hold %1, but %2 came out.").arg(counted(stated, "item"), grouped(items))});
        else if (!whole || properties.values.isEmpty())
            onLoss(place, {"corrupt", "The folder is damaged; items or folders in it may be missing."});
    }

    void walkFile(libpff_file_t* file)
    {
        if (const PffItem root{pffResult<libpff_item_t*>(libpff_file_get_root_folder, file)})
            walk(root.get(), {}, 0, 0);
        else
            onLoss("/", {"corrupt", "The mailbox's folders cannot be found."});
        for (int i = 0, count = pffResult<int>(libpff_file_get_number_of_orphan_items, file); i < count; ++i)
            if (const PffItem orphan{pffResult<libpff_item_t*>(libpff_file_get_orphan_item_by_index, file, i)})
                walk(orphan.get(), "In no folder/", i, 1);
            else
                onLoss(QString("In no folder/lost %1").arg(i + 1), {"corrupt", "The item could not be read."});
    }
};

/// Whether the file is shorter than its header says.
bool isCutShort(libpff_file_t* file, const std::filesystem::path& path)
{
    std::error_code unknown;
    return std::filesystem::file_size(path, unknown) < pffResult<size64_t>(libpff_file_get_size, file);
}

} // namespace

void readPst(const std::filesystem::path& path, const EntryVisitor& visit,
             const std::function<bool(const QString& place)>& wanted)
{
    const auto lose = [&](const QString& place, const Problem& problem) { visit({place, {}, {problem}}); };
    const std::unique_ptr<libpff_file_t, PffRelease<libpff_file_free>> file(
        pffResult<libpff_file_t*>(libpff_file_initialize));
#ifdef Q_OS_WIN
    const auto open = libpff_file_open_wide;
#else
    const auto open = libpff_file_open;
#endif
    if (open(file.get(), path.c_str(), LIBPFF_OPEN_READ, nullptr) != 1)
        return lose({}, {"corrupt", "The mailbox is damaged or cut short, and cannot be opened. Repair a copy with "
                                    "Outlook's Inbox Repair Tool, and import that."});

    ExchangeAddresses known;
    bool searched = false;
    const auto learn = [&](const QString& place, libpff_item_t* item, int number) {
        if (number < itemsSearchedForAddresses && (!wanted || wanted(place)))
            learnAddresses(headingOfPffItem(item), known);
    };
    const auto convert = [&](const QString& place, libpff_item_t* node, int) {
        if (wanted && !wanted(place))
            return;
        MapiItem item = wholePffItem(node);
        if (item.properties.values.isEmpty() && item.attachments.empty())
            return lose(place, {"corrupt", "The item could not be read."});
        settleCharsets(item);
        learnAddresses(item, known);
        if (!searched && lacksAddresses(item, known)) {
            searched = true;
            Walker{learn, [](const QString&, const Problem&) {}}.walkFile(file.get());
            if (wanted && !wanted(place)) // So that a crash from here on is this item's, not the last one searched.
                return;
        }
        const ConvertedItem converted = mimeOfItem(item, known);
        visit({place, {.bytes = converted.mime, .type = "message/rfc822"}, converted.problems});
    };
    Walker{convert, lose}.walkFile(file.get());
    if (libpff_file_is_corrupted(file.get(), nullptr) != 0 || isCutShort(file.get(), path))
        lose({}, {"corrupt", "The mailbox is damaged or cut short; some of its items may not have been found."});
}

} // namespace winnow
