#include "engine/workbench/workbench.h"

#include "engine/store/server.h"
#include "engine/team/members.h"
#include "engine/workbench/caretaker.h"
#include "engine/workbench/derived.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/firm_desk.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/reading.h"
#include "engine/workbench/structure.h"
#include "engine/workbench/team_desk.h"

#include <future>

namespace winnow {

Workbench::Workbench(const QString& path, QString reviewer)
    : m_matter(path, Work::Log::Later), m_reviewer(std::move(reviewer)), m_state(MatterState::of(m_matter, nullptr)),
      m_serving(queueNamed(m_state, mainQueue))
{
    const auto reportFailure = [this](Job& job, const QString& what) {
        connect(&job, &Job::failed, this, [this, what](const QString& cause) { Q_EMIT failed(what + ' ' + cause); });
    };
    reportFailure(m_load, "The documents could not be opened.");
    reportFailure(m_ranking, "The ranking could not be updated.");
    reportFailure(m_scoring, "The scores could not be updated.");
    reportFailure(m_preparing, "Custodians, dates and boilerplate could not be found.");
    reportFailure(m_highlighting, "The term highlights could not be prepared.");
    reportFailure(m_gathering, "People and threads could not be found.");

    // However an import ends, what it stored is then shown.
    connect(&m_import, &Job::runningChanged, this, [this](bool running) { running ? m_load.cancel() : load(); });
    connect(&m_load, &Job::failed, this, [this] { m_hasLoadFailed = true; });
    connect(&m_follower, &QTimer::timeout, this, &Workbench::follow);
    m_outsideChanges = m_matter.work().outsideChanges();
    linkToTeam();
    load();
    m_firm = new FirmDesk(m_matter.directory(), &m_matter, [this] { return m_reviewer; }, this);
    connect(m_firm, &FirmDesk::failed, this, &Workbench::failed);

    auto* caretaker = new Caretaker(m_matter.folder(), this);
    connect(this, &Workbench::documentsChanged, caretaker, [=, this] { caretaker->watch(m_state.snapshot->folder()); });
    connect(caretaker, &Caretaker::derivedSpoiled, this, &Workbench::load);
    connect(caretaker, &Caretaker::failed, this, &Workbench::failed);
}

void Workbench::linkToTeam()
{
    const QString login = m_team ? QString() : teamLogin(m_matter.work().database());
    if (login.isEmpty())
        return;
    m_reviewer = login;
    m_team = new TeamDesk(m_matter.folder().path, this);
    connect(m_team, &TeamDesk::exchanged, this, [this] {
        if (m_follower.isActive())
            follow();
        Q_EMIT teamChanged();
    });
    connect(m_team, &TeamDesk::leasesChanged, this, &Workbench::rankingChanged);
    Q_EMIT teamChanged();
    if (m_state.snapshot)
        Q_EMIT queueChanged(); // What is on screen has not been leased.
}

void Workbench::load()
{
    m_hasLoadFailed = false;
    m_load.start(
        [folder = m_matter.folder(), isFirst = !m_state.snapshot](const Monitor& monitor) {
            std::future replay =
                std::async(std::launch::async, [&] { return isFirst ? Work(folder.work()).replay() : Replay(); });
            auto snapshot = std::make_shared<const Snapshot>(folder, monitor);
            return std::pair(std::move(snapshot), replay.get());
        },
        [this](const auto& loaded) {
            if (m_matter.work().adopt(loaded.second))
                m_state.coding = m_matter.work().coding();
            m_state.snapshot = loaded.first;
            m_ranking.cancel();
            m_state.rankings.clear();
            gather();
            m_follower.start(std::chrono::seconds(1));
            rank();
            score({privilegeField, responsiveField});
            highlight();
            prepare();
            Q_EMIT documentsChanged();
        });
}

void Workbench::prepare()
{
    m_preparing.start(
        [snapshot = m_state.snapshot](const Monitor& monitor) {
            snapshot->prepare(monitor.stop);
            return snapshot;
        },
        [this](const std::shared_ptr<const Snapshot>& snapshot) {
            m_custodians.clear();
            for (const DocumentGroup& group : snapshot->groups(Attribute::Custodian))
                if (!group.name.isEmpty())
                    m_custodians << group.name;
            m_state.boilerplate = snapshot->boilerplate();
            Q_EMIT highlightsChanged();
        });
}

/// Notices what another process, such as the command line, has coded or imported.
void Workbench::follow()
{
    try {
        linkToTeam();
        catchUp();
        if (const int changes = m_matter.work().outsideChanges(); changes != std::exchange(m_outsideChanges, changes))
            takeLists();
        if (!m_load.isRunning() && !m_hasLoadFailed &&
            isBehind(m_state.snapshot->folder(), m_state.snapshot->size(), m_matter.collection()))
            load();
    } catch (const Error& error) {
        if (std::exchange(m_followingFailure, error.message()) != error.message()) // It is tried again every second.
            Q_EMIT failed(error.message());
    }
}

void Workbench::catchUp(const Replay& read)
{
    if (const bool isAdopted = m_matter.work().adopt(read); m_matter.work().follow() || isAdopted)
        takeCoding();
}

void Workbench::save(const QList<Decision>& decisions)
{
    if (isBlind()) {
        checkBlind(m_state, queue(), decisions);
        if (m_matter.work().outsideChanges() != m_outsideChanges &&
            storedValidations(m_matter.work().database())[m_state.validations.size() - 1].closed.isValid())
            throw InputError("The validation has just been closed.");
    }
    m_matter.work().record(decisions, m_reviewer);
    m_serving.noteSaved(decisions);
    takeCoding();
}

void Workbench::useQueue(const QString& id)
{
    const QList<ReviewQueue> queues = queuesOf(m_state);
    const auto found = std::ranges::find(queues, id, &ReviewQueue::id);
    const ReviewQueue wanted = found == queues.end() ? queueNamed(m_state, mainQueue) : *found;
    if (wanted == queue())
        return;
    m_ranking.cancel();
    m_serving.use(wanted);
    m_state.rankings.removeIf(
        [&](const auto& entry) { return entry.key() != responsiveField && entry.key() != wanted.model; });
    const bool wasBlind = isBlind();
    blind();
    rank();
    Q_EMIT queueChanged();
    if (wasBlind || isBlind())
        for (const auto change : {&Workbench::fieldsChanged, &Workbench::codingChanged, &Workbench::scoresChanged})
            (this->*change)();
}

void Workbench::blind()
{
    m_blinded = validationOf(m_state, queue()) ? std::optional(blinded(m_state, queue())) : std::nullopt;
}

QList<Decision> Workbench::undo()
{
    QList<Decision> undone = m_matter.work().undo(m_reviewer);
    takeCoding();
    return undone;
}

QList<Decision> Workbench::redo()
{
    QList<Decision> redone = m_matter.work().redo(m_reviewer);
    m_serving.noteSaved(redone);
    takeCoding();
    return redone;
}

void Workbench::takeCoding()
{
    if (m_team)
        m_team->send();
    const Coding before = std::exchange(m_state.coding, m_matter.work().coding());
    const bool fieldsDiffer = std::exchange(m_state.fields, m_matter.work().fields()) != m_matter.work().fields();
    blind();
    rank();
    for (const CodingField& field : std::as_const(m_state.fields))
        if (before.revision(field.name) != m_state.coding.revision(field.name))
            score({field.name});
    if (fieldsDiffer)
        Q_EMIT fieldsChanged();
    Q_EMIT codingChanged();
}

QList<SearchField> Workbench::fieldsForTyping() const
{
    QList<SearchField> fields = searchFields(m_state);
    std::ranges::find(fields, QString("custodian"), &SearchField::name)->values = m_custodians;
    return fields;
}

void Workbench::change(const std::function<void(Database&)>& write)
{
    write(m_matter.work().database());
    catchUp();
    takeLists();
}

void Workbench::takeLists()
{
    const MatterState stored = MatterState::of(m_matter, nullptr);
    m_state.searches = stored.searches;
    m_state.samples = stored.samples;
    const QStringList termsBefore = termsOf(m_state, privilegeField);
    const bool listsDiffer = std::exchange(m_state.lists, stored.lists) != stored.lists;
    const bool marksDiffer = std::exchange(m_state.marks, stored.marks) != stored.marks;
    const bool seedsDiffer = std::exchange(m_state.seeds, stored.seeds) != stored.seeds;
    m_state.queues = stored.queues;
    m_state.validations = stored.validations;
    const bool peopleDiffer = std::exchange(m_state.peopleMarks, stored.peopleMarks) != stored.peopleMarks;
    if (peopleDiffer && m_state.snapshot) {
        gather();
        score({privilegeField});
    }
    if (seedsDiffer) {
        m_ranking.cancel();
        m_state.rankings.clear();
        rank();
    }
    useQueue(queue().id);
    if (listsDiffer && m_state.snapshot)
        highlight();
    if (marksDiffer || seedsDiffer || termsOf(m_state, privilegeField) != termsBefore)
        score({privilegeField, responsiveField});
    else if (listsDiffer)
        score({responsiveField});
    if (marksDiffer)
        Q_EMIT highlightsChanged();
    Q_EMIT listsChanged();
}

void Workbench::gather()
{
    m_state.people = nullptr;
    blind();
    m_gathering.start([state = m_state](const Monitor& monitor) { return peopleOf(state, monitor.stop); },
                      [this](std::shared_ptr<const People> people) {
                          m_state.people = std::move(people);
                          blind();
                          Q_EMIT peopleChanged();
                          Q_EMIT highlightsChanged();
                      });
}

void Workbench::highlight()
{
    m_highlighting.start([state = m_state](const Monitor& monitor) { return highlightsOf(state, monitor.stop); },
                         [this](std::shared_ptr<const Highlights> highlights) {
                             m_state.highlights = std::move(highlights);
                             Q_EMIT highlightsChanged();
                         });
}

// Decisions that arrive during a round of training fold into the next, so a fast reviewer never starves it.

void Workbench::rank()
{
    m_rankingIsCurrent = false;
    m_rankingIsBehind = m_ranking.isRunning();
    if (m_rankingIsBehind || !m_state.snapshot)
        return;
    m_ranking.start(
        [state = m_state, round = m_serving.nextRound()](const Monitor& monitor) {
            MatterState ranked = state;
            for (const QString& model : {responsiveField, round.queue.model})
                ranked.rankings[model] = learnRanking(ranked, model, monitor.stop);
            return std::pair(ranked.rankings, round.ordered(ranked, monitor.stop));
        },
        [this](auto ranked) {
            m_state.rankings = std::move(ranked.first);
            m_serving.take(std::move(ranked.second));
            m_rankingIsCurrent = !m_rankingIsBehind;
            if (m_rankingIsBehind)
                rank();
            Q_EMIT rankingChanged();
        });
}

void Workbench::score(const QStringList& fields)
{
    m_unscored += fields;
    m_unscored.removeDuplicates();
    // Responsiveness has the ranking, so it is worth a network only once it has terms.
    m_unscored.removeIf([this](const QString& field) {
        return field != privilegeField && !m_state.scores.contains(field) &&
               std::ranges::count(m_state.lists, field, &TermList::field) == 0;
    });
    if (m_scoring.isRunning() || m_unscored.isEmpty() || !m_state.snapshot)
        return;
    m_scoring.start([state = m_state, field = m_unscored.takeFirst()](
                        const Monitor& monitor) { return learnFromMarks(state, field, monitor.stop); },
                    [this](const std::shared_ptr<const FieldScores>& scores) {
                        m_state.scores[scores->field] = scores;
                        score({});
                        Q_EMIT scoresChanged();
                    });
}

void Workbench::startImport(const ImportRequest& request)
{
    m_import.start([path = m_matter.folder().path,
                    request](const Monitor& monitor) { return importInto(path, {}, request, monitor); },
                   [this](const ImportResult& result) { Q_EMIT imported(result); });
}

} // namespace winnow
