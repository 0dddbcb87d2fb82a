#pragma once

#include "engine/review/bulk.h"
#include "engine/workbench/state.h"

/// Changes that reach beyond one document: propagation, bulk coding, and the fields themselves.
namespace winnow {

/// What a reviewer's save of `chosen` does to the document's kin. It starts from this document only, so never cascades.
BulkPlan propagationOf(const MatterState& state, DocumentNumber document, const CodingValues& chosen);

/// The plan's counts, as sentences.
QString describePlan(const BulkPlan& plan, qsizetype documents);

struct BulkCoding {
    std::vector<DocumentNumber> documents;
    CodingValues values;
    BulkMode mode = BulkMode::Add;

    BulkPlan plan(const QList<CodingField>& fields, const Coding& coding) const
    {
        return planBulk(fields, coding, documents, values, mode);
    }
};

/// Records the plan that was `shown` as one save, with its removals of privilege only if `removesPrivilege`. Returns
/// how many documents changed. Throws InputError if it breaks a rule, or if others' coding has since altered it.
int applyBulk(Work& work, const BulkCoding& bulk, const BulkPlan& shown, bool removesPrivilege,
              const QString& reviewer);

/// Stores the fields, and says in the audit trail what changed. Throws InputError if they are not sound.
void changeFields(Database& work, const QList<CodingField>& fields, const QString& reviewer);

/// A new field or choice, with a name made from the label. A choice gets the first key that is free.
CodingField newField(const MatterState& state, const QString& label, FieldKind kind);
Choice newChoice(const QList<CodingField>& fields, const CodingField& field, const QString& label);

/// The keys that the lead can give to choices, which are those that nothing else in the window has.
QStringList choiceKeys();

} // namespace winnow
