#pragma once

#include "engine/store/database.h"

#include <QDateTime>

namespace winnow {

enum class SeedKind : std::uint8_t { Description, Lexicon, Random, DropIns, RankingModel, OccurrenceModel };

/// By SeedKind: what the record and the command line call each.
inline const QStringList seedKindNames{"description", "lexicon", "random", "drop-ins", "ranking", "occurrence"};

/// Something besides this matter's coding that a model starts from.
struct Seed {
    int id = 0;
    QString model; ///< A field, or "field:choice".
    SeedKind kind = SeedKind::Description;
    QString about;   ///< What it is, in words. Never any text of a drop-in document.
    QString consent; ///< Why what comes from another matter may be used here.
    QString reviewer;
    QDateTime time;
    bool removed = false;

    bool isFromAnotherMatter() const { return kind >= SeedKind::DropIns; }
    bool operator==(const Seed&) const = default;
};

/// Oldest first, with those that have been removed.
QList<Seed> storedSeeds(const Database& work);
/// Empty once the seed has been removed.
QByteArray seedContent(const Database& work, int id);

/// Returns its id. Throws InputError if it comes from another matter and has no consent.
int storeSeed(Database& work, const Seed& seed, const QByteArray& content);
/// Erases its content, and keeps the record that it was used. Throws InputError if there is no such seed.
void removeSeed(Database& work, int id);

} // namespace winnow
