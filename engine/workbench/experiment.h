#pragma once

#include "engine/evaluation/folds.h"
#include "engine/evaluation/study.h"
#include "engine/text/table.h"
#include "engine/workbench/state.h"

namespace winnow {

/// The fold of each label's document, with families, threads and near-duplicates kept together.
std::vector<int> foldsOf(const Snapshot& snapshot, std::span<const Label> labels);

/// Whether a cell of the table at `path` says 1, yes or true. Throws InputError unless it says that or the opposite.
bool labelIn(const QString& path, const TableRow& row, int column);

/// Reads a table with the columns id and `column`, which has labels. Throws InputError if a row is faulty or repeats a
/// document.
std::vector<Label> readLabels(const Matter& matter, const QString& path, const QString& column = "label");

/// What a reader of figures from these labels must know about how their documents were chosen; empty if they are the
/// whole matter.
QString samplingCaveat(const MatterState& state, std::span<const Label> labels);

/// The terms of a list file. Throws InputError if one is faulty or depends on coding.
QStringList readSoundTerms(const MatterState& state, const QString& path);

struct LabelledMatter {
    QString name;
    MatterState state;
    std::vector<Label> labels;
};

/// Finds the terms in each matter's labelled documents. The first matter is the one to train on. Throws InputError if a
/// term is faulty or depends on coding.
Study studyOf(std::span<const LabelledMatter> matters, const QStringList& terms, const Monitor& monitor = {});

} // namespace winnow
