#include "engine/review/bulk.h"

#include <algorithm>

namespace winnow {
namespace {

QString merged(const CodingField& field, const QString& there, const QString& brought, BulkMode mode)
{
    if (mode == BulkMode::Replace || (mode == BulkMode::Add && brought.isEmpty()))
        return brought;
    if (field.kind != FieldKind::Multiple && mode == BulkMode::Remove)
        return there == brought ? QString() : there;
    if (field.name == notesField && !there.isEmpty())
        return there.contains(brought) ? there : there + '\n' + brought;
    if (field.kind != FieldKind::Multiple)
        return brought;
    QStringList names = choicesIn(there) + choicesIn(brought);
    if (mode == BulkMode::Remove)
        names.removeIf([gone = choicesIn(brought)](const QString& name) { return gone.contains(name); });
    return valueOfChoices(names);
}

bool isOwnCall(const Decision* decision)
{
    return decision && !decision->choice.isEmpty() &&
           (decision->origin == Origin::Hand || decision->origin == Origin::Imported);
}

/// The field itself, or the one that it is a detail of.
QString headOf(const QList<CodingField>& fields, const QString& name)
{
    const CodingField* owner = ownerOf(fields, name);
    return owner ? owner->name : name;
}

/// Takes out of `changes` what would replace a call made by hand, with its details. True if there was any.
bool spareOwnCalls(const QList<CodingField>& fields, const Coding& coding, DocumentNumber document,
                   CodingValues& changes)
{
    QStringList kept;
    for (const QString& name : changes.keys())
        if (isOwnCall(coding.latest(document, name)))
            kept << name;
    changes.removeIf(
        [&](const auto& change) { return kept.contains(change.key()) || kept.contains(headOf(fields, change.key())); });
    return !kept.isEmpty();
}

/// Whether the changes weaken the privilege call, or take away something that it requires.
bool costsPrivilege(const QList<CodingField>& fields, const CodingValues& saved, const CodingValues& changes)
{
    const QString call = saved.value(privilegeField);
    const auto isLost = [&](const QString& name) {
        return changes.contains(name) && changes[name].isEmpty() && !saved.value(name).isEmpty();
    };
    return weakensPrivilege(call, changes.value(privilegeField, call)) ||
           std::ranges::any_of(requiredFields(fields, {{privilegeField, call}}), isLost);
}

} // namespace

BulkPlan planBulk(const QList<CodingField>& fields, const Coding& coding, std::span<const DocumentNumber> documents,
                  const CodingValues& values, BulkMode mode, Origin origin)
{
    BulkPlan plan;
    for (const DocumentNumber document : documents) {
        const CodingValues saved = codingOf(fields, coding, document);
        const auto isNoChange = [&](const auto& change) { return change.value() == saved.value(change.key()); };
        CodingValues changes;
        for (const CodingField& field : fields)
            if (values.contains(field.name))
                changes[field.name] = merged(field, saved.value(field.name), values[field.name], mode);
        if (mode == BulkMode::Remove)
            changes.removeIf(isNoChange);
        changes = withoutStaleDetails(fields, saved, changes);
        changes.removeIf(isNoChange);
        if (origin == Origin::Propagated)
            plan.spared += spareOwnCalls(fields, coding, document, changes);
        if (changes.isEmpty())
            continue;

        if (const QList<BrokenRule> broken = rulesBrokenBy(fields, saved, changes); !broken.isEmpty())
            plan.brokenRule = broken.first().message;
        const bool costs = costsPrivilege(fields, saved, changes);
        const QStringList ofTheCall = requiredFields(fields, {{privilegeField, saved.value(privilegeField)}})
                                      << privilegeField;
        const qsizetype before = plan.decisions.size();
        bool replaces = false;
        for (const auto& [name, value] : changes.asKeyValueRange()) {
            const bool isRemoval = costs && ofTheCall.contains(name);
            (isRemoval ? plan.removals : plan.decisions).append({document, name, value, origin});
            replaces |=
                !isRemoval && !std::ranges::all_of(choicesIn(saved.value(name)), [&value = value](const QString& old) {
                    return choicesIn(value).contains(old) || value.startsWith(old + '\n');
                });
        }
        plan.changed += plan.decisions.size() > before;
        plan.replaced += replaces;
        plan.losingPrivilege += costs;
    }
    return plan;
}

CodingValues valuesToPropagate(const QList<CodingField>& fields, const CodingValues& saved, const CodingValues& chosen,
                               Kin kin)
{
    QStringList heads;
    for (const QString& name : chosen.keys())
        heads << headOf(fields, name);
    QStringList spreading;
    for (const CodingField& field : fields)
        if (field.propagation.contains(kin) && (chosen.contains(field.name) || heads.contains(field.name)))
            spreading << field.name;
    CodingValues values;
    for (const CodingValues now = overlaid(saved, chosen); const CodingField& field : fields)
        if (!field.retired && (spreading.contains(field.name) || spreading.contains(headOf(fields, field.name))))
            values[field.name] = now.value(field.name);
    return values;
}

} // namespace winnow
