#pragma once

#include "ui/expertise/firm_page.h"

namespace winnow::ui {

class TextTable;

/// Cross-validates the ways of learning practices on the firm's own tags, and lets the best be adopted.
class MethodsPage : public FirmPage {
public:
    explicit MethodsPage(const FirmContext& context);

private:
    void refresh(const AdvisorPointer& advisor) override;
    void compare();

    QLabel* m_inUse = label();
    QPushButton* m_adopt = nullptr;
    TextTable* m_table;
    std::optional<PracticeLearner> m_best;
    Job m_comparing;
};

} // namespace winnow::ui
