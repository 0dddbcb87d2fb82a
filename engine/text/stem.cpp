#include "engine/text/stem.h"

#include <xapian.h>

namespace winnow {

std::string stemOf(std::string_view word)
{
    thread_local const Xapian::Stem english("english");
    return english(std::string(word));
}

} // namespace winnow
