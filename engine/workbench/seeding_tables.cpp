#include "engine/workbench/seeding_study.h"

#include <cmath>

namespace winnow {
namespace {

const QStringList seedingNames{"Keyword stand-in", "Portable", "Random", "Description",
                               "Lexicon",          "Drop-ins", "Linear"};

QString decimal(double number, bool withSign = false)
{
    return QString::asprintf(withSign ? "%+.1f" : "%.1f", number);
}

QString splitOf(const SeedingResult& result)
{
    return QString("%1/%2").arg(result.sourcePercent).arg(100 - result.sourcePercent);
}

/// A result beside that of the keyword seeds on the same topic and split.
struct Contrast {
    const SeedingResult* own;
    const SeedingResult* keyword;

    double points() const { return 100 * (own->precisions.back() - keyword->precisions.back()); }
    double extraRead() const { return own->read - keyword->read; }
};

double meanOf(std::span<const Contrast> topics, const auto& figure)
{
    double sum = 0;
    for (const Contrast& topic : topics)
        sum += std::invoke(figure, topic);
    return sum / double(topics.size());
}

/// "7-3, p = 0.34"
QString winsOf(std::span<const Contrast> topics, const auto& gain)
{
    const auto count = [&](int sign) {
        return int(std::ranges::count_if(
            topics, [&](const Contrast& topic) { return sign * std::invoke(gain, topic) > 1e-9; }));
    };
    return QString("%1-%2, p = %3").arg(count(1)).arg(count(-1)).arg(signTest(count(1), count(-1)), 0, 'g', 2);
}

std::vector<Cell> summaryOf(std::span<const Contrast> topics)
{
    const SeedingResult& first = *topics.front().own;
    std::vector<Cell> row{splitOf(first), seedingNames[int(first.seeding)],
                          decimal(meanOf(topics, [](Contrast topic) { return 100 * topic.own->precisions.back(); })),
                          decimal(meanOf(topics, [](Contrast topic) { return topic.own->relevantSeeds; })) + " of " +
                              decimal(meanOf(topics, [](Contrast topic) { return topic.own->seeds; }))};
    if (first.seeding != Seeding::Keyword)
        row.insert(row.end(), {decimal(meanOf(topics, &Contrast::points), true), winsOf(topics, &Contrast::points),
                               winsOf(topics, [](Contrast topic) {
                                   return topic.own->relevantSeeds - topic.keyword->relevantSeeds;
                               })});
    row.resize(7);
    return row;
}

std::vector<Cell> outliersOf(std::vector<Contrast> topics)
{
    constexpr qsizetype most = 3;
    std::ranges::sort(topics, {}, [](Contrast topic) { return -std::abs(topic.extraRead()); });
    std::array<QStringList, 2> sides;
    for (const Contrast topic : topics)
        if (QStringList& side = sides[topic.extraRead() < 0]; side.size() < most && std::abs(topic.extraRead()) >= 0.5)
            side << topic.own->topic + ' ' + grouped(qRound(std::abs(topic.extraRead())));
    return {splitOf(*topics.front().own), seedingNames[int(topics.front().own->seeding)], sides[0].join("; "),
            sides[1].join("; ")};
}

} // namespace

double signTest(int wins, int losses)
{
    const int all = wins + losses;
    double tail = 0;
    for (int count = 0; count <= std::min(wins, losses); ++count)
        tail +=
            std::exp(std::lgamma(all + 1) - std::lgamma(count + 1) - std::lgamma(all - count + 1) - all * std::log(2));
    return std::min(1.0, 2 * tail);
}

std::vector<Sheet> sheetsOf(std::span<const SeedingResult> results)
{
    Sheet summary{"Against keyword seeds",
                  {{"The best hits of a keyword query stand in for the seeds that a person would find. Precision is at "
                    "80% recall, with the seeds counted as read. Sign tests are over topics."},
                   {"Source/target", "Seeding", "Precision %", "Relevant seeds", "Points gained",
                    "Precision: wins-losses", "Seeds: wins-losses"}},
                  1};
    Sheet outliers{"Worst outliers",
                   {{"Source/target", "Seeding", "Most extra documents read", "Most documents saved"}}};
    Sheet all{"Every topic",
              {{"Topic", "Source/target", "Seeding", "Precision %", "Documents read", "Relevant seeds"}}};
    std::map<std::pair<int, Seeding>, std::vector<Contrast>> groups;
    const SeedingResult* keyword = nullptr;
    for (const SeedingResult& result : results) {
        keyword = result.seeding == Seeding::Keyword ? &result : keyword;
        groups[{result.sourcePercent, result.seeding}].push_back({&result, keyword});
        all.rows.push_back({result.topic, splitOf(result), seedingNames[int(result.seeding)],
                            decimal(100 * result.precisions.back()), decimal(result.read),
                            decimal(result.relevantSeeds)});
    }
    for (const auto& [kind, topics] : groups) {
        summary.rows.push_back(summaryOf(topics));
        if (kind.second != Seeding::Keyword && kind.second != Seeding::Linear)
            outliers.rows.push_back(outliersOf(topics));
    }
    return {summary, outliers, all};
}

LineChart chartOf(std::span<const SeedingResult> results)
{
    LineChart chart{{"Recall", true}, {"Precision", true}};
    for (int kind = 0; const QString& name : seedingNames) {
        const auto seeding = Seeding(kind++);
        const auto count = double(std::ranges::count(results, seeding, &SeedingResult::seeding));
        QPolygonF points(SeedingResult::recallSteps);
        for (const SeedingResult& result : results)
            for (int step = 0; step < points.size() && result.seeding == seeding; ++step)
                points[step] += QPointF((step + 1) / 10.0, result.precisions[size_t(step)]) / count;
        if (count > 0)
            chart.lines.push_back({name, points});
    }
    return chart;
}

} // namespace winnow
