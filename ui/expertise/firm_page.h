#pragma once

#include "engine/workbench/firm_desk.h"
#include "ui/widgets/notice.h"

namespace winnow::ui {

/// What the pages of the Expertise workspace share.
struct FirmContext {
    FirmDesk& desk;
    Notice& failure;
    std::function<void(EntryKind kind, const QString& id)> openEntry;
    std::function<void(const QString& name)> openPractice;
};

/// A page that follows the firm's directory, but does no work while it is out of view.
class FirmPage : public QWidget {
    Q_OBJECT

public:
    explicit FirmPage(FirmContext context);

protected:
    using AdvisorPointer = std::shared_ptr<const Advisor>;

    /// Shows the firm as it now stands. It is called only when there is one.
    virtual void refresh(const AdvisorPointer&) {}
    void showEvent(QShowEvent* event) override;
    /// Has the job's failures shown.
    void watch(const Job& job);
    /// Runs a change, and shows its failure. Returns whether it succeeded.
    bool attempt(const std::function<void()>& change);
    void openEntry(const Firm& firm, int entry) const;

    FirmContext m_context;

private:
    void follow();

    std::weak_ptr<const Advisor> m_followed;
};

} // namespace winnow::ui
