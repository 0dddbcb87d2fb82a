#pragma once

#include "engine/evaluation/curve.h"

#include <QWidget>

namespace winnow::ui {

/// Precision against recall, beside the level line of the term alone, with one point picked out.
class CurveChart : public QWidget {
public:
    void setCurve(std::vector<CurvePoint> curve, CurvePoint chosen);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<CurvePoint> m_curve;
    CurvePoint m_chosen;
};

} // namespace winnow::ui
