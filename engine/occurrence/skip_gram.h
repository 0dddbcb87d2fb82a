#pragma once

#include "engine/occurrence/network.h"

#include <span>
#include <stop_token>

namespace winnow {

/// An embedding of `rows` rows by skip-gram with negative sampling (Mikolov et al., 2013), centred and of unit length.
/// The texts hold no blank, and its row is zero.
std::vector<float> skipGram(std::span<const std::vector<Row>> texts, std::size_t rows, std::size_t passes,
                            const std::stop_token& stop);

} // namespace winnow
