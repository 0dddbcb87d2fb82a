#pragma once

#include "engine/store/document.h"

#include <QHash>
#include <QMap>
#include <vector>

namespace winnow {

/// The two fields that every matter has.
inline const QString responsiveField = QStringLiteral("responsive");
inline const QString privilegeField = QStringLiteral("privilege");

struct Choice {
    QString name;
    QString label;
    bool positive = false; ///< Whether models learn it as an example of the field.
};

struct CodingField {
    QString name;
    QString label;
    QList<Choice> choices;

    /// The choice with this name, in any letter case; null if there is none.
    const Choice* choice(const QString& choiceName) const;
    QStringList choiceNames() const;
    /// What a positive document is: "responsive", "privileged".
    QString positiveWord() const;
};

enum class Origin : std::uint8_t { Hand, Bulk, Propagated, Imported, Undo };

/// One entry of the decision log.
struct Decision {
    DocumentNumber document = 0;
    QString field;
    QString choice; ///< Empty leaves the field blank.
    Origin origin = Origin::Hand;
    QString queue; ///< The queue that served the document, if one did.
    QString reviewer;
    QDateTime time;
    QString uuid;
    QString action; ///< Shared by the decisions of one save.
    QString undoes; ///< For an undo, the uuid of the decision that it takes back.
};

/// A document that a model learns from.
struct Label {
    DocumentNumber document = 0;
    bool positive = false;

    bool operator==(const Label&) const = default;
};

/// The current coding: what the decision log comes to when it is replayed. Copies are cheap.
class Coding {
public:
    /// Takes in the next entry of the log.
    void apply(const Decision& decision);

    /// The choice that stands; empty if the field is blank, which never means "no".
    QString choice(DocumentNumber document, const QString& field) const;
    /// The choice that would stand if the decision with this uuid were undone.
    QString choiceWithout(const Decision& decision) const;
    /// The decisions that stand in a field, by document.
    std::vector<Decision> standing(const QString& field) const;
    /// How many documents have each choice of a field.
    QHash<QString, int> counts(const QString& field) const { return m_counts.value(field); }
    /// Grows with every entry of the log about a field.
    int revision(const QString& field) const { return m_revisions.value(field); }
    /// What may train a model: choices made about the document's own text, so not in bulk or by propagation.
    std::vector<Label> labels(const CodingField& field) const;
    /// The decisions of the reviewer's latest save that has not been undone. Imported coding is nobody's save.
    QList<Decision> lastSave(const QString& reviewer) const;

private:
    using History = QList<Decision>; ///< The decisions not undone, oldest first.

    QHash<QString, QMap<DocumentNumber, History>> m_fields;
    QHash<QString, QHash<QString, int>> m_counts;
    QHash<QString, History> m_byReviewer;
    QHash<QString, int> m_revisions;
};

} // namespace winnow
