#include "engine/workbench/job.h"

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace winnow {
namespace {

/// Where work passes between threads under Qt's locks, which the thread sanitizer cannot see.
void noteHandover([[maybe_unused]] Job* job)
{
#ifdef __SANITIZE_THREAD__
    __tsan_acquire(job);
    __tsan_release(job);
#endif
}

void giveWay(Job::Urgency urgency)
{
    if (urgency == Job::Urgency::Now)
        return;
#ifdef Q_OS_LINUX
    // Qt's priorities do nothing here, but for one at which a busy machine would starve the thread.
    setpriority(PRIO_PROCESS, id_t(gettid()),
                getpriority(PRIO_PROCESS, id_t(getpid())) + (urgency == Job::Urgency::Soon ? 2 : 9));
#else
    QThread::currentThread()->setPriority(urgency == Job::Urgency::Soon ? QThread::LowPriority
                                                                        : QThread::LowestPriority);
#endif
}

} // namespace

Job::Job(Urgency urgency) : m_urgency(urgency)
{
    m_thread.setMaxThreadCount(1);
}

Job::~Job()
{
    m_thread.clear();
    m_stop.request_stop();
    m_thread.waitForDone();
    noteHandover(this);
}

void Job::cancel()
{
    ++m_generation;
    m_stop.request_stop();
    setRunning(false);
}

void Job::run(const std::function<Delivery(const Monitor&)>& work)
{
    m_thread.clear();
    std::exchange(m_stop, {}).request_stop();
    std::function<void()> task = [this, work, generation = ++m_generation, stop = m_stop.get_token()] {
        giveWay(m_urgency);
        const auto report = [this, generation](const Progress& progress) {
            post(generation, [this, progress] { Q_EMIT progressed(progress); });
        };
        Delivery delivery;
        try {
            delivery = work({stop, throttled(report)});
        } catch (const Cancelled&) {
            delivery = [] {};
        } catch (const std::exception& error) {
            delivery = [this, message = QString::fromUtf8(error.what()), thrown = std::current_exception()] {
                Q_EMIT failed(message, thrown);
            };
        }
        post(generation, [this, delivery] {
            m_running = false;
            delivery();
            Q_EMIT runningChanged(m_running);
        });
    };
    std::function<void()> envelope = [this, task = std::move(task)]() mutable {
        noteHandover(this);
        std::exchange(task, {})();
        noteHandover(this);
    };
    noteHandover(this);
    m_thread.start(std::move(envelope));
    setRunning(true);
}

void Job::post(quint64 generation, const Delivery& delivery)
{
    auto held = std::make_shared<const Delivery>(delivery);
    noteHandover(this);
    QMetaObject::invokeMethod(
        this,
        [this, generation, held = std::move(held)] {
            noteHandover(this);
            if (generation == m_generation)
                (*held)();
        },
        Qt::QueuedConnection);
}

void Job::setRunning(bool running)
{
    if (std::exchange(m_running, running) != running)
        Q_EMIT runningChanged(running);
}

} // namespace winnow
