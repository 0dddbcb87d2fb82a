#pragma once

#include "engine/formats/mapi.h"

#include <libpff.h>
#include <memory>

namespace winnow {

/// Frees what libpff made. All of its objects have one type in C, so the function is part of the type here.
template <int (*release)(intptr_t**, libpff_error_t**)>
struct PffRelease {
    void operator()(intptr_t* object) const { release(&object, nullptr); }
};

using PffItem = std::unique_ptr<libpff_item_t, PffRelease<libpff_item_free>>;

/// What a libpff function gives through its last parameter but one; zero or null if it fails.
template <typename Result, typename Function, typename... Arguments>
Result pffResult(Function function, Arguments... arguments)
{
    Result result{};
    return function(arguments..., &result, nullptr) == 1 ? result : Result{};
}

/// The properties of a folder or item; none if they cannot be read.
MapiProperties propertiesOfPffItem(libpff_item_t* item);

/// A message, or an item of any other kind, with its recipients.
MapiItem headingOfPffItem(libpff_item_t* item);

/// Likewise with its attachments, and a problem for whatever libpff gives less of than the file says there is.
MapiItem wholePffItem(libpff_item_t* item, int depth = 0);

} // namespace winnow
