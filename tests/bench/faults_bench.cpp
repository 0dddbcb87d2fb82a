// Kills the real programs, and fills their disk, in each step of a small review.
//
//   faults_bench KILLS FILLS [SEED [STEP]]
//
// Each step, or each whose name starts with STEP, is killed KILLS times and meets a full disk FILLS times. Of every
// four kills, three come just before a random one of its changes to a file, and one at a random time. It prints a line
// for each step and one for each fault, and exits 1 if there was a fault; 77 if it cannot mount a disk to fill.

#include "engine/text/file.h"
#include "engine/text/table.h"
#include "tests/bench/faults_disk.h"
#include "tests/bench/faults_review.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QElapsedTimer>
#include <QProcess>
#include <QRegularExpression>
#include <csignal>
#include <sys/stat.h>

using namespace winnow;
using namespace winnow::test;

namespace {

/// What is done to a run. The default is nothing.
struct Disturbance {
    int fatalWrite = 0;
    int fatalMillisecond = -1;
    qint64 room = -1;
};

struct Ending {
    bool wasKilled = false;
    int exitCode = 0;
    QString printed, told;
    int milliseconds = 0;

    bool succeeded() const { return !wasKilled && exitCode == 0; }
};

/// What a user can see of the matter and its exports.
struct Outcome {
    QSet<QString> decisions;
    QMap<QString, QByteArray> exports;
    QString answers;
};

void require(bool holds, const QString& fault)
{
    if (!holds)
        throw Error(fault);
}

Ending run(const QString& command, const Disturbance& disturbance = {})
{
    const QDir programs(QCoreApplication::applicationDirPath());
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LD_PRELOAD", programs.filePath("fatal_write.so"));
    environment.insert("ASAN_OPTIONS", environment.value("ASAN_OPTIONS") + ":verify_asan_link_order=0");
    environment.insert("WINNOW_FATAL_WRITE", QString::number(disturbance.fatalWrite));
    environment.insert("TMPDIR", QDir("now/tmp").absolutePath());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory("now");
    QElapsedTimer clock;
    clock.start();
    process.start(programs.filePath(command.section(' ', 0, 0)), QProcess::splitCommand(command).mid(1));
    const bool isTimed = disturbance.fatalMillisecond >= 0;
    if (!process.waitForFinished(isTimed ? disturbance.fatalMillisecond : 200'000)) {
        process.kill();
        process.waitForFinished(-1);
        require(isTimed, command + " never ended.");
    }
    const Ending ending{process.exitStatus() == QProcess::CrashExit, process.exitCode(),
                        process.readAllStandardOutput(), process.readAllStandardError(), int(clock.elapsed())};
    require(!ending.wasKilled || ending.exitCode == SIGKILL,
            QString("%1 crashed with signal %2. %3").arg(command).arg(ending.exitCode).arg(ending.told));
    return ending;
}

QString answerTo(const QString& command)
{
    const Ending ending = run("winnow-cli " + command);
    require(ending.succeeded(), command + " failed: " + ending.told + ending.printed);
    return ending.printed;
}

QFileInfoList entriesUnder(const QString& folder)
{
    QFileInfoList entries;
    for (QDirIterator next(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                           QDirIterator::Subdirectories);
         next.hasNext();)
        entries << next.nextFileInfo();
    return entries;
}

bool isUnfinished(const QString& path)
{
    return path.contains(".unfinished-");
}

/// Without the time at which it was made.
QByteArray contentOf(const QFileInfo& file)
{
    if (file.suffix() == "pdf")
        return QByteArray::number(file.size());
    if (file.suffix() != "xlsx")
        return readFile(file.filePath());
    QByteArray cells;
    for (const TableRow& row : readTable(file.filePath(), {"Description"}).rows)
        cells += csvLine(row.cells);
    require(!cells.isEmpty(), file.fileName() + " has no rows.");
    return cells;
}

Outcome outcome(bool withAnswers)
{
    Outcome seen;
    if (!MatterFolder{"now/m"}.holdsMatter())
        return seen;
    for (const QString& line : answerTo("decisions m").split('\n').mid(1))
        if (!line.isEmpty())
            seen.decisions << line.section(',', 0, 2);
    for (const QFileInfo& file : entriesUnder("now/out"))
        if (file.isFile() && (withAnswers || !isUnfinished(file.filePath())))
            seen.exports[file.filePath()] = contentOf(file);
    const Ending produced = run("winnow-cli productions m --production 1");
    require(produced.succeeded() == QFile::exists("now/out/volume"),
            "The production's record and its folder disagree.");
    if (withAnswers)
        seen.answers = produced.printed + answerTo("status m --json") + answerTo("threads m") +
                       answerTo("search m \"w1* OR inclusive:yes\" --snippets --sort responsive");
    return seen;
}

void copyFolder(const QString& from, const QString& to)
{
    QDir(to).removeRecursively();
    require(QProcess::execute("cp", {"-a", from, to}) == 0, "Cannot copy " + from);
}

/// One step of the review, with what it does when left alone.
class Trials {
public:
    Trials(ReviewStep step, const SmallDisk* disk) : m_step(std::move(step)), m_disk(disk), m_before(outcome(false))
    {
        copyFolder("now", "before");
        reset();
        m_undisturbed = run(m_step.command);
        require(m_undisturbed.succeeded(), m_step.command + " failed: " + m_undisturbed.told);
        m_after = outcome(true);
        copyFolder("now", "after");
    }

    int writes() const { return m_undisturbed.told.section("writes: ", -1).toInt(); }
    int milliseconds() const { return m_undisturbed.milliseconds; }

    /// Whether the disturbance came before the step was over. Throws Error on any fault.
    bool attempt(const Disturbance& disturbance) const
    {
        reset();
        if (disturbance.room >= 0)
            m_disk->leave(disturbance.room);
        const Ending ending = run(m_step.command, disturbance);
        if (disturbance.room >= 0)
            m_disk->clear();
        const bool saysFull = ending.told.contains(QRegularExpression("is full|No space left"));
        require(ending.succeeded() || ending.wasKilled || saysFull,
                "It does not say that the disk is full: " + ending.told);
        for (const QFileInfo& entry : entriesUnder("now"))
            if (entry.filePath().count('/') > 1 &&
                (!entry.filePath().startsWith("now/out/") || isUnfinished(entry.filePath())))
                require(!entry.permissions().testAnyFlags(QFile::Permissions(0x77)),
                        entry.filePath() + " is open to others.");
        checkWhatIsLeft(ending);
        checkFinishing(ending);
        return !ending.succeeded() || saysFull;
    }

private:
    static void reset()
    {
        copyFolder("before", "now");
        if (MatterFolder{"now/m"}.holdsMatter())
            answerTo("search m w1 --count"); // The copy of the index is sealed anew.
        for (const QFileInfo& backup : QDir("now/m/backups").entryInfoList({"*-automatic-*"}))
            QFile::remove(backup.filePath()); // So that one may be due.
    }

    void checkWhatIsLeft(const Ending& ending) const
    {
        const Outcome left = outcome(false);
        const bool isWhole = left.decisions == m_after.decisions;
        require(isWhole || !ending.succeeded(), "It succeeded, and yet its decisions are not all there.");
        require(isWhole || left.decisions == m_before.decisions ||
                    (!m_step.isOneSave && left.decisions.contains(m_before.decisions) &&
                     m_after.decisions.contains(left.decisions)),
                "Decisions were lost, or half of a save was kept.");
        if (m_step.command.startsWith("scripted_reviewer"))
            for (const QString& id : ending.printed.split('\n', Qt::SkipEmptyParts))
                require(left.decisions.contains({id + ",responsive,yes", id + ",privilege,no"}),
                        "The window said that it had saved " + id);
        require(left.exports == m_after.exports || (left.exports == m_before.exports && !ending.succeeded()),
                "An export is not whole.");
        if (MatterFolder{"now/m"}.holdsMatter())
            answerTo("check m");
    }

    void checkFinishing(Ending ending) const
    {
        const bool isProduced = m_step.command.contains(" produce ") && QFile::exists("now/out/volume");
        if (!ending.succeeded() && !isProduced) {
            ending = run(m_step.command);
            require(ending.succeeded(), "It could not be run again: " + ending.told);
        }
        require(!m_step.printsResult || ending.printed == m_undisturbed.printed,
                "Its result differs: " + ending.printed);
        const Outcome end = outcome(true);
        require(end.decisions == m_after.decisions, "In the end, the decisions differ.");
        require(end.exports == m_after.exports, "In the end, the exports differ: " + end.exports.keys().join(' '));
        require(end.answers == m_after.answers, "In the end, counts, threads or the ranking differ.");
    }

    ReviewStep m_step;
    const SmallDisk* m_disk;
    Outcome m_before, m_after;
    Ending m_undisturbed;
};

/// Draws until `wanted` disturbances have struck, and returns how many faults they showed.
int disturb(const Trials& trials, int wanted, const std::function<Disturbance(int struck, int misses)>& draw)
{
    int faults = 0;
    for (int struck = 0, misses = 0; struck < wanted;) {
        const Disturbance next = draw(struck, misses++);
        try {
            if (!trials.attempt(next))
                continue;
        } catch (const Error& fault) {
            ++faults;
            std::printf("FAULT at write %d, millisecond %d, room %lld: %s\n", next.fatalWrite, next.fatalMillisecond,
                        next.room, fault.what());
        }
        ++struck;
        misses = 0;
    }
    return faults;
}

int disturbReview(int kills, int fills, quint32 seed, const QString& only, bool hasDisk)
{
    const Scratch scratch;
    const std::unique_ptr<SmallDisk> disk(hasDisk ? new SmallDisk(scratch.path()) : nullptr);
    writeReviewSources(scratch);
    QDir::setCurrent(scratch.path());
    umask(0); // So that nothing is private but by Winnow's doing.
    for (const char* folder : {"now/out", "now/tmp"})
        QDir().mkpath(folder);
    qputenv("XDG_DATA_HOME", QFile::encodeName(scratch.path("data")));

    int faults = 0;
    QRandomGenerator random(seed);
    for (ReviewStep step : reviewSteps()) {
        step.command.replace("BACKUP", QDir("now/m/backups").entryList({"*-requested-*"}).value(0));
        if (step.name.isEmpty() || !step.name.startsWith(only)) {
            const Ending ending = run(step.command);
            require(ending.succeeded(), step.command + " failed: " + ending.told);
            continue;
        }
        const Trials trials(step, disk.get());
        // After a miss, the next draw is from half of the range.
        const auto below = [&](int limit, int misses) { return random.bounded(std::max(1, limit >> misses)); };
        const int found = disturb(trials, kills,
                                  [&](int struck, int misses) {
                                      return struck % 4 == 3
                                                 ? Disturbance{.fatalMillisecond = below(trials.milliseconds(), misses)}
                                                 : Disturbance{.fatalWrite = 1 + below(trials.writes(), misses)};
                                  }) +
                          disturb(trials, fills, [&](int, int misses) {
                              return Disturbance{.room = below(std::min(trials.writes() * 4096, 1 << 20), misses)};
                          });
        std::printf("%s: %d writes, %d kills, %d full disks, %d faults\n", qPrintable(step.name), trials.writes(),
                    kills, fills, found);
        std::fflush(stdout);
        faults += found;
        copyFolder("after", "now");
    }
    return faults;
}

} // namespace

int main(int argc, char** argv)
try {
    const bool hasDisk = SmallDisk::allow();
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments().mid(1);
    if (arguments.size() < 2)
        return std::fputs("usage: faults_bench KILLS FILLS [SEED [STEP]]\n", stderr), 2;
    const int fills = arguments[1].toInt();
    if (disturbReview(arguments[0].toInt(), hasDisk ? fills : 0, arguments.value(2).toUInt(), arguments.value(3),
                      hasDisk) > 0)
        return 1;
    return hasDisk || fills == 0 ? 0 : (std::fputs("No disk was filled, since none could be mounted.\n", stderr), 77);
} catch (const std::exception& error) {
    return std::fprintf(stderr, "%s\n", error.what()), 1;
}
