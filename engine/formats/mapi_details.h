#pragma once

#include "engine/formats/mapi.h"

namespace winnow {

/// What an Outlook item can be besides an email. Each is a document's type.
inline const QStringList outlookItemKinds{"appointment", "contact", "journal", "note", "post", "task"};

/// One of outlookItemKinds, or "email".
QString kindOfItem(const MapiItem& item);

/// What Outlook shows in an item's form and not in its body, a line for each: a meeting's time and place, a contact's
/// numbers, a list's members. Empty for an ordinary email.
QString detailsOfItem(const MapiItem& item);

} // namespace winnow
