// occurrence_bench [PYTHON SCRIPT] trains on and scores 3.5 million synthetic occurrences, 256 to a batch. Given a
// Python that has Keras, and occurrence_keras.py, it compares the two. Rates are per second of processor time.

#include "engine/occurrence/examples.h"

#include <QCoreApplication>
#include <QProcess>
#include <cmath>
#include <cstdio>
#include <random>
#include <sys/resource.h>

using namespace winnow;

namespace {

constexpr size_t occurrenceCount = 3'500'000;
constexpr size_t wordCount = 20'000;
constexpr int windowLength = 2 * windowRadius + 1;

rusage usageOf(int who)
{
    rusage usage{};
    getrusage(who, &usage);
    return usage;
}

/// Occurrences for each second that this process and the trainer spend on `work`.
double rateOf(const auto& work)
{
    const auto seconds = [] {
        double sum = 0;
        for (const rusage& usage : {usageOf(RUSAGE_SELF), usageOf(RUSAGE_CHILDREN)})
            for (const timeval time : {usage.ru_utime, usage.ru_stime})
                sum += double(time.tv_sec) + double(time.tv_usec) / 1e6;
        return sum;
    };
    const double start = seconds();
    work();
    return occurrenceCount / (seconds() - start);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    std::mt19937 random;
    WordVectors vectors{.embedding = std::vector<float>(vectorWidth)};
    for (size_t row = 0; row < wordCount; ++row)
        vectors.rows.push_back(Row(row));
    std::generate_n(std::back_inserter(vectors.embedding), (wordCount - 1) * vectorWidth,
                    [&] { return std::normal_distribution<float>(0, 0.1F)(random); });

    std::vector<WordId> zipf(1 << 20);
    for (size_t i = 0; i < zipf.size(); ++i)
        zipf[i] = WordId(std::pow(wordCount, double(i) / double(zipf.size())));
    std::vector<Token> tokens;
    tokens.reserve(occurrenceCount * windowLength);
    while (tokens.size() < occurrenceCount * windowLength)
        tokens.emplace_back(zipf[random() % zipf.size()], Field::Body, Break::None);
    std::vector<Span> spans;
    for (int centre = windowRadius; spans.size() < mostWindowsPerDocument; centre += windowLength)
        spans.push_back({centre, centre});
    std::vector<CodedOccurrences> documents;
    for (size_t i = 0, length = spans.size() * windowLength; i < tokens.size() / length; ++i)
        documents.push_back(
            {Tokens(tokens).subspan(i * length, length), spans, i % 2 == 0, Member(i / 2 % memberCount)});

    std::optional<OccurrenceModel> model;
    const double training = rateOf([&] { model = trainOccurrenceModel(documents, vectors); });
    double total = 0;
    const double scoring = rateOf([&] {
        for (const CodedOccurrences& document : documents)
            for (const Span span : document.occurrences)
                total += model->score(document.tokens, span);
    });
    std::printf("Winnow: trains %.0f and scores %.0f windows/s (mean score %.2f); peak %ld MB with the trainer's\n",
                training, scoring, total / occurrenceCount,
                (usageOf(RUSAGE_SELF).ru_maxrss + usageOf(RUSAGE_CHILDREN).ru_maxrss) / 1024);
    if (argc != 3)
        return 0;

    QProcess keras;
    keras.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    keras.start(argv[1], {argv[2]});
    keras.waitForFinished(-1);
    const QList<QByteArray> rates = keras.readAll().trimmed().split(' ');
    if (rates.size() != 2)
        return std::fputs("Keras gave no figures.\n", stderr), 1;
    std::printf("Keras: trains %.0f and scores %.0f windows/s\nWinnow trains %.1f and scores %.0f times as fast\n",
                rates[0].toDouble(), rates[1].toDouble(), training / rates[0].toDouble(),
                scoring / rates[1].toDouble());
}
