#pragma once

#include "engine/intake/load_file.h"
#include "engine/text/table.h"

/// The coding that a load file brings from another review.
namespace winnow {

/// The caller adds how to say what the value means.
class UnknownCodingValue : public InputError {
public:
    using InputError::InputError;
};

/// The different values in a column that name no choice of the field, in the order met.
QStringList unknownCodingValues(const Table& table, int column, const CodingField& field, const LoadOptions& options);

/// Each row's value as the log holds it, or empty. A field of several choices gains those that it lacks; for a field
/// of one, an unknown value throws UnknownCodingValue, naming the row.
QStringList readCodingColumn(const Table& table, int column, CodingField& field, const LoadOptions& options);

} // namespace winnow
