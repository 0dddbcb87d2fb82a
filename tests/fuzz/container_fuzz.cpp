#include "engine/formats/archive.h"
#include "engine/formats/mbox.h"

#include <QBuffer>
#include <QSet>

using namespace winnow;

/// Whatever the bytes, places are unique, and a mailbox gives out no more than it holds.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size)
{
    QByteArray bytes(reinterpret_cast<const char*>(data), qsizetype(size));
    QBuffer file(&bytes);
    file.open(QIODevice::ReadOnly);

    QSet<QString> places;
    qsizetype given = 0;
    const EntryVisitor visit = [&](const ContainerEntry& entry) {
        if (places.contains(entry.place))
            std::abort();
        places << entry.place;
        given += entry.content.bytes.size();
    };
    UnpackingBudget budget{1 << 20};
    if (const ContainerKind kind = containerKindOf(bytes); kind == ContainerKind::Mbox) {
        if (readMbox(file, visit) != (places.size() > 1) || given > bytes.size())
            std::abort();
    } else if (kind != ContainerKind::None && kind != ContainerKind::Pst) {
        readArchive(file, kind, {.name = "a.gz", .passwords = {"sesame"}}, budget, visit,
                    [](const QString&) { return true; });
    }
    return 0;
}
