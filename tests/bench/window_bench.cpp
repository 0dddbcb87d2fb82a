// Times the real window, by keys, from a key to the painted result, and finds the longest stall of its thread.
//
//   QT_QPA_PLATFORM=offscreen window_bench MATTER LIST
//
// It codes documents and stores LIST, a file of terms, so give it a copy of the matter.

#include "tests/ui/driver.h"

#include <QElapsedTimer>
#include <QThread>

using namespace winnow;

namespace {

/// Knows which document the viewer last painted.
class PaintWatch : public QObject {
public:
    explicit PaintWatch(const test::Driver& user) : m_user(user)
    {
        user.find<QTextBrowser>("Document")->viewport()->installEventFilter(this);
    }

    DocumentNumber painted = -1;

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        painted = event->type() == QEvent::Paint ? m_user.shown() : painted;
        return false;
    }

private:
    const test::Driver& m_user;
};

class Stopwatch {
public:
    explicit Stopwatch(const test::Driver& user) : m_user(user) {}

    /// Milliseconds from the start of `act` until `isDone` holds and the whole window is painted, which
    /// `isDone` may answer for instead.
    double time(const std::function<void()>& act, const std::function<bool()>& isDone, bool includesPaint = false)
    {
        QElapsedTimer whole;
        whole.start();
        step(act);
        while (!isDone()) {
            QThread::usleep(200);
            step([] { QCoreApplication::processEvents(); });
        }
        if (!includesPaint)
            step([this] { m_user.window().repaint(); });
        return double(whole.nsecsElapsed()) / 1e6;
    }

    void report(const QString& what, double milliseconds)
    {
        std::printf("%-50s %7.0f ms, longest stall %3lld ms\n", qUtf8Printable(what), milliseconds,
                    std::exchange(m_stall, 0));
    }

private:
    void step(const std::function<void()>& work)
    {
        QElapsedTimer timer;
        timer.start();
        work();
        m_stall = std::max(m_stall, timer.elapsed());
    }

    const test::Driver& m_user;
    qint64 m_stall = 0;
};

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const test::Scratch home;
    const test::Driver user(home);
    Stopwatch watch(user);
    watch.report("open to first document", watch.time([&] { user.window().openMatter(arguments.value(1)); },
                                                      [&] { return !user.window().view() || user.reading(); }));
    if (!user.window().view())
        return 2;

    watch.time([&] { user.press("Esc"); }, // The matter may have been left at a search.
               [&] { return user.workbench().serving().isReady() && user.reading(); });
    const PaintWatch viewer(user);
    std::vector<double> saves;
    for (int i = 0; i < 400; ++i) {
        user.press(i % 3 ? "2; 3" : "1; 6; M");
        if (i % 3 == 0)
            user.type("advice");
        QCoreApplication::processEvents(); // The choices are on screen before Enter, as they are for a person.
        saves.push_back(watch.time(
            [&] { user.press("Return"); },
            [&, last = user.shown()] { return user.shown() != last && viewer.painted == user.shown(); }, true));
    }
    std::ranges::sort(saves);
    watch.report("save and next, while training: 99th percentile", saves[saves.size() * 99 / 100 - 1]);
    watch.report("save and next, while training: median", saves[saves.size() / 2]);
    watch.report("last decision to new ranking",
                 watch.time([&] { user.press("1; Return"); }, [&] { return !user.workbench().isRanking(); }));

    for (const QString query : {"legal advice", "privi* NOT W/10 \"intended recipient\"", "a* W/50 e*", "*"}) {
        user.press("/");
        user.type(query);
        watch.report(
            "search " + query,
            watch.time([&] { user.press("Return"); },
                       [&] { return !user.says("Searching") && (user.reading() || user.says("Nothing matches")); }));
    }

    user.press("Ctrl+2; Ctrl+L; Tab");
    user.type(arguments.value(2));
    watch.report("report on the list",
                 watch.time([&] { user.press("Return"); }, [&] { return user.says("Version 1:"); }));
    user.press("Down; Down");
    watch.report("switch one term off",
                 watch.time([&] { user.press("Space"); }, [&] { return user.says("Version 2:"); }));
}
