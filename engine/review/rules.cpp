#include "engine/review/rules.h"

#include <algorithm>

namespace winnow {
namespace {

const CodingField* inUse(const QList<CodingField>& fields, const QString& name)
{
    const auto found = std::ranges::find(fields, name, &CodingField::name);
    return found == fields.end() || found->retired ? nullptr : &*found;
}

/// Calls `visit` with the field, the choice and the required field of each rule that the values bring into force.
void forEachRule(const QList<CodingField>& fields, const CodingValues& values, const auto& visit)
{
    for (const CodingField& field : fields)
        for (const Choice& choice : field.choices)
            if (!field.retired && !choice.needs.isEmpty() && choicesIn(values.value(field.name)).contains(choice.name))
                for (const CodingField& needed : fields)
                    if (!needed.retired && choice.needs.contains(needed.name))
                        visit(field, choice, needed);
}

const Choice* firstNeeding(const CodingField& field, const QString& detail)
{
    const auto found = std::ranges::find_if(
        field.choices, [&](const Choice& choice) { return !choice.retired && choice.needs.contains(detail); });
    return found == field.choices.end() ? nullptr : &*found;
}

} // namespace

CodingValues codingOf(const QList<CodingField>& fields, const Coding& coding, DocumentNumber document)
{
    CodingValues values;
    for (const CodingField& field : fields)
        if (const QString value = coding.choice(document, field.name); !value.isEmpty())
            values[field.name] = value;
    return values;
}

QString summaryOf(const QList<CodingField>& fields, const CodingValues& values)
{
    QStringList labels;
    for (const CodingField& field : fields)
        if (const QString value = values.value(field.name); field.kind != FieldKind::Text && !value.isEmpty())
            labels << field.labelOf(value);
    return labels.join(" · ");
}

QList<BrokenRule> brokenRules(const QList<CodingField>& fields, const CodingValues& values)
{
    QList<BrokenRule> broken;
    forEachRule(fields, values, [&](const CodingField& field, const Choice& choice, const CodingField& needed) {
        if (values.value(needed.name).trimmed().isEmpty())
            broken.append({field.name, needed.name, QString("%1 requires %2.").arg(choice.label, needed.label)});
    });
    return broken;
}

QList<BrokenRule> rulesBrokenBy(const QList<CodingField>& fields, const CodingValues& saved, const CodingValues& chosen)
{
    QList<BrokenRule> broken = brokenRules(fields, overlaid(saved, chosen));
    broken.removeIf(
        [&](const BrokenRule& rule) { return !chosen.contains(rule.field) && !chosen.contains(rule.missing); });
    return broken;
}

QStringList requiredFields(const QList<CodingField>& fields, const CodingValues& values)
{
    QStringList names;
    forEachRule(fields, values, [&](const auto&, const auto&, const CodingField& needed) { names << needed.name; });
    return names;
}

const CodingField* ownerOf(const QList<CodingField>& fields, const QString& detail)
{
    const auto owns = [&](const CodingField& field) { return !field.retired && firstNeeding(field, detail); };
    const bool isDetail = detail != notesField && detail != responsiveField && detail != privilegeField &&
                          inUse(fields, detail) && std::ranges::count_if(fields, owns) == 1;
    return isDetail ? &*std::ranges::find_if(fields, owns) : nullptr;
}

CodingValues overlaid(CodingValues saved, const CodingValues& chosen)
{
    saved.insert(chosen);
    return saved;
}

CodingValues withoutStaleDetails(const QList<CodingField>& fields, const CodingValues& saved, CodingValues chosen)
{
    const QStringList required = requiredFields(fields, overlaid(saved, chosen));
    for (const CodingField& field : fields)
        if (const CodingField* owner = ownerOf(fields, field.name);
            owner && chosen.contains(owner->name) && !required.contains(field.name))
            chosen[field.name].clear();
    return chosen;
}

CodingValues withOwnerOf(const QList<CodingField>& fields, const CodingValues& saved, CodingValues chosen,
                         const QString& detail)
{
    const CodingValues shown = overlaid(saved, chosen);
    if (const CodingField* owner = ownerOf(fields, detail); owner && !requiredFields(fields, shown).contains(detail)) {
        QStringList names = owner->kind == FieldKind::Multiple ? choicesIn(shown.value(owner->name)) : QStringList();
        chosen[owner->name] = valueOfChoices(names << firstNeeding(*owner, detail)->name);
    }
    return chosen;
}

CodingValues afterPicking(const QList<CodingField>& fields, const CodingValues& saved, CodingValues chosen,
                          const CodingField& field, const QString& choice)
{
    const CodingValues shown = overlaid(saved, withoutStaleDetails(fields, saved, chosen));
    const bool toggles = field.kind == FieldKind::Multiple || field.choices.size() == 1;
    QStringList names = toggles ? choicesIn(shown.value(field.name)) : QStringList();
    if (names.removeAll(choice) == 0)
        names << choice;
    chosen[field.name] = valueOfChoices(names);
    return names.contains(choice) ? withOwnerOf(fields, saved, chosen, field.name) : chosen;
}

QList<Decision> decisionsFor(const Coding& coding, DocumentNumber document, const CodingValues& chosen,
                             const QString& reviewer)
{
    QList<Decision> decisions;
    for (const auto& [field, value] : chosen.asKeyValueRange()) {
        const Decision* last = coding.latest(document, field);
        const bool isOwn = last && last->origin == Origin::Hand && last->reviewer == reviewer;
        if (value != coding.choice(document, field) || (!value.isEmpty() && !isOwn))
            decisions.append({document, field, value});
    }
    return decisions;
}

} // namespace winnow
