#pragma once

#include "engine/formats/mapi_people.h"

namespace winnow {

struct ConvertedItem {
    QByteArray mime;
    QList<Problem> problems; ///< The item's own, and those of the items embedded in it.
};

/// An Outlook item as an Internet message, which the email reader and any mail program can open. The same item
/// always gives the same bytes. Its charsets must have been settled.
ConvertedItem mimeOfItem(const MapiItem& item, const ExchangeAddresses& known);

} // namespace winnow
