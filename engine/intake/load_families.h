#pragma once

#include "engine/intake/load_columns.h"

namespace winnow {

/// Gives each of `rows`, which are those of the table in its order, its parent: from the column of parents, or else
/// from lists of attachments, family ranges or groups. Any of them may name rows by id or by Bates number.
void findParents(std::vector<LoadFileRow>& rows, const MappedTable& mapped);

/// Moves each attachment that stands before its parent to after it. Throws InputError, naming the file `name` and
/// the row, if an id is missing or given twice, or if parents form a circle.
std::vector<LoadFileRow> parentsFirst(std::vector<LoadFileRow> rows, const QString& name);

} // namespace winnow
