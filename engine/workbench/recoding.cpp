#include "engine/workbench/recoding.h"

#include "engine/store/events.h"
#include "engine/store/fields.h"
#include "engine/text/wording.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/kin.h"

namespace winnow {
namespace {

bool sameChanges(const QList<Decision>& some, const QList<Decision>& others)
{
    const auto change = [](const Decision& one) { return std::tie(one.document, one.field, one.choice); };
    return std::ranges::equal(some, others, {}, change, change);
}

QString describeField(const CodingField& field)
{
    QStringList parts{QString("%1 “%2”, %3").arg(field.name, field.label, fieldKindNames[int(field.kind)])};
    if (field.retired)
        parts << "retired";
    for (const Kin kin : field.propagation)
        parts << "copied to its " + kinWord(kin);
    for (const Choice& choice : field.choices)
        parts << QString("%1 “%2”%3%4")
                     .arg(choice.name, choice.label, choice.retired ? " retired" : "",
                          choice.needs.isEmpty() ? "" : " requires " + choice.needs.join(" and "));
    return parts.join("; ");
}

} // namespace

BulkPlan propagationOf(const MatterState& state, DocumentNumber document, const CodingValues& chosen)
{
    const CodingValues saved = codingOf(state.fields, state.coding, document);
    QMap<DocumentNumber, CodingValues> targets; // One may be kin in several ways.
    for (const Kin kin : {Kin::Family, Kin::Thread, Kin::Duplicates})
        if (const CodingValues values = valuesToPropagate(state.fields, saved, chosen, kin); !values.isEmpty())
            for (const DocumentNumber other : kinOf(*state.snapshot, kin, document))
                targets[other].insert(values);

    BulkPlan all;
    for (const auto& [other, values] : targets.asKeyValueRange()) {
        const BulkPlan one =
            planBulk(state.fields, state.coding, {&other, 1}, values, BulkMode::Replace, Origin::Propagated);
        all.decisions += one.decisions;
        all.removals += one.removals;
        for (const auto count :
             {&BulkPlan::changed, &BulkPlan::replaced, &BulkPlan::losingPrivilege, &BulkPlan::spared})
            all.*count += one.*count;
    }
    return all;
}

QString describePlan(const BulkPlan& plan, qsizetype documents)
{
    QString text = QString("This changes %1 of %2.").arg(grouped(plan.changed), counted(documents, "document"));
    if (plan.replaced > 0)
        text += QString(" Earlier coding is replaced or removed on %1.").arg(grouped(plan.replaced));
    if (plan.losingPrivilege > 0)
        text += QString(" The privilege call on %1 is kept, unless you confirm its removal separately.")
                    .arg(counted(plan.losingPrivilege, "document"));
    return text;
}

int applyBulk(Work& work, const BulkCoding& bulk, const BulkPlan& shown, bool removesPrivilege, const QString& reviewer)
{
    work.follow();
    const BulkPlan plan = bulk.plan(work.fields(), work.coding());
    if (!plan.brokenRule.isEmpty())
        throw InputError(plan.brokenRule);
    if (!sameChanges(plan.decisions, shown.decisions) || !sameChanges(plan.removals, shown.removals))
        throw InputError("Some of these documents were coded after they were counted, so nothing has been changed.");
    const QList<Decision> decisions = plan.decisions + (removesPrivilege ? plan.removals : QList<Decision>());
    work.record(decisions, reviewer);
    QSet<DocumentNumber> changed;
    for (const Decision& decision : decisions)
        changed << decision.document;
    return int(changed.size());
}

void changeFields(Database& work, const QList<CodingField>& fields, const QString& reviewer)
{
    const QList<CodingField> before = storedFields(work);
    QStringList changes;
    for (const CodingField& field : fields) {
        for (const Choice& choice : field.choices)
            if (!choice.key.isEmpty() && !choiceKeys().contains(choice.key))
                throw InputError(QString("A choice's key can be one of: %1.").arg(choiceKeys().join(", ")));
        const auto old = std::ranges::find(before, field.name, &CodingField::name);
        if (old == before.end() || describeField(*old) != describeField(field))
            changes << (old == before.end() ? "Added " : "Changed to ") + describeField(field) + '.';
    }
    storeFields(work, fields);
    for (const QString& change : std::as_const(changes))
        logEvent(work, reviewer, "fields", change);
}

CodingField newField(const MatterState& state, const QString& label, FieldKind kind)
{
    QStringList taken; // So that no search changes its meaning.
    std::ranges::transform(searchFields(state), std::back_inserter(taken), &SearchField::name);
    return {.name = nameForLabel(label, taken), .label = label.simplified(), .kind = kind};
}

Choice newChoice(const QList<CodingField>& fields, const CodingField& field, const QString& label)
{
    QStringList free = choiceKeys();
    for (const CodingField& any : fields + QList{field})
        for (const Choice& choice : any.choices)
            if (!any.retired && !choice.retired)
                free.removeAll(choice.key);
    return {.name = nameForLabel(label, field.choiceNames()), .label = label.simplified(), .key = free.value(0)};
}

QStringList choiceKeys()
{
    return QString("1 2 3 4 5 6 7 8 9 L Alt+1 Alt+2 Alt+3 Alt+4 Alt+5 Alt+6 Alt+7 Alt+8 Alt+9 Alt+0 F6 F7 F8 F9 F12")
        .split(' ');
}

} // namespace winnow
