#pragma once

#include "engine/intake/content.h"

#include <functional>

namespace winnow {

/// One thing that a mailbox or an archive holds.
struct ContainerEntry {
    QString place; ///< Its folders and name within the container: unique there, and the same at every reading.
    Content content;
    QList<Problem> problems; ///< What could not be got out. With no bytes, the entry stands for what is lost.
    QString file; ///< In place of the bytes, for a large container within this one: a copy that lasts for the visit.
};

/// Takes a container's entries one at a time, so that none need be held in memory with another.
using EntryVisitor = std::function<void(const ContainerEntry&)>;

} // namespace winnow
