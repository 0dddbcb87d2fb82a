#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

#include <QHash>
#include <span>

/// What the privilege log keeps between exports.
namespace winnow {

/// A document keeps its log number for good, so that the other side can cite it.
QHash<DocumentNumber, int> storedLogNumbers(const Database& work);
/// Gives the next numbers, in order, to those that have none.
void assignLogNumbers(Database& work, std::span<const DocumentNumber> documents);
/// "PRIV-0012"; empty for 0.
QString logNumberText(int number);

/// The descriptions that the lead has written in place of the drafts.
QHash<DocumentNumber, QString> storedDescriptions(const Database& work);
/// An empty text goes back to the draft. Throws InputError if it is too long.
void storeDescription(Database& work, DocumentNumber document, const QString& text, const QString& reviewer);

} // namespace winnow
