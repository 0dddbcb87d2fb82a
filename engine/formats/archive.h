#pragma once

#include "engine/formats/container.h"
#include "engine/intake/signature.h"

#include <QIODevice>

namespace winnow {

/// How much more may be unpacked from one file, with all the archives in it. It is what stops an archive bomb.
struct UnpackingBudget {
    /// Each entry costs this many bytes besides its own, since a bomb may be made of empty ones.
    static constexpr qint64 entryCost = 8 << 10;

    qint64 bytes = 0;
    bool spools = false; ///< Whether a large container within may go to a temporary file.
};

/// Asked just before an entry is got out. False leaves it out.
using EntryFilter = std::function<bool(const QString& place)>;

/// Visits the files of a ZIP, 7z, RAR or tar archive, or the one in a compressed file. What cannot be opened, or read
/// to its end, gives a last entry with no place. False, having visited nothing, for a document that is packed as a
/// ZIP. `about` gives the archive's name and the passwords to try.
bool readArchive(QIODevice& file, ContainerKind kind, const Content& about, UnpackingBudget& budget,
                 const EntryVisitor& visit, const EntryFilter& wanted);

} // namespace winnow
