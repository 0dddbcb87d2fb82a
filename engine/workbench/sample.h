#pragma once

#include "engine/text/progress.h"

namespace winnow {

/// Makes the built-in sample matter at `path`, by importing and coding it as any other would be. If it is already
/// there, it is left as the user left it.
void ensureSample(const QString& path, const Monitor& monitor = {});

} // namespace winnow
