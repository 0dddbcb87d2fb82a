#pragma once

#include "engine/evaluation/curve.h"
#include "engine/evaluation/neighbours.h"
#include "engine/evaluation/study.h"
#include "engine/occurrence/paper_model.h"

namespace winnow {

/// The method of Chhatwal et al., "CNN Application in Detection of Privileged Documents in Legal Document Review".
struct PaperRecipe {
    int radius = windowRadius;
    std::vector<double> dropouts; ///< The grid that is searched. Neither may be empty.
    std::vector<int> epochs;
    Approach approach = Approach::One;
    std::optional<float> cutOff; ///< If set, only positive windows with no more doubt than this are trained on.
    bool sweeps = false;         ///< Whether to add an SVM for each of the paper's cut-offs.
};

enum class Learner : std::uint8_t { Cnn, Logistic, Svm };

/// A window's score from a model that never saw its document.
struct TestedWindow {
    size_t document = 0; ///< Its place in the study.
    float logOdds = 0;
};

/// One way of learning one term, and how it did.
struct Trial {
    Learner learner = Learner::Cnn;
    std::optional<float> cutOff;
    bool isSwept = false;

    bool hasFailed = false; ///< Some training set lacked a class, so the windows are not all there.
    std::vector<TestedWindow> windows;
    qint64 candidates = 0; ///< Positive training windows outside boilerplate, summed over the folds, like the next.
    qint64 selected = 0;
    std::vector<PaperSettings> chosen; ///< By the grid search, for each fold.
};

/// The recipe's trials for one term, the same ones in the same order for every term. All have failed if the term has
/// too little coding. Whatever is dropped, selected or searched for, the tested documents take no part in it.
std::vector<Trial> runPaper(const Study& study, size_t term, const PaperRecipe& recipe, const Monitor& monitor = {});

/// Each document that has a window, scored as its best one.
std::vector<TestedWindow> bestByDocument(std::vector<TestedWindow> windows);

std::vector<CurvePoint> precisionCurve(const Study& study, std::span<const TestedWindow> windows);

} // namespace winnow
