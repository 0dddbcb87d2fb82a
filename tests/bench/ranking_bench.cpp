// ranking_bench MATTER QUERY [PYTHON SCRIPT] times a full round of the queue (train, rank all, put in order) with 200
// and with 2,000 documents coded, positive where the query hits. Given a Python that has scikit-learn, and
// ranking_asreview.py, it compares the two on the same documents and labels. It stores nothing.

#include "engine/review/simulation.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/rankings.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <cstdio>

using namespace winnow;

namespace {

constexpr int rounds = 11;
constexpr std::array sizes{200, 2000};

/// The median, in milliseconds, of rounds that each follow one more decision and end with `coded`.
double timeRounds(MatterState state, std::span<const Label> coded, bool isWarm)
{
    std::vector<double> times;
    const ReviewQueue queue = queueNamed(state, mainQueue);
    for (qsizetype left = std::ssize(coded); const auto [document, positive] : coded) {
        state.coding.apply({document, responsiveField, positive ? "yes" : "no"});
        if (--left > rounds)
            continue;
        if (!isWarm)
            state.rankings.clear();
        QElapsedTimer timer;
        timer.start();
        state.rankings[responsiveField] = learnRanking(state, responsiveField);
        queueOrder(state, queue);
        times.push_back(double(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times.begin() + 1, times.end());
    return times[1 + rounds / 2];
}

QList<QByteArray> timeTheirs(const QStringList& command, const Snapshot& snapshot, std::span<const Label> coded)
{
    QJsonArray texts;
    snapshot.collection().read(0, snapshot.size(), Collection::Text::With, [&](const Document& document) {
        texts << document.metadata.subject + ' ' + document.text;
    });
    QJsonArray labels;
    for (const auto [document, positive] : coded)
        labels << QJsonArray{document, positive};
    QProcess python;
    python.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    python.start(command.first(), command.mid(1));
    python.write(
        QJsonDocument(QJsonObject{{"texts", texts}, {"coded", labels}, {"sizes", QJsonArray{sizes[0], sizes[1]}}})
            .toJson());
    python.closeWriteChannel();
    python.waitForFinished(-1);
    return python.readAll().simplified().split(' ');
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() != 3 && arguments.size() != 5)
        return std::puts("usage: ranking_bench MATTER QUERY [PYTHON SCRIPT]"), 2;
    const Matter matter(arguments[1]);
    MatterState state = MatterState::of(matter, std::make_shared<Snapshot>(matter.folder()));
    state.coding = {};

    // The coded documents are those that the queue itself would have served.
    const DocumentSet hits = populationOf(state, arguments[2]);
    Simulation review{
        .first = {membersOf(hits).at(0)}, .batch = 50, .until = std::min(1.0, sizes.back() / double(hits.count(true)))};
    for (const DocumentNumber document : membersOf(state.snapshot->features().withWords()))
        review.truth.push_back({document, hits.testBit(document)});
    std::vector<Label> coded;
    for (const DocumentNumber document : simulate(review, state.snapshot->features(), state.snapshot->families()))
        coded.push_back({document, hits.testBit(document)});
    if (std::ssize(coded) < sizes.back())
        return std::puts("The query's hits are found too soon. Give one with more."), 2;

    const QList<QByteArray> theirs =
        arguments.size() == 5 ? timeTheirs(arguments.mid(3), *state.snapshot, coded) : QList<QByteArray>();
    for (qsizetype place = 0; const int size : sizes) {
        const auto some = std::span(coded).first(size_t(size));
        const double ours = timeRounds(state, some, true);
        const double other = theirs.value(place++).toDouble();
        std::printf("%4d coded (%d positive): %.1f ms, or %.1f ms from cold", size,
                    int(std::ranges::count(some, true, &Label::positive)), ours, timeRounds(state, some, false));
        other > 0 ? std::printf("; ASReview's recipe %.1f ms, %.1f times as long\n", other, other / ours)
                  : std::puts("");
    }
}
