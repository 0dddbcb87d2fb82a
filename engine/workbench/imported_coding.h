#pragma once

#include "engine/intake/load_file.h"
#include "engine/workbench/matter.h"

namespace winnow {

/// The fields that a load file can code: the matter's, or those that it will have once it is created.
QList<CodingField> fieldsForImport(const MatterFolder& folder);

/// Logs the coding of those rows that are in the collection, as imported and as served by no queue, and returns a
/// sentence about each field. A field in which a document already has a decision is left alone, so that doing this
/// again changes nothing.
QStringList recordImportedCoding(const MatterFolder& folder, const Collection& collection,
                                 const std::vector<LoadFile>& files);

} // namespace winnow
