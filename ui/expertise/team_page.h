#pragma once

#include "ui/expertise/firm_page.h"

class QPlainTextEdit;
class QSpinBox;

namespace winnow::ui {

class RichPane;

/// A new matter's description, and the practices, team and past matters that answer it. The description is not kept.
class TeamPage : public FirmPage {
public:
    explicit TeamPage(const FirmContext& context);

private:
    void refresh(const AdvisorPointer& advisor) override;
    void propose();
    void savePitch(const QString& path);

    QPlainTextEdit* m_description;
    QSpinBox* m_size;
    RichPane* m_answer;
    QPushButton* m_export = nullptr;
    Notice* m_saved = new Notice;
    AdvisorPointer m_shown;
    Job m_proposing, m_saving;
};

} // namespace winnow::ui
