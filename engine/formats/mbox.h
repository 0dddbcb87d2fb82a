#pragma once

#include "engine/formats/container.h"

#include <QIODevice>

namespace winnow {

/// Visits the messages of an mbox file, whose places are 1, 2, 3... False, having visited nothing, unless the file
/// holds at least two: one message with a "From " line before it is just a message.
///
/// A line that starts with "From " opens a message only if it has the form that mail programs give it, headers follow,
/// and neither a Content-Length that fits nor an open MIME part claims it. ">From " loses one ">".
bool readMbox(QIODevice& file, const EntryVisitor& visit);

} // namespace winnow
