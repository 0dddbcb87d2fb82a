#pragma once

#include "engine/deliver/plan.h"
#include "engine/deliver/staging.h"
#include "engine/text/progress.h"

#include <QTimeZone>

namespace winnow {

/// Where a delivery's documents come from.
struct VolumeSource {
    QString collection; ///< Its path, since each thread opens its own.
    const Families& families;
    QTimeZone zone;
};

/// Gives each item that has no number the next ones, in order: one, or for a redacted document one a page.
void numberPlan(const VolumeSource& source, std::span<const PlannedItem> plan, BatesNumbers& given, BatesRange next,
                const Monitor& monitor);

/// Writes each item's files and the load file, and says what went. Every item must have its numbers.
std::vector<SentItem> writeVolume(const VolumeSource& source, std::span<const PlannedItem> plan,
                                  const BatesNumbers& given, const StagingFolder& folder, const QString& loadFile,
                                  const Monitor& monitor);

/// Each document's own custodians, the holder of the copy that was kept first.
using Custodians = QHash<DocumentNumber, QStringList>;
Custodians custodiansIn(const Collection& collection);
/// With those of its family.
QStringList custodiansOf(const Custodians& custodians, const Document& document);

/// "Email", "Spreadsheet"... Always Winnow's own words, since a stored type can come from a file's name.
QString kindOfDocument(const Metadata& metadata);

} // namespace winnow
