#pragma once

#include "engine/formats/mapi.h"

namespace winnow {

/// Whether this is TNEF, the form in which Outlook sends an item as winmail.dat.
bool isTnef(QByteArrayView bytes);

/// As much of the item as can be read ([MS-OXTNEF]), with a problem if that is not all.
MapiItem readTnef(QByteArrayView bytes);

} // namespace winnow
