#pragma once

#include "engine/formats/extract.h"
#include "engine/text/package.h"

namespace winnow {

/// Whether a ZIP with parts of these names is an OpenDocument file.
bool isOpenDocument(const QStringList& names);

void readOpenDocument(const OfficePackage& package, Extract& extract);

} // namespace winnow
