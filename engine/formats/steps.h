#pragma once

#include "engine/store/document.h"

#include <QHash>
#include <functional>

/// A step is a piece of reading that can be lost by itself, such as an attachment or a mailbox's item. If the reader
/// process crashes or hangs in one, another reads the file again, and is told which steps to leave out.
namespace winnow {

/// Starts on a file. `announce` is told of each step that is entered.
void watchSteps(QHash<QString, Problem> failed, std::function<void(const QString&)> announce);

/// Says what is read from now on. The name must be the same whenever the file is read; the file itself has none. If
/// the step has failed before, it is not entered, and the caller leaves the problem in its place.
std::optional<Problem> enterStep(const QString& name);

QString currentStep();

} // namespace winnow
