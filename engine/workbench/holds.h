#pragma once

#include "engine/deliver/clearances.h"
#include "engine/deliver/plan.h"
#include "engine/workbench/state.h"

namespace winnow {

/// All that decides what may leave a matter, as it is on disk at one moment.
struct DeliveryState {
    MatterState matter;
    Redactions redactions;
    Clearances clearances;
    Parents parents;
    DocumentSet keptBack; ///< Every document of the matter that is coded privileged, wholly or partly.
    QString stamp;        ///< See deliveryStamp().
};

/// Reads the record afresh, so that it never depends on what a window has caught up with. Of `known`, only what the
/// documents alone decide is used again. Not for the UI thread.
DeliveryState deliveryStateOf(const QString& matter, const MatterState* known = nullptr, const Monitor& monitor = {});

/// Takes the coding as `state` has it, which is quicker, and will do for anything but a delivery. It has no stamp.
DeliveryState deliveryStateFrom(const MatterState& state);

/// Changes whenever anything does that a check of a production rests on.
QString deliveryStamp(const Matter& matter);

/// Why these items cannot go out yet, in their order. What has been cleared is left out. An item's holds depend on its
/// family and on the whole matter, but not on what else is being produced.
QList<ProductionHold> holdsOn(const DeliveryState& state, std::span<const PlannedItem> plan,
                              const Monitor& monitor = {});

/// Part of holdsOn(): the items, cleared or not, that have words or bytes of anything that is kept back.
QList<ProductionHold> repeatHolds(const DeliveryState& state, std::span<const PlannedItem> plan,
                                  const std::stop_token& stop);

/// A privilege score from here up is too high for a waiver.
constexpr int highPrivilegeScore = 50;

/// Why each of `documents` needs a privilege decision of its own: "it has a privilege term". Those that are left out
/// may be waived.
QHash<DocumentNumber, QString> barsToWaiver(const DeliveryState& state, const DocumentSet& documents,
                                            const std::stop_token& stop = {});

/// What the lead does about a kind of hold, in the window.
QString remedyFor(HoldKind kind);

} // namespace winnow
