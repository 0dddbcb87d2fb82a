#pragma once

#include "engine/store/database.h"

namespace winnow {

struct SavedSearch {
    QString name;
    QString query;
};

/// By name.
QList<SavedSearch> savedSearches(const Database& work);
/// Throws InputError if another search has the name, in any letter case.
void saveSearch(Database& work, const SavedSearch& search);
/// Throws InputError if no search has the name.
void removeSearch(Database& work, const QString& name);

/// The reviewer's latest distinct searches, newest first.
QStringList searchHistory(const Database& work, const QString& reviewer);
void logSearch(Database& work, const QString& reviewer, const QString& query);

} // namespace winnow
