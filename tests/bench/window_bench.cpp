// Times the real window, by keys, from a key to the painted result. Each line is a name, a value and a unit; after a
// time come the processor times of the window's thread and of the whole process.
//
//   QT_QPA_PLATFORM=offscreen window_bench MATTER LIST [CODED]
//   QT_QPA_PLATFORM=offscreen window_bench --extremes
//
// It codes documents and stores LIST, a file of terms, so give it a copy of the matter. An earlier sitting, which is
// not timed, brings the documents that are coded up to CODED. With --extremes it makes a matter of outsize documents.

#include "engine/learn/sampling.h"
#include "engine/workbench/queues.h"
#include "tests/bench/window_stopwatch.h"
#include "tests/support/outsize.h"

#include <QProcess>
#include <random>

using namespace winnow;
using namespace winnow::test;

namespace {

/// As a ranked review leaves them: a third are on the subject, and the reviewer is wrong about one in twenty.
void codeUpTo(const QString& path, int wanted)
{
    Matter matter(path);
    const MatterState state = MatterState::of(matter, std::make_shared<Snapshot>(matter.folder()));
    const DocumentSet responsive = populationOf(state, "contract* OR agreement*");
    const DocumentSet privileged = populationOf(state, "(attorney* OR counsel* OR legal) W/15 (advi* OR review*)");
    DocumentSet uncoded = pendingIn(state, queueNamed(state, mainQueue));
    const auto more = size_t(std::max<qsizetype>(0, wanted - state.snapshot->count() + uncoded.count(true)));
    std::vector<DocumentNumber> chosen = drawAtRandom(uncoded & responsive, more / 3, 1);
    uncoded &= ~setOf(chosen, uncoded.size());
    std::ranges::copy(drawAtRandom(uncoded, more - chosen.size(), 2), std::back_inserter(chosen));

    QList<Decision> decisions;
    for (std::mt19937 random; const DocumentNumber document : chosen) {
        const bool isPrivileged = privileged.testBit(document);
        decisions << Decision{document, responsiveField, responsive[document] != (random() % 20 == 0) ? "yes" : "no"}
                  << Decision{document, privilegeField, isPrivileged ? "yes" : "no"};
        if (isPrivileged)
            decisions << Decision{document, basisField, state.field(basisField).choices[0].name}
                      << Decision{document, subjectMatterField, "legal advice"};
    }
    if (!decisions.isEmpty())
        matter.work().record(decisions, "earlier reviewer");
}

bool isSettled(const Driver& user)
{
    return user.reading() && user.workbench().isRankingCurrent() && user.state().boilerplate && user.state().people;
}

/// Leaves the matter as a reviewer does at the end of a day.
void sitEarlier(const QString& path, int coded)
{
    codeUpTo(path, coded);
    QFile::remove(path + "/places.ini");
    const Scratch home;
    const Driver user(home);
    WindowStopwatch(user).time([&] { user.window().openMatter(path); }, [&] { return isSettled(user); });
    user.window().close();
}

Timing search(const Driver& user, WindowStopwatch& watch, const QString& query)
{
    user.press("/");
    user.type(query);
    return watch.press("Return",
                       [&] { return !user.says("Searching") && (user.reading() || user.says("Nothing matches")); });
}

void timeSaves(const Driver& user, WindowStopwatch& watch)
{
    const PaintWatch viewer(user);
    const auto save = [&](int turn) {
        user.press(turn % 3 ? "2; 3" : "1; 6; M");
        if (turn % 3 == 0)
            user.type("advice");
        QCoreApplication::processEvents(); // The choices are on screen before Enter, as they are for a person.
        return watch.press("Return", viewer.another(), true);
    };
    const auto isRanked = [&] { return user.workbench().isRankingCurrent(); };
    std::vector<Timing> times;
    times.reserve(400);
    for (int turn = 0; turn < 400; ++turn)
        times.push_back(save(turn));
    printFigure("save and next, 99th percentile", percentile(times, 99));
    printFigure("save and next, median", percentile(times, 50));

    watch.wait(isRanked);
    times.clear();
    for (int turn = 0; turn < 9; ++turn) {
        const Timing saving = save(turn);
        times.push_back(saving + watch.wait(isRanked));
    }
    printFigure("decision to ranking", percentile(times, 50));
    printFigure("decision to ranking, slowest", percentile(times, 100));
    watch.printStall("saving");
}

/// All that follows the training of a network, which is kept: the fits, every occurrence and every document.
void timeScores(const Driver& user, WindowStopwatch& watch)
{
    const auto positives = std::ranges::count(user.state().labels(privilegeField), true, &Label::positive);
    printFigure("wait for the privilege models", watch.wait([&] {
        const auto scores = user.state().scores.value(privilegeField);
        return scores && scores->positive >= positives;
    }));
    Job job;
    const auto rescore = [&] {
        job.start([state = user.state()](const Monitor&) { return learnFromMarks(state, privilegeField); },
                  [](const auto&) {});
    };
    printFigure("rescore privilege", watch.time(rescore, [&] { return !job.isRunning(); }));
    watch.printStall("scoring");
}

void timeSearches(const Driver& user, WindowStopwatch& watch)
{
    std::vector<Timing> times;
    for (const char* query : {"settlement", "legal advice", "contract AND (price OR payment)", "negotiat*",
                              "privi* NOT W/10 \"intended recipient\"", "meeting W/5 tomorrow", "subject:report",
                              "draft AND date:2017", "agreement AND responsive:none"})
        printFigure(QString("search ") + query, times.emplace_back(search(user, watch, query)));
    printFigure("typical search", percentile(times, 50));
    for (const char* query : {"a* W/50 e*", "*"})
        printFigure(QString("broad search ") + query, search(user, watch, query));
    watch.printStall("searching");

    const PaintWatch viewer(user);
    times.clear();
    for (int turn = 0; turn < 40; ++turn) // Backward, so that none has been read ahead.
        watch.press("J", viewer.another(), true);
    for (int turn = 0; turn < 40; ++turn)
        times.push_back(watch.press("K", viewer.another(), true));
    printFigure("show a document", percentile(times, 50));
    watch.printStall("showing");
}

void timeTerms(const Driver& user, WindowStopwatch& watch, const QString& list)
{
    user.press("Ctrl+2; Ctrl+L");
    user.type(QString("Timed %1").arg(user.state().lists.size()));
    user.press("Tab");
    user.type(list);
    const auto isCounted = [&](int version) {
        return [&user, version] { return user.says(QString("Version %1:").arg(version)); };
    };
    watch.wait([&] { return !user.says("Counting"); }); // An earlier list, if there is one.
    printFigure("term report", watch.press("Return", [&, lists = user.state().lists.size()] {
        return user.state().lists.size() > lists && isCounted(1)();
    }));
    user.press("Down; Down; F2; Ctrl+A");
    user.type("agree* W/10 (price OR payment)");
    printFigure("one edited term", watch.press("Return", isCounted(2)));
    printFigure("one term switched off", watch.press("Space", isCounted(3)));
    watch.printStall("terms");
}

void timeReview(const QString& path, const QString& list, const Timing& start)
{
    const UnmappedMemoryWatch memory;
    const Scratch home;
    const Driver user(home);
    WindowStopwatch watch(user);
    watch.time([&] { user.window().openMatter(path); }, [&] { return user.reading() != nullptr; });
    printFigure("start to first document", Timing::now() - start);
    watch.wait([&] { return user.workbench().serving().isReady(); });
    printFigure("start to ranked queue", Timing::now() - start);
    watch.wait([&] { return isSettled(user); });
    printFigure("start to people and threads", Timing::now() - start);
    watch.printStall("opening");

    timeSaves(user, watch);
    timeScores(user, watch);
    timeSearches(user, watch);
    timeTerms(user, watch, list);
    printFigure("longest stall", watch.longestStall());
    memory.printPeak("peak unmapped memory");
}

void timeExtremes()
{
    const TestMatter matter;
    importOutsize(matter, 50'000'000);
    const UnmappedMemoryWatch memory;
    const Driver user(matter);
    WindowStopwatch watch(user);
    watch.time([&] { user.window().openMatter(matter.folder()); }, [&] { return isSettled(user); });
    watch.printStall("opening");
    const PaintWatch viewer(user);
    const auto timeKeys = [&](const QString& what, const QStringList& keys) {
        std::vector<Timing> times;
        for (const QString& key : keys)
            times.push_back(watch.press(key, [] { return true; }));
        printFigure(what + ": slowest key", percentile(times, 100));
        user.press("2; 3");
        printFigure(what + ": save",
                    watch.press("Return", [&] { return user.says("Saved " + user.reading()->document.id); }));
        watch.wait([&] { return isSettled(user); });
        watch.printStall(what);
    };
    printFigure("50 MB text: search and show", search(user, watch, "longtext AND legal"));
    timeKeys("50 MB text", {"Space", "H", "Shift+H", "Shift+H", "N", "Shift+N", "Shift+N"});
    printFigure("5,000 recipients: search and show", search(user, watch, "widemail"));
    timeKeys("5,000 recipients", {"R", "Space", "Space", "R"});
    printFigure("family of 10,000: search and show", search(user, watch, "bigfamily"));
    printFigure("family of 10,000: next member", watch.press("F", viewer.another(), true));
    timeKeys("family of 10,000", {"Space"});
    memory.printPeak("outsize documents: peak unmapped memory");
}

} // namespace

int main(int argc, char** argv)
try {
    const Timing start = Timing::now();
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments().mid(1);
    const auto again = [&](const QString& step) {
        return QProcess::execute(QApplication::applicationFilePath(), QStringList{step} + arguments);
    };
    if (arguments == QStringList{"--extremes"})
        timeExtremes();
    else if (arguments.value(0) == "--earlier")
        sitEarlier(arguments.value(1), arguments.value(3).toInt());
    else if (arguments.value(0) == "--timed")
        timeReview(arguments.value(1), arguments.value(2), start);
    else if (arguments.size() == 2 || arguments.size() == 3)
        return again("--earlier") == 0 && again("--timed") == 0 ? 0 : 1;
    else
        return std::fputs("usage: window_bench MATTER LIST [CODED], or window_bench --extremes\n", stderr), 2;
} catch (const std::exception& error) {
    return std::fprintf(stderr, "%s\n", error.what()), 1;
}
