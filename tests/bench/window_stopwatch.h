#pragma once

#include "tests/ui/driver.h"

#include <QDeadlineTimer>
#include <QThread>
#include <ctime>
#include <thread>

namespace winnow::test {

/// In milliseconds. Processor time means something even on a busy machine.
struct Timing {
    double wall = 0;
    double window = 0;  ///< Processor time of the window's thread.
    double process = 0; ///< Of every thread.

    static Timing now()
    {
        const double wall = double(QDeadlineTimer::current(Qt::PreciseTimer).deadlineNSecs()) / 1e6;
        timespec thread{};
#ifdef CLOCK_THREAD_CPUTIME_ID
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &thread);
#endif
        return {wall, double(thread.tv_sec) * 1e3 + double(thread.tv_nsec) / 1e6,
                double(std::clock()) * 1e3 / CLOCKS_PER_SEC};
    }

    Timing operator+(const Timing& other) const
    {
        return {wall + other.wall, window + other.window, process + other.process};
    }
    Timing operator-(const Timing& other) const { return *this + Timing{-other.wall, -other.window, -other.process}; }
};

inline void printFigure(const QString& name, const Timing& time)
{
    std::printf("%s\t%.1f\tms\t%.1f\t%.1f\n", qUtf8Printable(name), time.wall, time.window, time.process);
    std::fflush(stdout);
}

/// Of each of the three times, apart.
inline Timing percentile(std::vector<Timing> times, size_t percent)
{
    Timing found;
    for (const auto part : {&Timing::wall, &Timing::window, &Timing::process}) {
        std::ranges::sort(times, {}, part);
        found.*part = times[(times.size() * percent + 99) / 100 - 1].*part;
    }
    return found;
}

/// Times what the window does, and finds the longest stall of its thread.
class WindowStopwatch {
public:
    explicit WindowStopwatch(const Driver& user) : m_user(user) {}

    /// From the start of `act` until `isDone` holds and the whole window is painted, which `isDone` may answer for
    /// instead.
    Timing time(const std::function<void()>& act, const std::function<bool()>& isDone, bool includesPaint = false)
    {
        const Timing start = Timing::now();
        double busy = step(act);
        while (!isDone()) {
            const double waited = (Timing::now() - start).wall;
            if (waited > 15 * 60'000)
                throw Error("The window never got there.");
            QThread::usleep(waited < 60 ? 200 : waited < 2000 ? 3000 : 20'000);
            busy += step([] { QCoreApplication::processEvents(); });
        }
        if (!includesPaint)
            busy += step([this] { m_user.window().repaint(); });
        const Timing taken = Timing::now() - start;
        return {taken.wall, busy, taken.process - taken.window + busy}; // Without the cost of watching.
    }

    Timing press(const QString& keys, const std::function<bool()>& isDone, bool includesPaint = false)
    {
        return time([&] { m_user.press(keys); }, isDone, includesPaint);
    }

    Timing wait(const std::function<bool()>& isDone)
    {
        return time([] {}, isDone);
    }

    /// Prints the longest stall since the last time.
    void printStall(const QString& during)
    {
        printFigure("longest stall: " + during, m_stalls.emplace_back(std::exchange(m_stall, {})));
    }

    Timing longestStall() const { return percentile(m_stalls, 100); }

private:
    double step(const std::function<void()>& work)
    {
        const Timing start = Timing::now();
        work();
        const Timing taken = Timing::now() - start;
        m_stall = percentile({m_stall, taken}, 100);
        return taken.window;
    }

    const Driver& m_user;
    Timing m_stall;
    std::vector<Timing> m_stalls;
};

/// Knows which document the viewer last painted.
class PaintWatch : public QObject {
public:
    explicit PaintWatch(const Driver& user) : m_user(user)
    {
        user.find<QTextBrowser>("Document")->viewport()->installEventFilter(this);
    }

    /// Holds once a document other than the one that is now open has been painted.
    std::function<bool()> another() const
    {
        return [this, last = m_user.shown()] { return m_user.shown() != last && m_painted == m_user.shown(); };
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        m_painted = event->type() == QEvent::Paint && m_user.reading() ? m_user.shown() : m_painted;
        return false;
    }

private:
    const Driver& m_user;
    DocumentNumber m_painted = -2;
};

/// Follows the memory, other than mapped files, of this process and its workers. It sees none except on Linux.
class UnmappedMemoryWatch {
public:
    void printPeak(const char* name) const { std::printf("%s\t%.1f\tMB\n", name, double(m_peak) / 1024); }

private:
    static QByteArray contentOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static qint64 kilobytesOf(const QString& process)
    {
        const QString folder = "/proc/" + process;
        const QByteArrayList words = contentOf(folder + "/status").simplified().split(' ');
        qint64 sum = words.value(words.indexOf("RssAnon:") + 1).toLongLong();
        for (const QString& thread : QDir(folder + "/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            for (const QByteArray& child : contentOf(folder + "/task/" + thread + "/children").split(' '))
                // One that has not yet started its own program still shares this one's memory.
                if (QFile::symLinkTarget("/proc/" + child + "/exe") != QFile::symLinkTarget(folder + "/exe"))
                    sum += child.isEmpty() ? 0 : kilobytesOf(child);
        return sum;
    }

    std::atomic<qint64> m_peak = 0;
    std::jthread m_thread{[this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); QThread::msleep(50))
            m_peak = std::max(m_peak.load(), kilobytesOf("self"));
    }};
};

} // namespace winnow::test
