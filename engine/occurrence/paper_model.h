#pragma once

#include "engine/occurrence/model.h"

#include <stop_token>

namespace winnow {

struct LabelledWindow {
    Tokens tokens;
    Span occurrence;
    bool positive = false;
};

struct PaperSettings {
    int radius = windowRadius;
    double dropout = 0.3;
    int epochs = 5;
};

/// Trains the network as Chhatwal et al. did: an embedding of the 20,000 commonest words learned along with it, and a
/// loss for each window. Throws Cancelled soon after a stop, and Error if the trainer fails or there is no window.
OccurrenceModel trainPaperModel(std::span<const LabelledWindow> windows, PaperSettings settings = {},
                                const std::stop_token& stop = {});

} // namespace winnow
