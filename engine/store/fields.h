#pragma once

#include "engine/store/coding.h"
#include "engine/store/database.h"

namespace winnow {

/// As the store and the command line spell them, in the order of FieldKind and of Kin.
inline const QStringList fieldKindNames{"single", "multiple", "text"};
inline const QStringList kinNames{"family", "thread", "duplicates"};

/// The most characters in a text field or a note.
constexpr int longestNote = 20'000;

/// The fields in the lead's order, retired ones too.
QList<CodingField> storedFields(const Database& work);

/// Adds and changes fields and choices, and puts them in this order. Nothing that has been stored can be left out:
/// it is retired instead. Throws InputError, and changes nothing, if they are not sound.
void storeFields(Database& work, const QList<CodingField>& fields);

/// A name for searches, such as "subject_matter", that is not among `taken`.
QString nameForLabel(const QString& label, const QStringList& taken);

} // namespace winnow
