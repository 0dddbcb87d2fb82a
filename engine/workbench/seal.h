#pragma once

#include "engine/workbench/matter.h"

#include <stop_token>

/// How damage to derived/ is noticed. What is built with the index is covered by one seal. A file that is written at
/// any other time has ".kept" in its name, and a checksum or a seal of its own.
namespace winnow {

/// Sixteen hexadecimal digits that change if any of a file's bytes do. Empty if it cannot be read.
QByteArray checksumOfFile(const QString& path, const std::stop_token& stop = {});

/// Records in the file `seal` what the files now hold, and when each was last changed.
void writeSeal(const QString& seal, const QStringList& files);

enum class Scrutiny : std::uint8_t {
    Glance,  ///< Only that nothing has touched the files.
    Opening, ///< The bytes of small files too. It takes as long for any size of matter.
    Full,    ///< Every byte, whatever has touched them: a sound copy passes, and what a disk has spoiled does not.
};

/// False too if the seal itself is missing or damaged.
bool isIntact(const QString& seal, Scrutiny scrutiny = Scrutiny::Opening, const std::stop_token& stop = {});

/// The seal of what is built with the index. There is none while that is being written.
QString indexSealOf(const MatterFolder& folder);
/// Stands in for that seal while the import lock's holder, who has found the files sound, is adding to them.
QString writingMarkOf(const MatterFolder& folder);
void sealIndex(const MatterFolder& folder);

/// Reads every sealed byte of derived/, and breaks each seal that does not hold, so that what it covered is built
/// again when next opened. Returns whether all held.
bool verifyDerived(const MatterFolder& folder, const std::stop_token& stop = {});

void keepDerived(const MatterFolder& folder, const QString& name, const QByteArray& key, const QByteArray& content);
/// Empty if the file is missing or damaged, or was kept under another key.
QByteArray keptDerived(const MatterFolder& folder, const QString& name, const QByteArray& key);

} // namespace winnow
