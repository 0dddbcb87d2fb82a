#include "engine/learn/linear.h"

#include <QTest>
#include <linear.h>
#include <random>

using namespace winnow;

namespace {

constexpr int dimensions = 300;

/// Noisy examples, whose costs are whole numbers.
std::vector<WeightedExample> examplesOf(unsigned seed, int count)
{
    std::mt19937 random(seed);
    std::vector<WeightedExample> examples;
    while (std::ssize(examples) < count) {
        WeightedExample example{.positive = random() % 3 == 0, .cost = double(1 + random() % 3)};
        for (std::uint32_t index = 0; index < dimensions; ++index)
            if (random() % (example.positive && index < 30 ? 8 : 20) == 0)
                example.vector.push_back({index, float(1 + random() % 4)});
        example.vector = unitLength(example.vector);
        examples.push_back(example);
    }
    return examples;
}

/// liblinear has no weights for examples, so each is repeated as often as its cost.
LinearModel byLiblinear(std::span<const WeightedExample> examples, int solver)
{
    std::vector<std::vector<feature_node>> rows;
    std::vector<double> classes;
    for (const WeightedExample& example : examples) {
        std::vector<feature_node> row;
        for (const auto [index, value] : example.vector)
            row.push_back({int(index) + 1, value});
        row.insert(row.end(), {{dimensions + 1, 1}, {-1, 0}});
        rows.insert(rows.end(), size_t(example.cost), row);
        classes.resize(rows.size(), example.positive ? 1 : -1);
    }
    std::vector<feature_node*> starts;
    for (std::vector<feature_node>& row : rows)
        starts.push_back(row.data());
    const problem data{int(rows.size()), dimensions + 1, classes.data(), starts.data(), 1};
    parameter settings{};
    settings.solver_type = solver;
    settings.eps = 1e-6;
    settings.C = 1;
    set_print_string_function([](const char*) {});
    model* trained = train(&data, &settings);
    LinearModel result{{trained->w, trained->w + dimensions}, float(trained->w[dimensions])};
    free_and_destroy_model(&trained);
    return result;
}

float largestGap(const LinearModel& one, const LinearModel& other, std::span<const WeightedExample> examples)
{
    float gap = 0;
    for (const WeightedExample& example : examples)
        gap = std::max(gap, std::abs(one.margin(example.vector) - other.margin(example.vector)));
    return gap;
}

} // namespace

class LinearTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithLiblinear()
    {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const std::vector<WeightedExample> examples = examplesOf(seed, 50 + 60 * int(seed));
            const std::vector<WeightedExample> unseen = examplesOf(100 + seed, 200);
            QCOMPARE_LT(largestGap(fitLogistic(examples, dimensions), byLiblinear(examples, L2R_LR), unseen), 0.03F);
            QCOMPARE_LT(largestGap(fitSvm(examples, dimensions), byLiblinear(examples, L2R_L2LOSS_SVC), unseen), 0.03F);
        }
    }

    void aWarmStartEndsWhereAColdOneDoes()
    {
        std::vector<WeightedExample> examples = examplesOf(1, 400);
        const LinearModel before = fitLogistic(std::span(examples).first(390), dimensions);
        const LinearModel cold = fitLogistic(examples, dimensions);
        for (size_t place = 0; place < before.shares.size(); ++place)
            examples[place].share = before.shares[place];
        QCOMPARE_LT(largestGap(fitLogistic(examples, dimensions), cold, examples), 0.03F);
        QCOMPARE_GT(largestGap(before, cold, examples), 0.1F);

        for (WeightedExample& example : examples) // However poor the start.
            example.share = example.positive ? 1 : 0;
        QCOMPARE_LT(largestGap(fitLogistic(examples, dimensions), cold, examples), 0.03F);
    }
};

QTEST_APPLESS_MAIN(LinearTest)
#include "linear_test.moc"
