#pragma once

#include "engine/text/wording.h"

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>

namespace winnow {

struct Progress {
    QString stage; ///< "Reading files"
    qint64 done = 0;
    qint64 total = 0; ///< 0 while it is unknown.
};

inline QString describe(const Progress& progress)
{
    return progress.stage + (progress.total ? ": " + grouped(progress.done) + " of " + grouped(progress.total) : "…");
}

/// How long work reports its progress and learns that it should stop.
struct Monitor {
    std::stop_token stop;
    std::function<void(const Progress&)> report = [](const Progress&) {};
};

/// Passes on at most ten reports a second, from any thread.
inline auto throttled(std::function<void(const Progress&)> report)
{
    using Clock = std::chrono::steady_clock;
    return [report = std::move(report), due = std::make_shared<std::atomic<Clock::time_point>>()](const Progress& now) {
        if (const Clock::time_point time = Clock::now(); time >= due->load()) {
            *due = time + std::chrono::milliseconds(100);
            report(now);
        }
    };
}

} // namespace winnow
