#pragma once

#include "engine/intake/import.h"
#include "engine/workbench/job.h"
#include "engine/workbench/serving.h"

#include <QTimer>

namespace winnow {

class FirmDesk;

/// An open matter, kept up to date in the background: the window's door to the engine. Only saving waits on the disk.
class Workbench : public QObject {
    Q_OBJECT

public:
    /// Throws if the matter cannot be opened. Its documents and coding follow, with documentsChanged().
    Workbench(const QString& path, QString reviewer);

    const Matter& matter() const { return m_matter; }
    /// Has no snapshot until documentsChanged() is first emitted. While isBlind(), it is blinded() too.
    const MatterState& state() const { return m_blinded ? *m_blinded : m_state; }
    const QString& reviewer() const { return m_reviewer; }
    /// In a team it stays the login.
    void setReviewer(const QString& reviewer) { m_reviewer = m_team ? m_reviewer : reviewer; }

    /// Takes in what others have coded now, and not within a second. Throws if that fails. A job that has coded many
    /// documents passes on its replay, to spare this thread the reading.
    void catchUp(const Replay& read = {});
    /// Puts the decisions on disk as one save, or throws.
    void save(const QList<Decision>& decisions);
    /// Takes back this reviewer's last save and returns its decisions, or throws.
    QList<Decision> undo();
    /// Makes again what this reviewer last undid and returns it, or throws.
    QList<Decision> redo();

    /// Changes any work product but decisions, by the store's functions for it. Throws if that fails.
    void change(const std::function<void(Database& work)>& write);
    /// The search fields, with the values to offer while typing.
    QList<SearchField> fieldsForTyping() const;
    /// This reviewer's latest searches.
    QStringList history() const { return searchHistory(m_matter.work().database(), m_reviewer); }
    void addToHistory(const QString& query) { logSearch(m_matter.work().database(), m_reviewer, query); }

    /// The queue that this reviewer works from. Only its model and responsiveness's are kept trained.
    const ReviewQueue& queue() const { return m_serving.queue(); }
    /// Any id that names no queue gives the main one.
    void useQueue(const QString& id);
    /// Whether the queue is a validation's, which must be coded with no scores or earlier coding in view.
    bool isBlind() const { return m_blinded.has_value(); }
    const Serving& serving() const { return m_serving; }
    /// Sends a document to the back of the queue, until the matter is closed.
    void skip(DocumentNumber document) { m_serving.skip(document); }

    bool isRanking() const { return m_ranking.isRunning(); }
    /// Whether the rankings have learned from every decision so far.
    bool isRankingCurrent() const { return m_rankingIsCurrent; }

    void startImport(const ImportRequest& request);
    /// Reports an import's progress and failure, and stops it with interrupt().
    Job& importJob() { return m_import; }
    /// Reports progress while the index is opened or rebuilt.
    const Job& loadJob() const { return m_load; }

    /// The firm's directory that advises on this matter.
    FirmDesk& firm() const { return *m_firm; }
    /// The link to the team's server; null for a matter that is on none.
    TeamDesk* team() const { return m_team; }
    /// Makes that link now, and not within a second, if the matter has been published. Throws if that fails.
    void linkToTeam();

Q_SIGNALS:
    void documentsChanged();
    void codingChanged();
    void fieldsChanged();
    /// Another queue is in use. Its order follows, with rankingChanged().
    void queueChanged();
    void rankingChanged();
    void scoresChanged();
    /// Saved searches, term lists, samples, queues, seeds or validations have changed.
    void listsChanged();
    /// What the viewer picks out has changed: terms, marks or boilerplate.
    void highlightsChanged();
    /// The state has its people, and so its threads and near-duplicates, anew.
    void peopleChanged();
    /// The link to the team's server has been made, or its status may have changed.
    void teamChanged();
    void imported(const winnow::ImportResult& result);
    /// Background work failed; `message` says which, and why.
    void failed(const QString& message);

private:
    void load();
    void follow();
    void takeCoding();
    void takeLists();
    void prepare();
    void gather();
    void highlight();
    void rank();
    /// Brings m_blinded into line with the state and the queue.
    void blind();
    /// Notes that these fields' scores are out of date, and learns again any that are.
    void score(const QStringList& fields);

    Matter m_matter;
    QString m_reviewer;
    MatterState m_state;
    std::optional<MatterState> m_blinded;
    Serving m_serving;
    FirmDesk* m_firm = nullptr;
    TeamDesk* m_team = nullptr;
    QString m_followingFailure;
    bool m_rankingIsBehind = false;
    bool m_rankingIsCurrent = false;
    QStringList m_unscored; ///< The fields whose scores are out of date.
    bool m_hasLoadFailed = false;
    int m_outsideChanges = 0;
    QTimer m_follower;
    QStringList m_custodians;
    Job m_load, m_import, m_highlighting;
    Job m_ranking{Job::Urgency::Soon};
    Job m_scoring{Job::Urgency::Later}, m_preparing{Job::Urgency::Later}, m_gathering{Job::Urgency::Later};
};

} // namespace winnow
