#pragma once

#include "tests/ui/driver.h"

#include <QElapsedTimer>
#include <QThread>
#include <thread>

namespace winnow::test {

inline void printFigure(const QString& name, double value, const char* unit = "ms")
{
    std::printf("%s\t%.1f\t%s\n", qUtf8Printable(name), value, unit);
    std::fflush(stdout);
}

inline double percentile(std::vector<double> values, size_t percent)
{
    std::ranges::sort(values);
    return values[(values.size() * percent + 99) / 100 - 1];
}

/// Times what the window does, and finds the longest stall of its thread.
class WindowStopwatch {
public:
    explicit WindowStopwatch(const Driver& user) : m_user(user) {}

    /// Milliseconds from the start of `act` until `isDone` holds and the whole window is painted, which
    /// `isDone` may answer for instead.
    double time(const std::function<void()>& act, const std::function<bool()>& isDone, bool includesPaint = false)
    {
        QElapsedTimer whole;
        whole.start();
        step(act);
        while (!isDone()) {
            if (whole.hasExpired(15 * 60'000))
                throw Error("The window never got there.");
            QThread::usleep(whole.elapsed() < 300 ? 200 : 3000);
            step([] { QCoreApplication::processEvents(); });
        }
        if (!includesPaint)
            step([this] { m_user.window().repaint(); });
        return double(whole.nsecsElapsed()) / 1e6;
    }

    double press(const QString& keys, const std::function<bool()>& isDone, bool includesPaint = false)
    {
        return time([&] { m_user.press(keys); }, isDone, includesPaint);
    }

    double wait(const std::function<bool()>& isDone)
    {
        return time([] {}, isDone);
    }

    /// Prints the longest stall since the last time.
    void printStall(const QString& during)
    {
        printFigure("longest stall: " + during, m_stall);
        m_longest = std::max(m_longest, std::exchange(m_stall, 0));
    }

    double longestStall() const { return m_longest; }

private:
    void step(const std::function<void()>& work)
    {
        QElapsedTimer timer;
        timer.start();
        work();
        m_stall = std::max(m_stall, double(timer.nsecsElapsed()) / 1e6);
    }

    const Driver& m_user;
    double m_stall = 0;
    double m_longest = 0;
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
    double peakMegabytes() const { return double(m_peak) / 1024; }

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
