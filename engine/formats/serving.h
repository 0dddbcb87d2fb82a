#pragma once

#include <QString>
#include <functional>

namespace winnow {

/// The reader process's work: answers a Reader on standard input and output until the input ends, within `megabytes`
/// of memory. Returns the exit code. `observe` is told of each file's name and each step, once the Reader has been.
int serveReader(int megabytes, const std::function<void(const QString&)>& observe = [](const QString&) {});

/// Answers one request for a rendition in the same way.
int serveRendition(int megabytes);

} // namespace winnow
