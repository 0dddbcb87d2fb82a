#include "engine/store/coding.h"

#include <algorithm>

namespace winnow {
namespace {

constexpr int logPage = 256;
constexpr int documentPage = 1024;
constexpr size_t countPages = 64;

bool isAboutOwnText(const Decision& decision)
{
    return decision.origin == Origin::Hand || decision.origin == Origin::Imported;
}

QString valueOf(const Decision* decision)
{
    return decision ? decision->choice : QString();
}

bool follows(const Decision& later, const Decision& earlier)
{
    return later.saw && later.saw->contains(earlier.uuid);
}

bool settles(const Decision& later, const Decision& earlier)
{
    return follows(later, earlier) && (later.reviewer == earlier.reviewer || isQualityCheck(later));
}

int protectionOf(const QString& privilege)
{
    static const QStringList protections{"partly", "yes"};
    return int(protections.indexOf(privilege));
}

} // namespace

bool isQualityCheck(const Decision& decision)
{
    return decision.origin == Origin::Hand && decision.queue.startsWith(QLatin1String("quality:"));
}

bool wasMadeBefore(const Decision& one, const Decision& other)
{
    const auto place = [](const Decision& decision) {
        return decision.saw ? std::tuple(decision.saw->size(), decision.time, decision.uuid)
                            : std::tuple(qsizetype(-1), QDateTime(), QString());
    };
    return place(one) < place(other);
}

bool weakensPrivilege(const QString& before, const QString& after)
{
    return protectionOf(after) < protectionOf(before);
}

QString originName(Origin origin)
{
    static const QStringList names{"hand", "bulk", "propagated", "imported", "undo"};
    return names.value(int(origin));
}

const Coding::Entry& Coding::entry(int place) const
{
    return m_log[place / logPage][place % logPage];
}

int Coding::newest(DocumentNumber document) const
{
    const int page = document / documentPage;
    return page < m_newest.size() ? m_newest[page].value(document % documentPage, -1) : -1;
}

int Coding::placeOf(DocumentNumber document, const QString& uuid) const
{
    int place = newest(document);
    while (place >= 0 && entry(place).decision.uuid != uuid)
        place = entry(place).earlier;
    return place;
}

/// The decisions that are not undone and that `accept` takes, back to the last that was made outside a team.
std::vector<const Decision*> Coding::calls(DocumentNumber document, const QString& field, const auto& accept) const
{
    std::vector<const Decision*> found;
    for (int place = newest(document); place >= 0 && (found.empty() || found.back()->saw); place = entry(place).earlier)
        if (const Entry& one = entry(place);
            !one.undone && one.decision.origin != Origin::Undo && one.decision.field == field && accept(one.decision))
            found.push_back(&one.decision);
    return found;
}

/// The one of those that stands. Workstations get a team's decisions in different orders, so that is not used.
const Decision* Coding::find(DocumentNumber document, const QString& field, const auto& accept) const
{
    const std::vector<const Decision*> found = calls(document, field, accept);
    if (found.size() < 2)
        return found.empty() ? nullptr : found.front();
    const bool isPrivilege = field == privilegeField;
    // A rival's "not privileged" blanks these, and they must stay with the call that stands.
    const bool isDetail = field == basisField || field == subjectMatterField;
    return std::ranges::max(found, {}, [&](const Decision* call) {
        const bool isLive = std::ranges::none_of(found, [&](const Decision* other) {
            return (isPrivilege || (isDetail && other->choice.isEmpty()) ? settles : follows)(*other, *call);
        });
        const int strength = isPrivilege ? protectionOf(call->choice) : int(isDetail && !call->choice.isEmpty());
        return std::tuple(isLive, strength, call->time, call->uuid);
    });
}

std::vector<const Decision*> Coding::unsettled(DocumentNumber document, const QString& field) const
{
    const std::vector<const Decision*> found = calls(document, field, [](const Decision&) { return true; });
    std::vector<const Decision*> left = found;
    std::erase_if(left, [&](const Decision* call) {
        return std::ranges::any_of(found, [&](const Decision* other) { return settles(*other, *call); });
    });
    return left;
}

void Coding::takeBack(DocumentNumber document, const QString& uuid)
{
    if (const int place = placeOf(document, uuid); place >= 0)
        m_log[place / logPage][place % logPage].undone = true;
}

void Coding::count(const Decision& decision, int change)
{
    const QString value = choice(decision.document, decision.field);
    if (value.isEmpty())
        return;
    QList<QHash<QString, int>>& pages = m_counts[decision.field];
    pages.resize(countPages);
    if (QHash<QString, int>& page = pages[qsizetype(qHash(value) % countPages)]; (page[value] += change) == 0)
        page.remove(value);
}

void Coding::apply(const Decision& decision)
{
    ++m_revisions[decision.field];
    count(decision, -1);
    if (const QString& uuid = decision.origin == Origin::Undo ? decision.undoes : decision.redoes; !uuid.isEmpty())
        takeBack(decision.document, uuid);

    Entry added{decision, newest(decision.document)};
    if (decision.origin != Origin::Imported) {
        Stacks& stacks = m_stacks[decision.reviewer];
        for (int* top : {&stacks.undo, &stacks.redo})
            while (*top >= 0 && entry(*top).undone)
                *top = entry(*top).below;
        added.below = std::exchange(decision.origin == Origin::Undo ? stacks.redo : stacks.undo, m_size);
        if (decision.origin != Origin::Undo && decision.redoes.isEmpty())
            stacks.redo = -1;
    }
    if (m_size % logPage == 0)
        m_log.emplaceBack();
    m_log.last() << std::move(added);

    const int page = decision.document / documentPage;
    m_newest.resize(std::max<qsizetype>(m_newest.size(), page + 1));
    if (m_newest[page].isEmpty())
        m_newest[page].fill(-1, documentPage);
    m_newest[page][decision.document % documentPage] = m_size++;
    count(decision, 1);
}

const Decision* Coding::latest(DocumentNumber document, const QString& field) const
{
    return newest(document) < 0 ? nullptr : find(document, field, [](const Decision&) { return true; });
}

QString Coding::choice(DocumentNumber document, const QString& field) const
{
    return valueOf(latest(document, field));
}

QString Coding::choiceWithout(const Decision& decision) const
{
    return valueOf(
        find(decision.document, decision.field, [&](const Decision& other) { return other.uuid != decision.uuid; }));
}

std::vector<Decision> Coding::standing(const QString& field) const
{
    std::vector<Decision> found;
    for (DocumentNumber document = 0; document < m_newest.size() * documentPage; ++document)
        if (const Decision* decision = latest(document, field); decision && !decision->choice.isEmpty())
            found.push_back(*decision);
    return found;
}

std::vector<const Decision*> Coding::handDecisions(const QString& field) const
{
    std::vector<const Decision*> found = decisions();
    std::erase_if(found, [&](const Decision* decision) {
        return decision->origin != Origin::Hand || decision->choice.isEmpty() || decision->field != field ||
               latest(decision->document, field) != decision;
    });
    return found;
}

std::vector<const Decision*> Coding::decisions() const
{
    std::vector<const Decision*> found;
    for (int place = 0; place < m_size; ++place)
        if (const Entry& one = entry(place); !one.undone && one.decision.origin != Origin::Undo)
            found.push_back(&one.decision);
    return found;
}

std::vector<const Decision*> Coding::log() const
{
    std::vector<const Decision*> all;
    all.reserve(size_t(m_size));
    for (int place = 0; place < m_size; ++place)
        all.push_back(&entry(place).decision);
    return all;
}

QList<Decision> Coding::history(DocumentNumber document) const
{
    QList<Decision> entries;
    for (int place = newest(document); place >= 0; place = entry(place).earlier)
        entries.prepend(entry(place).decision);
    return entries;
}

QHash<QString, int> Coding::counts(const QString& field) const
{
    QHash<QString, int> all;
    for (const auto pages = m_counts.value(field); const QHash<QString, int>& page : pages)
        all.insert(page);
    return all;
}

/// What `judge` makes of the last call on the document's own text, unless later bulk coding contradicts that.
std::optional<bool> Coding::taught(DocumentNumber document, const QString& field, const auto& judge) const
{
    const Decision* own = newest(document) < 0 ? nullptr : find(document, field, isAboutOwnText);
    if (!own || own->choice.isEmpty())
        return std::nullopt;
    const bool positive = judge(own->choice);
    const Decision* last = latest(document, field);
    return last == own || (!last->choice.isEmpty() && judge(last->choice) == positive) ? std::optional(positive)
                                                                                       : std::nullopt;
}

std::vector<Label> Coding::labels(const CodingField& field) const
{
    const auto isPositive = [&](const QString& value) {
        const auto choice = std::ranges::find(field.choices, value, &Choice::name);
        return choice != field.choices.end() && choice->positive;
    };
    std::vector<Label> found;
    for (DocumentNumber document = 0; document < m_newest.size() * documentPage; ++document)
        if (const auto positive = taught(document, field.name, isPositive))
            found.push_back({document, *positive});
    return found;
}

std::vector<Label> Coding::labels(const CodingField& field, const QString& choice) const
{
    const auto isChosen = [&](const QString& value) { return choicesIn(value).contains(choice); };
    const auto isIrrelevant = [](const QString& value) { return value == QLatin1String("no"); };
    std::vector<Label> found;
    for (DocumentNumber document = 0; document < m_newest.size() * documentPage; ++document) {
        if (const auto positive = taught(document, field.name, isChosen))
            found.push_back({document, *positive});
        else if (field.kind == FieldKind::Multiple && taught(document, responsiveField, isIrrelevant) == true &&
                 !isChosen(valueOf(latest(document, field.name))))
            found.push_back({document, false});
    }
    return found;
}

QList<Decision> Coding::topSave(int top) const
{
    QList<Decision> save;
    for (int place = top; place >= 0; place = entry(place).below) {
        if (entry(place).undone)
            continue;
        if (!save.isEmpty() && entry(place).decision.action != save.first().action)
            break;
        save.prepend(entry(place).decision);
    }
    return save;
}

QList<Decision> Coding::lastSave(const QString& reviewer) const
{
    return topSave(m_stacks.value(reviewer).undo);
}

QList<Decision> Coding::lastUndone(const QString& reviewer) const
{
    QList<Decision> undone;
    for (const Decision& undo : topSave(m_stacks.value(reviewer).redo))
        if (const int place = placeOf(undo.document, undo.undoes); place >= 0)
            undone.emplaceBack(entry(place).decision).redoes = undo.uuid;
    return undone;
}

} // namespace winnow
