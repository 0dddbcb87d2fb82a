#pragma once

#include "engine/people/people.h"
#include "engine/workbench/state.h"

namespace winnow {

/// The search fields for threads, near-duplicates, people and roles.
QList<SearchField> structureFields(const std::shared_ptr<const MatterState>& state);

/// The documents whose headers, quoted ones included, have a form for which `holds` is true.
DocumentSet documentsNaming(const People& people, const std::function<bool(FormNumber)>& holds);

} // namespace winnow
