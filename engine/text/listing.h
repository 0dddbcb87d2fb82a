#pragma once

#include "engine/text/wording.h"

#include <QStringList>

namespace winnow {

/// "A, B and 1,204 more", naming at most `most`.
inline QString someOf(const QStringList& names, qsizetype most = 10)
{
    return names.mid(0, most).join(", ") +
           (names.size() > most ? QString(" and %1 more").arg(grouped(names.size() - most)) : QString());
}

} // namespace winnow
