#include "engine/formats/steps.h"

namespace winnow {
namespace {

struct Watch {
    QHash<QString, Problem> failed;
    std::function<void(const QString&)> announce;
    QString current;
};

Watch watch;

} // namespace

void watchSteps(QHash<QString, Problem> failed, std::function<void(const QString&)> announce)
{
    watch = {std::move(failed), std::move(announce)};
}

std::optional<Problem> enterStep(const QString& name)
{
    if (watch.failed.contains(name))
        return watch.failed.value(name);
    if (std::exchange(watch.current, name) != name && watch.announce)
        watch.announce(name);
    return std::nullopt;
}

QString currentStep()
{
    return watch.current;
}

} // namespace winnow
