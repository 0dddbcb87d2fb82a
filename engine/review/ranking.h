#pragma once

#include "engine/learn/features.h"
#include "engine/store/coding.h"

namespace winnow {

/// Trains on the labels and scores every document from 0 to 1. Empty until there is a positive label.
/// The same labels give the same scores.
std::vector<float> rankDocuments(const Features& features, std::span<const Label> labels,
                                 const std::stop_token& stop = {});

} // namespace winnow
