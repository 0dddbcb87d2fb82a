// Times the firm's directory on an invented firm: by default 5,000 attorneys, 100,000 matters and 100 practices.

#include "engine/expertise/advice.h"
#include "engine/expertise/audit.h"
#include "engine/expertise/browse.h"
#include "engine/expertise/import.h"
#include "engine/expertise/profile.h"
#include "tests/expertise/invented_firm.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>

using namespace winnow;

namespace {

/// Prints the mean time of `work(run)`.
void measure(const char* step, int runs, const std::function<void(int run)>& work)
{
    QElapsedTimer timer;
    timer.start();
    const std::clock_t start = std::clock();
    for (int run = 0; run < runs; ++run)
        work(run);
    std::printf("%s,%.1f,%.1f\n", step, double(timer.nsecsElapsed()) / 1e6 / runs,
                1000 * double(std::clock() - start) / CLOCKS_PER_SEC / runs);
    std::fflush(stdout);
}

QList<FirmTable> tablesOf(const Firm& firm)
{
    FirmTable attorneys{FirmTableKind::Attorneys, {}, {}, {"id", "name", "practices", "bio"}};
    for (const Attorney& each : firm.attorneys)
        attorneys.table.rows.push_back({1, {each.id, each.name, each.practices().join(';'), each.bio}});
    FirmTable matters{FirmTableKind::Matters, {}, {}, {"id", "practices", "attorneys", "narrative"}};
    for (const PastMatter& each : firm.matters)
        matters.table.rows.push_back(
            {1, {each.id, each.practices().join(';'), each.attorneys.join(';'), each.narrative}});
    FirmTable practices{FirmTableKind::Practices, {}, {}, {"name", "description"}};
    for (const Practice& each : firm.practices)
        practices.table.rows.push_back({1, {each.name, each.description}});
    return {attorneys, matters, practices};
}

} // namespace

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    constexpr int queries = 50;
    const int matters = argc > 1 ? std::max(100, std::atoi(argv[1])) : 100'000;
    Firm firm = test::inventFirm(matters / 20, matters + queries, 100);
    const QList<PastMatter> unseen = firm.matters.last(queries);
    firm.matters.resize(matters);
    const QTemporaryDir folder;
    const QString directory = folder.filePath("firm.db");

    std::puts("step,milliseconds,cpu_milliseconds");
    Advisor advisor;
    measure("import", 1, [&, tables = tablesOf(firm)](int) { importFirm(directory, tables); });
    measure("read the directory", 1, [&](int) { firm = readDirectory(directory); });
    measure("train", 1, [&](int) { advisor = learnFirm(firm); });
    measure("record a correction", 5, [&](int) {
        Advisor corrected = advisor;
        applyCorrection(corrected.firm, {EntryKind::Matter, firm.matters.last().id, firm.practices[0].name, true});
    });
    measure("train after a correction", 1, [&](int) { advisor = relearned(advisor); });
    measure("check every tag", 1, [&](int) { advisor.audit = auditTags(advisor); });
    int right = 0;
    measure("classify", queries, [&](int run) {
        const int best = rankPractices(advisor, unseen[run].narrative).front().practice;
        right += unseen[run].practices().contains(firm.practices[best].name);
    });
    measure("propose a team", queries, [&](int run) { proposeTeam(advisor, unseen[run].narrative, 10); });
    measure("sidebar", queries, [&](int run) { adviceOn({.text = unseen[run].narrative}, advisor); });
    measure("search", queries,
            [&](int run) { searchFirm(advisor, {.words = unseen[run].narrative.section(' ', 0, 1)}); });
    measure("profile", queries, [&](int run) {
        practicesWithSupport(advisor, run % int(firm.attorneys.size()));
        similarAttorneys(advisor, run % int(firm.attorneys.size()), 5);
    });
    std::fprintf(stderr, "%d of %d unseen matters were classified rightly.\n", right, queries);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
