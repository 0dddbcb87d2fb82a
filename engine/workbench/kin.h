#pragma once

#include "engine/workbench/snapshot.h"

namespace winnow {

/// "family", "thread", "near-duplicates"
QString kinWord(Kin kin);

/// The others that go with a document. For threads and near-duplicates, both wait for Snapshot::structure().
std::vector<DocumentNumber> kinOf(const Snapshot& snapshot, Kin kin, DocumentNumber document);

/// Every group of more than one document.
std::vector<std::vector<DocumentNumber>> kinGroups(const Snapshot& snapshot, Kin kin);

} // namespace winnow
