#pragma once

#include "engine/workbench/producing.h"

namespace winnow {

/// A produced document that must come back: it is now coded privileged, or it holds an attachment that is.
struct RecalledItem {
    SentItem sent; ///< The least protected form of it that the other side has.
    PlannedItem replacement;
    QDateTime produced;
    QString reason; ///< For the notice: "Privileged", "Partly privileged", "Holds a privileged attachment".
};

/// Those for which no clawback has been written yet, in the order of their families. Not for the UI thread.
QList<RecalledItem> pendingClawback(const DeliveryState& state);

std::vector<PlannedItem> replacementsFor(const QList<RecalledItem>& items);

bool hasProduced(const MatterFolder& folder);

/// "... 2 documents must be clawed back: ABC0000012, ABC0000013." Empty if there are none. Not for the UI thread.
QString clawbackAlert(const MatterState& state);

/// Other produced documents that have the words of anything now privileged, and that nobody has cleared. They may have
/// to come back too.
QList<ProductionHold> producedRepeaters(const DeliveryState& state, const std::stop_token& stop = {});

/// Writes the notice list, the replacements with their load file, and the supplemental log; and records them, as
/// produce() does. Throws InputError if nothing is pending, and ProductionRefused if a replacement is held.
ProductionResult clawBack(const QString& matter, const QString& folder, const QString& reviewer,
                          const MatterState* known = nullptr, const Monitor& monitor = {});

} // namespace winnow
