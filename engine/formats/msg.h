#pragma once

#include "engine/formats/mapi.h"

namespace winnow {

/// The item in an Outlook MSG file ([MS-OXMSG]); nothing if the bytes are not one.
std::optional<MapiItem> readMsg(const QByteArray& bytes);

} // namespace winnow
