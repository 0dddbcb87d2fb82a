#pragma once

#include "engine/learn/linear.h"
#include "engine/occurrence/network.h"

#include <QString>
#include <optional>

namespace winnow {

/// What the lead must be told before a model leaves its matter.
inline const QString portableModelCaution = QStringLiteral(
    "A portable model is not anonymous. It holds no text, names, addresses, numbers or rare words, but its words and "
    "their weights can still reveal what this matter was about. Share it only for the same client, or with consent.");

struct PortableWord {
    QString word;     ///< It stands for every word with its stem.
    float weight = 0; ///< In a ranking.
};

/// A model that can seed another matter: words and numbers, and nothing else.
struct PortableModel {
    std::vector<PortableWord> words;
    /// For an occurrence model. After the blank row, its embedding has a row for each word.
    std::optional<Network> network;
};

/// As JSON.
QByteArray bytesOf(const PortableModel& model);
/// Throws InputError, naming the fault.
PortableModel portableModelOf(const QByteArray& bytes);
PortableModel readPortableModel(const QString& path);

/// A ranking as two examples: its positive words, and its negative words.
std::vector<WeightedExample> examplesOf(const PortableModel& model);

} // namespace winnow
