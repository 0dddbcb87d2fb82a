#pragma once

#include "engine/people/people.h"
#include "engine/text/dates.h"

namespace winnow {

/// What became of one row of an attorney list.
struct ListedPerson {
    enum class Outcome : std::uint8_t { Marked, Waiting, Unknown, Ambiguous };

    int row = 0;
    QString listed; ///< Their name or address, as the list has it.
    Outcome outcome = Outcome::Unknown;
    QString marked; ///< Who got the role.
    QString others; ///< People with a like name who did not.
};

/// "marked"; "waiting", for an address that no header has yet; "unknown" or "ambiguous".
QString outcomeName(ListedPerson::Outcome outcome);

struct AttorneyList {
    QList<ListedPerson> people;
    QList<RoleMark> marks; ///< For storePeopleMarks().
    int passedOver = 0;    ///< The rows that it says are not attorneys.
};

/// Matches a CSV or XLSX table, or a plain list of names, with a matter's people. It stores nothing. Throws InputError,
/// naming the row, if a role, a date or an answer in the attorney column cannot be read.
AttorneyList readAttorneyList(const QString& path, const People& people, DateOrder order = DateOrder::Unknown);

/// "13 marked, 1 unknown, ..."
QString describe(const AttorneyList& list);

} // namespace winnow
