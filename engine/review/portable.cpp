#include "engine/review/portable.h"

#include "engine/learn/features.h"
#include "engine/text/file.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace winnow {
namespace {

const QString format = "Winnow portable model";
constexpr int formatVersion = 1;
constexpr qint64 sizeLimit = 64 << 20;
constexpr qsizetype wordLimit = 50'000;

QJsonArray arrayOf(std::span<const float> numbers)
{
    QJsonArray array;
    for (const double number : numbers)
        array << std::round(number * 1e4) / 1e4;
    return array;
}

/// Throws InputError unless there are `count` numbers of a size that a model could have.
std::vector<float> numbersIn(const QJsonObject& model, const QString& name, size_t count)
{
    std::vector<float> numbers;
    for (const QJsonArray array = model[name].toArray(); const QJsonValue number : array)
        if (number.isDouble() && std::abs(number.toDouble()) < 1e6)
            numbers.push_back(float(number.toDouble()));
        else
            throw InputError(QString("its “%1” holds something that is not a weight").arg(name));
    if (numbers.size() != count)
        throw InputError(QString("its “%1” does not have %2").arg(name, counted(qint64(count), "number")));
    return numbers;
}

} // namespace

QByteArray bytesOf(const PortableModel& model)
{
    QJsonArray words;
    std::vector<float> weights;
    for (const auto& [word, weight] : model.words) {
        words << word;
        weights.push_back(weight);
    }
    QJsonObject file{
        {"format", format}, {"version", formatVersion}, {"caution", portableModelCaution}, {"words", words}};
    if (const auto& network = model.network) {
        file["embedding"] = arrayOf(network->embedding);
        file["filters"] = arrayOf(network->filters);
        file["output"] = arrayOf(network->output);
        file["biases"] = arrayOf(network->biases);
    } else {
        file["weights"] = arrayOf(weights);
    }
    return QJsonDocument(file).toJson(model.network ? QJsonDocument::Compact : QJsonDocument::Indented);
}

PortableModel portableModelOf(const QByteArray& bytes)
{
    const QJsonObject file = QJsonDocument::fromJson(bytes).object();
    if (file["format"] != format)
        throw InputError("it is not a model that Winnow exported, or it is damaged");
    if (file["version"] != formatVersion)
        throw InputError("it is from a newer Winnow");
    const QJsonArray words = file["words"].toArray();
    if (words.isEmpty() || words.size() > wordLimit)
        throw InputError(QString("a model has from 1 to %1").arg(counted(wordLimit, "word")));

    PortableModel model;
    const auto count = size_t(words.size());
    if (file.contains("embedding"))
        model.network = Network{numbersIn(file, "embedding", (count + 1) * vectorWidth),
                                numbersIn(file, "filters", 2 * filterCount * vectorWidth),
                                numbersIn(file, "output", filterCount), numbersIn(file, "biases", filterCount + 1)};
    const std::vector<float> weights = model.network ? std::vector<float>(count) : numbersIn(file, "weights", count);
    for (const QJsonValue word : words) {
        const std::vector<std::string> read = wordsOf(word.toString());
        if (read.size() != 1)
            throw InputError("its “words” holds something that is not one word");
        model.words.push_back({QString::fromStdString(read.front()), weights[model.words.size()]});
    }
    return model;
}

PortableModel readPortableModel(const QString& path)
{
    if (QFileInfo(path).size() > sizeLimit)
        refuseFile(path, "it is larger than any model, at over 64 MB");
    const QByteArray bytes = readFile(path);
    try {
        return portableModelOf(bytes);
    } catch (const InputError& error) {
        refuseFile(path, error.message());
    }
}

std::vector<WeightedExample> examplesOf(const PortableModel& model)
{
    std::array<SparseVector, 2> sides;
    for (const auto& [word, weight] : model.words)
        sides[weight > 0].push_back({Features::ofWord(word.toStdString()), std::abs(weight)});
    return {{unitLength(sides[0]), false}, {unitLength(sides[1]), true}};
}

} // namespace winnow
