#pragma once

#include "engine/intake/rendition.h"

namespace winnow {

/// A page of a PDF or an image, a spreadsheet's grids, or formatted mail or HTML. It goes by the content.
Rendition renditionOf(const RenditionRequest& request);

} // namespace winnow
