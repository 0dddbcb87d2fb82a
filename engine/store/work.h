#pragma once

#include "engine/store/coding.h"
#include "engine/store/database.h"

namespace winnow {

/// The decision log as far as it has been read.
struct Replay {
    Coding coding;
    qint64 last = 0; ///< The sequence number of its last entry.
    int purged = 0;  ///< How many documents were purged, whose entries it leaves out.
};

/// A matter's work product: its settings, coding fields and decision log.
class Work {
public:
    /// When the log is first read: as it is opened, or by whatever next follows it.
    enum class Log : bool { Now, Later };

    explicit Work(const QString& path, Database::Missing missing = Database::Missing::Refuse, Log log = Log::Now);

    /// For the rest of the work product: searches, term lists and samples.
    Database& database() { return m_database; }
    const Database& database() const { return m_database; }

    /// A number that changes whenever someone else may have changed anything but decisions.
    int outsideChanges() const;

    QString setting(const QString& name) const;
    void setSettings(const QMap<QString, QString>& settings);

    /// Retired ones too, as of the last call to record(), undo() or follow(). fields.h changes them.
    const QList<CodingField>& fields() const { return m_fields; }
    /// Throws InputError, naming the fields that there are, if there is none of this name.
    const CodingField& field(const QString& name) const;

    /// As of the last call to record(), undo() or follow().
    const Coding& coding() const { return m_replay.coding; }
    const Replay& replay() const { return m_replay; }
    /// Takes over what another connection to the file has read, if that is further on. True if it was.
    bool adopt(const Replay& replay);
    /// Takes in the decisions and changes to fields made since, by any process. True if there were any.
    bool follow();

    /// Logs the decisions as one save by `reviewer`. When it returns they are on disk; when it throws, none is.
    /// A team's wait in the outbox until they are sent. Choices may be given by label. Rules between fields are for the
    /// caller to apply.
    void record(QList<Decision> decisions, const QString& reviewer);
    /// Takes back the reviewer's last save, by adding to the log. Returns its decisions; none if there was no save.
    QList<Decision> undo(const QString& reviewer);
    /// Makes again what the reviewer last undid, and returns it. Throws InputError if another has coded it since.
    QList<Decision> redo(const QString& reviewer);

private:
    void append(const QList<Decision>& decisions, const QString& reviewer);

    Database m_database;
    QList<CodingField> m_fields;
    Replay m_replay;
};

} // namespace winnow
