#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

#include <chrono>

namespace winnow {

/// Families are named by their top documents.
struct LeaseRequest {
    QString holder;                     ///< Tells one of a login's windows from another.
    std::vector<DocumentNumber> kept;   ///< Any other that it holds is given back.
    std::vector<DocumentNumber> wanted; ///< The best first.
    int most = 0;                       ///< To hold in all.
    std::chrono::seconds term = std::chrono::minutes(15);
};

/// Sends a copy's decisions, renews its leases if asked to, and takes in everyone else's work. In that order, nobody
/// gets a family without the decisions of whoever had it before. Returns the families that are held, in order of
/// number.
std::vector<DocumentNumber> exchangeWork(const Database& work, const std::optional<LeaseRequest>& request = {});

} // namespace winnow
