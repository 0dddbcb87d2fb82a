#pragma once

#include <functional>

namespace winnow {

/// Called after each page of a long document, so that slow work is not taken for a hang. The reader process sets it.
inline std::function<void()> stillReading = [] {};

} // namespace winnow
