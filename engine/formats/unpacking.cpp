#include "engine/formats/unpacking.h"

#include "engine/formats/archive.h"
#include "engine/formats/mbox.h"
#include "engine/formats/pst.h"
#include "engine/formats/reading.h"
#include "engine/formats/steps.h"
#include "engine/intake/sources.h"

#include <QBuffer>
#include <QSet>
#include <QTemporaryFile>

namespace winnow {
namespace {

namespace fs = std::filesystem;

/// A file may unpack to this many times its size, besides fileSizeLimit.
constexpr qint64 expansionLimit = 200;

/// Opens by the system's own name for the file, which need not be valid Unicode.
std::unique_ptr<std::FILE, int (*)(std::FILE*)> openFile(const fs::path& path)
{
#ifdef Q_OS_WIN
    return {_wfopen(path.c_str(), L"rb"), std::fclose};
#else
    return {std::fopen(path.c_str(), "rb"), std::fclose};
#endif
}

void readPstFromMemory(const QByteArray& bytes, const EntryVisitor& visit, const EntryFilter& wanted)
{
    QTemporaryFile copy;
    if (copy.open() && copy.write(bytes) == bytes.size() && copy.flush())
        readPst(copy.filesystemFileName(), visit, wanted);
    else
        visit({.problems = {{"unreadable", QString("There was no room to unpack it: %1.").arg(copy.errorString())}}});
}

/// Visits the entries of one container, each of which is a step. False if it is no container.
bool readEntries(const fs::path& path, const Content& content, UnpackingBudget& budget, const EntryVisitor& visit)
{
    const QString own = currentStep();
    QSet<QString> lost;
    const EntryFilter wanted = [&](const QString& place) {
        const auto failure = enterStep(own + " @ " + place);
        if (failure && !lost.contains(place)) {
            lost << place;
            enterStep(own);
            visit({place, {.name = place.section('/', -1)}, {*failure}});
        }
        return !failure;
    };
    const EntryVisitor deliver = [&](const ContainerEntry& entry) {
        enterStep(own);
        visit(entry);
    };

    const auto stream = openFile(path);
    QFile file;
    QBuffer buffer;
    buffer.setData(content.bytes);
    if (path.empty() ? !buffer.open(QIODevice::ReadOnly)
                     : !stream || !file.open(fileno(stream.get()), QIODevice::ReadOnly))
        return false;
    QIODevice& device = path.empty() ? static_cast<QIODevice&>(buffer) : file;

    const ContainerKind kind = containerKindOf(device.peek(signatureLength));
    bool opened = kind != ContainerKind::None;
    if (kind == ContainerKind::Pst)
        path.empty() ? readPstFromMemory(content.bytes, deliver, wanted) : readPst(path, deliver, wanted);
    else if (kind == ContainerKind::Mbox)
        opened = readMbox(device, deliver);
    else if (opened)
        opened = readArchive(device, kind, content, budget, deliver, wanted);
    enterStep(own);
    return opened;
}

struct Unpacking {
    const std::function<void(const UnpackedEntry&)>& visit;
    UnpackingBudget budget;

    /// False, having visited nothing, if it is no container.
    bool open(const fs::path& path, const Content& content, const QString& place, int depth)
    {
        bool announced = false;
        const auto announce = [&] {
            if (!std::exchange(announced, true))
                visit({UnpackedEntry::Container, place});
        };
        bool failed = false;
        const auto fail = [&](const QList<Problem>& problems) {
            failed = true;
            visit({UnpackedEntry::Unopened,
                   place,
                   {announced || depth == 0 ? QByteArray() : content.bytes, content.name},
                   problems});
        };

        const QString outer = currentStep();
        const auto failure =
            depth > nestingLimit
                ? Problem{"over-limit", QString("Archives are nested more than %1 deep.").arg(nestingLimit)}
                : enterStep(place);
        if (failure) {
            fail({*failure});
            return true;
        }
        const bool opened = readEntries(path, content, budget, [&](const ContainerEntry& entry) {
            if (entry.place.isEmpty())
                return fail(entry.problems);
            announce();
            take(entry, place + " > " + entry.place, content.passwords, depth + 1);
        });
        if (opened && !failed)
            announce();
        enterStep(outer);
        return opened;
    }

    void take(ContainerEntry entry, const QString& place, const QStringList& passwords, int depth)
    {
        const fs::path path = QFile(entry.file).filesystemFileName();
        const bool mayHoldMore = entry.content.type != "message/rfc822" &&
                                 (!path.empty() || containerKindOf(entry.content.bytes) != ContainerKind::None);
        entry.content.passwords = passwords;
        if (mayHoldMore && open(path, entry.content, place, depth)) {
            if (!entry.problems.isEmpty())
                visit({UnpackedEntry::Unopened, place, {.name = entry.content.name}, entry.problems});
            return;
        }
        if (!path.empty()) {
            auto loaded = loadBytes({path});
            if (const auto* problem = std::get_if<Problem>(&loaded))
                entry.problems << *problem;
            else
                entry.content.bytes = std::get<QByteArray>(std::move(loaded));
        }
        visit({UnpackedEntry::Readable, place, entry.content, entry.problems});
    }
};

} // namespace

void unpackContainer(const fs::path& path, const Content& content,
                     const std::function<void(const UnpackedEntry&)>& visit)
{
    std::error_code error;
    const qint64 size = path.empty() ? content.bytes.size() : qint64(fs::file_size(path, error));
    Unpacking{visit, {fileSizeLimit + (error ? 0 : size) * expansionLimit, true}}.open(path, content, {}, 0);
}

bool readAttachedContainer(const Content& content, int parent, QList<Item>& family)
{
    const ContainerKind kind = containerKindOf(content.bytes);
    const bool mailbox = kind == ContainerKind::Mbox || kind == ContainerKind::Pst;
    if (kind == ContainerKind::None || (kind == ContainerKind::Mbox && content.type == "message/rfc822"))
        return false;

    // A family is held in memory whole, so all its archives share one budget.
    static UnpackingBudget budget;
    if (std::ranges::none_of(family, [](const Item& item) {
            return item.metadata.type == "archive" || item.metadata.type == "mailbox";
        }))
        budget = {fileSizeLimit};

    const int place = int(family.size());
    family << Item{.parent = parent, .metadata = {.type = mailbox ? "mailbox" : "archive", .fileName = content.name}};
    const bool opened = readEntries({}, content, budget, [&](const ContainerEntry& entry) {
        const qsizetype child = entry.place.isEmpty() ? place : family.size();
        if (child != place && entry.content.bytes.isEmpty() && !entry.problems.isEmpty()) {
            family << Item{.parent = place, .metadata = {.type = "other", .fileName = entry.content.name}};
        } else if (child != place) {
            Content held = entry.content;
            held.passwords = content.passwords;
            readContent(held, place, family);
        }
        family[child].problems = entry.problems + family[child].problems;
        if (child != place && !mailbox)
            family[place].text += entry.place + '\n';
    });
    if (!opened)
        family.removeLast();
    return opened;
}

} // namespace winnow
