#pragma once

#include "engine/store/coding.h"

namespace winnow {

/// A document's coding, or part of it: values by the names of their fields.
using CodingValues = QMap<QString, QString>;

/// What stands on a document. Blank fields are left out.
CodingValues codingOf(const QList<CodingField>& fields, const Coding& coding, DocumentNumber document);

/// "Responsive · Privileged · Work product". Text is left out.
QString summaryOf(const QList<CodingField>& fields, const CodingValues& values);

/// A field that is blank although a choice requires it.
struct BrokenRule {
    QString field;   ///< That of the choice.
    QString missing; ///< The blank one.
    QString message; ///< "Privileged requires subject matter."
};

/// In the order of the fields. A retired field neither requires nor is required.
QList<BrokenRule> brokenRules(const QList<CodingField>& fields, const CodingValues& values);

/// Those that `chosen` has a hand in, so that earlier coding never holds up a pass about another field.
QList<BrokenRule> rulesBrokenBy(const QList<CodingField>& fields, const CodingValues& saved,
                                const CodingValues& chosen);

/// The fields that these values' choices require.
QStringList requiredFields(const QList<CodingField>& fields, const CodingValues& values);

/// The one field whose choices require this one, as privilege's do the basis; null if there is no such one field.
/// Notes are never a detail of another field, so that no choice can wipe them.
const CodingField* ownerOf(const QList<CodingField>& fields, const QString& detail);

/// `chosen` with what follows from it: a detail is blank once its owner has been chosen and no longer requires it.
CodingValues withoutStaleDetails(const QList<CodingField>& fields, const CodingValues& saved, CodingValues chosen);

/// `chosen` with the first choice that requires a detail, if none does yet: a basis makes a document privileged.
CodingValues withOwnerOf(const QList<CodingField>& fields, const CodingValues& saved, CodingValues chosen,
                         const QString& detail);

/// What is chosen after a reviewer picks a choice, its owner included. Of several, or a field's only one, a second
/// pick takes it off again.
CodingValues afterPicking(const QList<CodingField>& fields, const CodingValues& saved, CodingValues chosen,
                          const CodingField& field, const QString& choice);

/// `saved` with `chosen` laid over it.
CodingValues overlaid(CodingValues saved, const CodingValues& chosen);

/// What a reviewer's save of `chosen` records. Choosing what is there already counts, as their own call, unless it
/// already is that.
QList<Decision> decisionsFor(const Coding& coding, DocumentNumber document, const CodingValues& chosen,
                             const QString& reviewer);

} // namespace winnow
