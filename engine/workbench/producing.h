#pragma once

#include "engine/text/error.h"
#include "engine/workbench/holds.h"

namespace winnow {

class StagingFolder;

/// What a production would hold, and what stops it.
struct ProductionCheck {
    DocumentSet documents; ///< The hits, with their families.
    std::vector<PlannedItem> plan;
    QList<ProductionHold> holds;
    QStringList notices; ///< Worth knowing, but no reason to stop.
};

/// "88 documents: 60 natives, 5 as text only, 3 redacted and 20 withheld."
QString describe(const ProductionCheck& check);

/// The hits of a query with their families. Throws QueryError if it is faulty, and InputError if it hits nothing.
DocumentSet familiesOfHits(const MatterState& state, const QString& query, const std::stop_token& stop = {});

ProductionCheck checkProduction(const DeliveryState& state, const DocumentSet& documents, const Monitor& monitor = {});

/// Nothing was written, because of these holds.
class ProductionRefused : public InputError {
public:
    explicit ProductionRefused(QList<ProductionHold> found);

    QList<ProductionHold> holds;
};

/// How many documents have any of the holds.
int documentsHeld(const QList<ProductionHold>& holds);

struct ProductionRequest {
    QString query;
    QString folder;
    QString prefix;
    QString reviewer;
    std::optional<qint64> start;
    std::optional<int> digits;
};

struct ProductionResult {
    ProductionRecord record;
    QStringList notices;
};

/// Checks, writes and records a production. It happens whole or not at all: when this throws, or its process is killed,
/// no folder has the production's name and no number is used. A document that has been produced keeps its numbers.
/// Throws ProductionRefused if anything is held. Needs a QGuiApplication. `known` is as for deliveryStateOf().
ProductionResult produce(const QString& matter, const ProductionRequest& request, const MatterState* known = nullptr,
                         const Monitor& monitor = {});

/// The last step of a production or a clawback, whose files are in `folder`. If the matter has changed since `state`,
/// the same documents must still have the same plan, with nothing held.
ProductionRecord commitDelivery(Matter& matter, StagingFolder& folder, const DeliveryState& state,
                                std::span<const PlannedItem> plan, ProductionRecord record,
                                std::span<const SentItem> sent, const Monitor& monitor);

/// The undecided documents among some, divided by whether the lead may waive their privilege decision.
struct WaiverPlan {
    std::vector<DocumentNumber> allowed;
    QMap<QString, std::vector<DocumentNumber>> barred; ///< By the reason.
};

WaiverPlan planWaiver(const DeliveryState& state, const DocumentSet& documents, const std::stop_token& stop = {});
/// A line for those that may be waived, and one for each reason that others may not.
QString describe(const WaiverPlan& plan);

} // namespace winnow
