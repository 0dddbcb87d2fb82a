#pragma once

#include "engine/store/document.h"

#include <QHash>
#include <QMap>
#include <vector>

namespace winnow {

/// The fields that every matter has. Only the first two can never be retired.
inline const QString responsiveField = QStringLiteral("responsive");
inline const QString privilegeField = QStringLiteral("privilege");
inline const QString basisField = QStringLiteral("basis");
inline const QString subjectMatterField = QStringLiteral("subject_matter");
inline const QString issuesField = QStringLiteral("issues");
inline const QString flagField = QStringLiteral("flag");
inline const QString notesField = QStringLiteral("notes");

struct Choice {
    QString name; ///< What the log, searches and exports call it. It never changes.
    QString label;
    bool positive = false; ///< Whether models learn it as an example of the field.
    QString key;           ///< Its key in the window, unless a reviewer has set another.
    QStringList needs;     ///< The rule: fields that a reviewer who picks it must not leave blank.
    bool retired = false;  ///< It is no longer offered, and stays on the documents that have it.

    bool operator==(const Choice&) const = default;
};

enum class FieldKind : std::uint8_t { Single, Multiple, Text };

/// The documents that go with another.
enum class Kin : std::uint8_t { Family, Thread, Duplicates };

struct CodingField {
    QString name; ///< What the log, searches and exports call it. It never changes, and nor does the kind.
    QString label;
    QList<Choice> choices;
    FieldKind kind = FieldKind::Single;
    QList<Kin> propagation; ///< Where a reviewer's save copies it to.
    bool retired = false;

    bool operator==(const CodingField&) const = default;

    /// The choice with this name, in any letter case; null if there is none.
    const Choice* choice(const QString& choiceName) const;
    QStringList choiceNames() const;
    /// Whether its choices divide documents into positive and negative, so that models can learn the whole field.
    bool isLearnable() const;
    /// What a positive document is: "responsive", "privileged".
    QString positiveWord() const;
    /// A value as people read it: "Attorney-client, Work product".
    QString labelOf(const QString& value) const;
    /// A value as the log holds it, from choices' names or labels as people type them. Throws InputError.
    QString valueFrom(const QString& typed) const;
};

/// The names in the value of a choice field. A value of several has them in alphabetical order, with ";" between.
QStringList choicesIn(const QString& value);
QString valueOfChoices(QStringList names);

enum class Origin : std::uint8_t { Hand, Bulk, Propagated, Imported, Undo };

/// As the log and exports spell it: "hand", "bulk"...
QString originName(Origin origin);

/// One entry of the decision log.
struct Decision {
    DocumentNumber document = 0;
    QString field;
    QString choice; ///< The field's whole new value: a choice, several, or text. Empty leaves the field blank.
    Origin origin = Origin::Hand;
    QString queue; ///< The queue that served the document, if one did.
    QString reviewer;
    QDateTime time;
    QString uuid;
    QString action; ///< Shared by the decisions of one save.
    QString undoes; ///< For an undo, the uuid of the decision that it takes back.
    QString redoes; ///< For a decision made again, the uuid of the undo that had taken it back.
    /// In a team, the uuids of the decisions on this document and field that the workstation had. One made outside a
    /// team has none, and follows all that are before it in the log.
    std::optional<QString> saw;
};

/// Whether the decision was made in a queue of quality control.
bool isQualityCheck(const Decision& decision);

/// For a stable sort of the log: puts the decisions on one document and field in an order that all of a team share.
bool wasMadeBefore(const Decision& one, const Decision& other);

/// Whether a change of the privilege call protects less.
bool weakensPrivilege(const QString& before, const QString& after);

/// A document that a model learns from.
struct Label {
    DocumentNumber document = 0;
    bool positive = false;

    bool operator==(const Label&) const = default;
};

/// The current coding: what the decision log comes to when it is replayed. Copies are cheap, and so is the first
/// change after one. Pointers to decisions last until this copy is changed or destroyed.
class Coding {
public:
    /// Takes in the next entry of the log.
    void apply(const Decision& decision);

    /// The value that stands; empty if the field is blank, which never means "no".
    QString choice(DocumentNumber document, const QString& field) const;
    /// The decision that stands, even if it left the field blank; null if there is none. It is the latest that is not
    /// undone, except that in a team the most protective of rival calls on privilege stands.
    const Decision* latest(DocumentNumber document, const QString& field) const;
    /// A team's calls that neither their own reviewer nor quality control has since replaced, in no fixed order.
    std::vector<const Decision*> unsettled(DocumentNumber document, const QString& field) const;
    /// The value that would stand if the decision with this uuid were undone.
    QString choiceWithout(const Decision& decision) const;
    /// The decisions that stand in a field and are not blank, by document.
    std::vector<Decision> standing(const QString& field) const;
    /// Those of them that were made by hand, in the order of the log.
    std::vector<const Decision*> handDecisions(const QString& field) const;
    /// Every decision that is not undone, overruled ones too, in the order of the log. Undos are left out.
    std::vector<const Decision*> decisions() const;
    /// Every entry of the log, or every entry about one document, oldest first.
    std::vector<const Decision*> log() const;
    QList<Decision> history(DocumentNumber document) const;

    /// How many documents have each value of a field.
    QHash<QString, int> counts(const QString& field) const;
    /// Grows with every entry of the log about a field.
    int revision(const QString& field) const { return m_revisions.value(field); }

    /// What may train a model: choices made about the document's own text, so not in bulk or by propagation.
    std::vector<Label> labels(const CodingField& field) const;
    /// Likewise for one choice. It is negative where the field has another value and, for a field of several choices
    /// that is blank, where the document is coded not responsive.
    std::vector<Label> labels(const CodingField& field, const QString& choice) const;

    /// The decisions of the reviewer's latest save that has not been undone. Imported coding is nobody's save.
    QList<Decision> lastSave(const QString& reviewer) const;
    /// What the reviewer's latest undo took back, each with `redoes` set. None if they have saved since.
    QList<Decision> lastUndone(const QString& reviewer) const;

private:
    /// Entries refer to one another by their places in the log, with -1 for none.
    struct Entry {
        Decision decision;
        int earlier = -1;    ///< About the same document.
        int below = -1;      ///< In its reviewer's stack of decisions to undo, or of undos to redo.
        bool undone = false; ///< For an undo, whether it has been redone.
    };
    struct Stacks {
        int undo = -1;
        int redo = -1;
    };

    const Entry& entry(int place) const;
    int newest(DocumentNumber document) const;
    int placeOf(DocumentNumber document, const QString& uuid) const;
    const Decision* find(DocumentNumber document, const QString& field, const auto& accept) const;
    std::vector<const Decision*> calls(DocumentNumber document, const QString& field, const auto& accept) const;
    std::optional<bool> taught(DocumentNumber document, const QString& field, const auto& judge) const;
    void takeBack(DocumentNumber document, const QString& uuid);
    void count(const Decision& decision, int change);
    QList<Decision> topSave(int top) const;

    // Each is in pages, so that a change copies one page and not the whole.
    QList<QList<Entry>> m_log;
    QList<QList<int>> m_newest;                          ///< By document.
    QHash<QString, QList<QHash<QString, int>>> m_counts; ///< By field, and by a hash of the value.
    int m_size = 0;
    QHash<QString, Stacks> m_stacks; ///< By reviewer.
    QHash<QString, int> m_revisions;
};

} // namespace winnow
