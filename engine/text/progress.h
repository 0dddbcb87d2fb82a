#pragma once

#include <QString>
#include <functional>
#include <stop_token>

namespace winnow {

struct Progress {
    QString stage; ///< "Reading files"
    qint64 done = 0;
    qint64 total = 0; ///< 0 while it is unknown.
};

/// How long work reports its progress and learns that it should stop.
struct Monitor {
    std::stop_token stop;
    std::function<void(const Progress&)> report = [](const Progress&) {};
};

} // namespace winnow
