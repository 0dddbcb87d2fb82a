#pragma once

#include "engine/store/document.h"

#include <functional>

namespace winnow {

/// Runs one piece of reading that can be lost by itself, such as an attachment or a mailbox's item. If the process
/// crashes or hangs in it, the file is read again by another, in which this call runs nothing and returns the problem;
/// the caller then leaves an item that stands for the piece. Steps may nest, and must come in the same order whenever
/// a file is read. `name` says what the piece is.
std::optional<Problem> attemptStep(const QString& name, const std::function<void()>& step);

/// How the reader process follows the steps. Without one, every step is simply run.
using StepWatcher = std::function<std::optional<Problem>(const QString& name, const std::function<void()>& step)>;
void watchSteps(StepWatcher watcher);

} // namespace winnow
