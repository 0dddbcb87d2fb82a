#pragma once

#include "engine/evaluation/paper.h"

namespace winnow {

/// The paper's tables as one, which has a row for each tested matter, term, trial, and unit: occurrence or document.
QStringList paperColumns();

/// The rows of a term's trials. A trial that failed has no figures.
QList<QStringList> paperRows(const Study& study, const QString& term, std::span<const Trial> trials);

/// Takes several terms' trials together, so that a document scores as its best occurrence of any of them. A term for
/// which all of them failed is left out.
std::vector<Trial> pooled(std::span<const std::vector<Trial>> byTerm);

} // namespace winnow
