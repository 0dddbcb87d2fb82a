#pragma once

#include "engine/text/error.h"
#include "engine/text/progress.h"

#include <QObject>
#include <QThreadPool>

namespace winnow {

/// A place to run one piece of work at a time off the UI thread. Starting more cancels what was there, and a result
/// that has been overtaken is dropped. Results, progress and failures arrive on the job's own thread.
class Job : public QObject {
    Q_OBJECT

public:
    /// Work that nobody is waiting for gives way to the rest, and so do the threads and processes that it starts.
    enum class Urgency : std::uint8_t { Now, Soon, Later };

    Job() : Job(Urgency::Now) {}
    explicit Job(Urgency urgency);
    ~Job() override;

    /// Runs `work(monitor)`, then hands its result to `done`. `work` must capture only values.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        run([work, done](const Monitor& monitor) -> Delivery {
            return
                [done, result = std::make_shared<decltype(work(monitor))>(work(monitor))] { done(std::move(*result)); };
        });
    }

    /// Asks the work to stop, and drops its result.
    void cancel();
    /// Asks the work to stop, but still delivers what it returns.
    void interrupt() { m_stop.request_stop(); }
    bool isRunning() const { return m_running; }

Q_SIGNALS:
    void progressed(const winnow::Progress& progress);
    /// `error` is for telling kinds of failure apart, by rethrowing it.
    void failed(const QString& message, const std::exception_ptr& error);
    void runningChanged(bool running);

private:
    using Delivery = std::function<void()>;

    void run(const std::function<Delivery(const Monitor&)>& work);
    void post(quint64 generation, const Delivery& delivery);
    void setRunning(bool running);

    Urgency m_urgency;
    QThreadPool m_thread;
    std::stop_source m_stop;
    quint64 m_generation = 0;
    bool m_running = false;
};

} // namespace winnow
