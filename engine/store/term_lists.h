#pragma once

#include "engine/store/database.h"

#include <QDateTime>

namespace winnow {

/// Terms are highlighted in colours 1 to termColours; 0 is none.
inline constexpr int termColours = 7;

struct Term {
    QString text;
    QString label; ///< Its number in the list as it was sent, such as "4" or "b"; may be empty.
    bool enabled = true;
    int colour = 0;

    bool operator==(const Term&) const = default;
};

struct TermList {
    int id = 0;
    QString name;
    QString field;            ///< The coding by which its terms are judged.
    bool highlighted = false; ///< Whether the viewer shows its terms.
    int version = 0;          ///< Counted from 1.
    QList<Term> terms;        ///< Of that version.

    bool operator==(const TermList&) const = default;
};

struct TermVersion {
    int number = 0;
    QString reviewer;
    QDateTime time;
    QString note;
};

/// Each list at its latest version, oldest list first.
QList<TermList> termLists(const Database& work);
/// Newest first.
QList<TermVersion> versionsOf(const Database& work, int list);
/// Throws InputError if the list has no such version.
QList<Term> termsOf(const Database& work, int list, int version);

/// Stores the list's terms as its next version, or as a new list if its id is 0, and returns it as stored. Versions
/// never change. Throws InputError if another list has its name, or if someone else has stored a later version.
TermList storeVersion(Database& work, TermList list, const QString& note, const QString& reviewer);
/// Stores the list's name, field and highlighting.
void storeSettings(Database& work, const TermList& list);
void storeNote(Database& work, int list, int version, const QString& note);
/// Takes the list out of use. Its versions stay in the record.
void removeList(Database& work, int list);

} // namespace winnow
