#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// The matter's queues and, while a validation is open, the one that serves its sample.
QList<ReviewQueue> queuesOf(const MatterState& state);
/// By id, or by name in any letter case. Throws InputError, naming those that there are.
ReviewQueue queueNamed(const MatterState& state, const QString& name);
/// The open validation whose sample the queue serves; null for an ordinary queue.
const Validation* validationOf(const MatterState& state, const ReviewQueue& queue);
/// Throws InputError if its search, field or model is not one that the matter can have.
void checkQueue(const MatterState& state, const ReviewQueue& queue);
/// "likeliest to be responsive first"
QString describeOrder(const MatterState& state, const ReviewQueue& queue);

/// The hits of a search with their families; every document if it is empty.
DocumentSet populationOf(const MatterState& state, const QString& query, const std::stop_token& stop = {});
bool isDone(const MatterState& state, const ReviewQueue& queue, DocumentNumber document);
/// The documents of an ordinary queue that are not done.
DocumentSet pendingIn(const MatterState& state, const ReviewQueue& queue, const std::stop_token& stop = {});
/// The documents that are not done, in the order that the queue serves them.
std::vector<DocumentNumber> queueOrder(const MatterState& state, const ReviewQueue& queue,
                                       const std::stop_token& stop = {});

/// Throws InputError unless each decision answers the open validation for a document of its sample.
void checkBlind(const MatterState& state, const ReviewQueue& queue, const QList<Decision>& decisions);
/// The state as a reviewer of a validation's sample may see it: no scores, and no coding but the sample's own.
MatterState blinded(MatterState state, const ReviewQueue& queue);

} // namespace winnow
