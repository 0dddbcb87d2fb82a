#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

namespace winnow {

/// Where a document stood when a population was frozen. A sample is drawn from the first three together. One that is
/// Carried was coded positive in bulk or by propagation, so it is neither found nor missed.
enum class Stratum : char { Unreviewed, CodedNegative, Culled, Found, Carried, NoText, Purged };

/// One attempt to show how much a review has found. Only `closed` ever changes, and only once.
struct Validation {
    int id = 0; ///< Attempts count from 1.
    QString field;
    QString query;       ///< What kept documents in the review; empty if nothing was culled.
    QByteArray strata;   ///< The frozen population: a Stratum for each document.
    double target = 0;   ///< The recall to be shown.
    double expected = 0; ///< The recall that the sample was sized to be able to show it at.
    quint32 seed = 0;
    std::vector<DocumentNumber> sample; ///< In the order drawn.
    QString reviewer;
    QDateTime time;
    QDateTime closed; ///< Invalid while the sample can be coded.

    /// The id of the queue that serves the sample blind.
    QString queue() const { return QString("validation-%1").arg(id); }
    int count(Stratum stratum) const { return int(strata.count(char(stratum))); }
    bool operator==(const Validation&) const = default;
};

/// Oldest first.
QList<Validation> storedValidations(const Database& work);

/// Records the attempt, and closes any that is open. Throws InputError if its id is not the next.
void storeValidation(Database& work, const Validation& validation);

/// Ends the attempt that is open, if one is: no later decision counts toward it.
void closeValidation(Database& work);

} // namespace winnow
