#include "engine/formats/steps.h"

namespace winnow {
namespace {

StepWatcher currentWatcher;

} // namespace

std::optional<Problem> attemptStep(const QString& name, const std::function<void()>& step)
{
    if (currentWatcher)
        return currentWatcher(name, step);
    step();
    return std::nullopt;
}

void watchSteps(StepWatcher watcher)
{
    currentWatcher = std::move(watcher);
}

} // namespace winnow
