#include "engine/store/coding.h"

#include <algorithm>

namespace winnow {
namespace {

QString lastChoice(const QList<Decision>& history)
{
    return history.isEmpty() ? QString() : history.last().choice;
}

/// Looks from the end, where the decision to undo nearly always is.
void remove(QList<Decision>& history, const QString& uuid)
{
    const auto found = std::ranges::find(history.crbegin(), history.crend(), uuid, &Decision::uuid);
    if (found != history.crend())
        history.removeAt(history.crend() - found - 1);
}

} // namespace

const Choice* CodingField::choice(const QString& choiceName) const
{
    const auto found = std::ranges::find(choices, choiceName.toLower(), &Choice::name);
    return found == choices.end() ? nullptr : &*found;
}

QStringList CodingField::choiceNames() const
{
    QStringList names;
    for (const Choice& choice : choices)
        names << choice.name;
    return names;
}

QString CodingField::positiveWord() const
{
    return std::ranges::find(choices, true, &Choice::positive)->label.toLower();
}

void Coding::apply(const Decision& decision)
{
    History& history = m_fields[decision.field][decision.document];
    History& own = m_byReviewer[decision.reviewer];
    QHash<QString, int>& counts = m_counts[decision.field];

    ++m_revisions[decision.field];
    --counts[lastChoice(history)];
    if (decision.origin == Origin::Undo) {
        remove(history, decision.undoes);
        remove(own, decision.undoes);
    } else {
        history << decision;
        if (decision.origin != Origin::Imported)
            own << decision;
    }
    ++counts[lastChoice(history)];
    counts.remove(QString());
}

QString Coding::choice(DocumentNumber document, const QString& field) const
{
    return lastChoice(m_fields.value(field).value(document));
}

QString Coding::choiceWithout(const Decision& decision) const
{
    History history = m_fields.value(decision.field).value(decision.document);
    remove(history, decision.uuid);
    return lastChoice(history);
}

std::vector<Decision> Coding::standing(const QString& field) const
{
    std::vector<Decision> decisions;
    for (const auto histories = m_fields.value(field); const History& history : histories)
        if (!lastChoice(history).isEmpty())
            decisions.push_back(history.last());
    return decisions;
}

std::vector<Label> Coding::labels(const CodingField& field) const
{
    std::vector<Label> labels;
    for (const Decision& decision : standing(field.name))
        if (const Choice* choice = field.choice(decision.choice);
            choice && (decision.origin == Origin::Hand || decision.origin == Origin::Imported))
            labels.push_back({decision.document, choice->positive});
    return labels;
}

QList<Decision> Coding::lastSave(const QString& reviewer) const
{
    const History own = m_byReviewer.value(reviewer);
    qsizetype first = own.size();
    while (first > 0 && own[first - 1].action == own.last().action)
        --first;
    return own.sliced(first);
}

} // namespace winnow
