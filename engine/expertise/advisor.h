#pragma once

#include "engine/expertise/directory.h"

#include <memory>

namespace winnow {

struct PracticeScore {
    QString practice;
    double score = 0; ///< From 0 to 1.
};

struct AttorneyScore {
    QString id;
    QString name;     ///< The id, if the directory has no name.
    double score = 0; ///< Comparable only within one answer.
    QString reason;   ///< Short plain text, one fact a line. It never quotes a past matter.
};

/// Both lists are empty for a text that is about no practice.
struct Advice {
    QList<PracticeScore> practices;
    QList<AttorneyScore> attorneys;
};

/// Learns a firm's practices and its attorneys' experience when it is made, and never changes after that, so any
/// number of threads may use it. Copies are cheap. It keeps no text that it is asked about. Answers are best first.
class Advisor {
public:
    explicit Advisor(Firm firm);

    const Firm& firm() const;

    /// Every practice, for a matter's narrative. The scores add up to 1.
    QList<PracticeScore> classify(const QString& text) const;

    /// `count` attorneys for a matter's narrative, or all of them if the firm has fewer.
    QList<AttorneyScore> staff(const QString& text, int count) const;

    /// Up to three practices and three attorneys for an email: its subject on the first line, then its body.
    /// Only the start of a long text is read.
    Advice advise(const QString& text) const;

private:
    struct Model;

    std::shared_ptr<const Model> m_model;
};

} // namespace winnow
