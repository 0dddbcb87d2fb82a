#pragma once

#include <QList>
#include <QMap>
#include <QStringList>
#include <cstdint>
#include <optional>

namespace winnow {

class Database;

enum class EntryKind : bool { Attorney, Matter };

/// "attorney" or "matter", in SQL and on the command line.
QString nameOf(EntryKind kind);

/// What an attorney and a past matter both have. What the firm's files say is kept apart from what its staff have
/// corrected, so that importing again loses no correction.
struct FirmEntry {
    QString id;
    QStringList offices;
    QStringList industries;
    QStringList importedPractices; ///< Each is the name of a Practice.
    QMap<QString, bool> verdicts;  ///< The practices that staff accepted (true) or rejected.
    bool importedMark = false;     ///< Departed, for an attorney; publishable, for a matter.
    std::optional<bool> correctedMark;

    /// The recorded practices: those imported and not rejected, then those accepted.
    QStringList practices() const;
    bool isMarked() const { return correctedMark.value_or(importedMark); }
};

struct Attorney : FirmEntry {
    QString name;
    QString position;
    QString email;
    QString bio;
    QStringList languages;

    bool hasDeparted() const { return isMarked(); }
    const QString& shownName() const { return name.isEmpty() ? id : name; }
};

/// Work that the firm has done. Unless it is publishable, no pitch and nothing beside a document may quote it.
struct PastMatter : FirmEntry {
    QString title;
    QString narrative;
    QString client;
    QStringList attorneys; ///< The ids of the team's members, without those who are not linked to an Attorney.

    bool isPublishable() const { return isMarked(); }
    /// The title, or the start of the narrative, or the id.
    QString shownTitle() const;
};

struct Practice {
    QString name;
    QString description;
    QString group; ///< The Practice above it, which has none above itself; empty at the top.
};

/// How practices are learned: by one of Basich and Chambers's two models, or by Winnow's blend of them.
enum class PracticeLearner : std::uint8_t { Blend, Bayes, Svm };

/// In the order of PracticeLearner.
inline const QStringList practiceLearnerNames{"blend", "bayes", "svm"};

/// Everything in a firm's directory, in the order in which it was first imported.
struct Firm {
    QList<Attorney> attorneys;
    QList<PastMatter> matters;
    QList<Practice> practices;
    bool usesStarterList = false; ///< Its files name no practice, so Winnow's list stands in.
    PracticeLearner learner = PracticeLearner::Blend;

    // Entries are numbered from 0: the attorneys, then the matters.
    int entryCount() const { return int(attorneys.size() + matters.size()); }
    int entryOfMatter(int matter) const { return int(attorneys.size()) + matter; }
    EntryKind kindOf(int entry) const { return entry < attorneys.size() ? EntryKind::Attorney : EntryKind::Matter; }
    const FirmEntry& entry(int entry) const;
    const PastMatter& matterAt(int entry) const { return matters[entry - attorneys.size()]; }
    /// An attorney's name or a matter's title.
    QString shownNameOf(int entry) const;
    /// A bio, or a title and narrative.
    QString textOf(int entry) const;

    std::optional<int> find(EntryKind kind, const QString& id) const;
    /// Throw InputError if there is no such entry or practice. A practice's name may be in any case.
    int entryWithId(EntryKind kind, const QString& id) const;
    int practiceNamed(const QString& name) const;
};

/// Reads the directory, one SQLite file. Throws InputError if `path` is missing or is not a directory of attorneys.
Firm readDirectory(const QString& path);

/// What a member of staff says about an entry.
struct FirmCorrection {
    EntryKind kind = EntryKind::Attorney;
    QString id;
    QString practice;            ///< Empty for the entry's mark: departed or publishable.
    std::optional<bool> verdict; ///< None takes an earlier correction back.
};

/// Adds to the directory's log of corrections, on disk when it returns. Throws InputError if there is no such entry.
void logCorrection(const Database& directory, const FirmCorrection& correction, const QString& author);
/// The same for a firm that has been read already.
void applyCorrection(Firm& firm, const FirmCorrection& correction);

void setPracticeLearner(const Database& directory, PracticeLearner learner);

} // namespace winnow
