#pragma once

#include "engine/expertise/browse.h"
#include "ui/expertise/firm_page.h"

class QListWidget;

namespace winnow::ui {

/// A bar for each practice, deepest first: its recorded attorneys, then its inferred ones.
class DepthPage : public FirmPage {
public:
    explicit DepthPage(const FirmContext& context);

private:
    struct Bar {
        QString practice;
        PracticeDepth depth;
        int attorneys() const { return depth.recorded + depth.inferred; }
    };

    void refresh(const AdvisorPointer& advisor) override;
    void paintBar(QPainter& painter, const QRect& area, const Bar& bar) const;

    QListWidget* m_chart;
    std::vector<Bar> m_bars;
    Job m_counting;
};

} // namespace winnow::ui
