#pragma once

#include <QString>
#include <stdexcept>
#include <stop_token>

namespace winnow {

/// The engine's one way to report a failure. The message is a sentence for the user that names the cause.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    QString message() const { return QString::fromUtf8(what()); }
};

/// A mistake in what the user typed or supplied, which the user can put right.
class InputError : public Error {
public:
    using Error::Error;
};

/// Ends work whose result nobody wants any more.
class Cancelled : public Error {
public:
    Cancelled() : Error("Cancelled.") {}
};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace winnow
