#pragma once

#include "ui/review/document_list.h"
#include "ui/review/score_reasons.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/notice.h"

#include <QComboBox>

namespace winnow::ui {

/// What there is to review: a queue or, after a search, its results.
class ListPane : public QFrame {
    Q_OBJECT

public:
    explicit ListPane(const Workbench& workbench);

    bool isQueue() const { return !m_finder; }
    const Results& results() const { return m_list->documents().results(); }
    /// What gives the search's highlights; null in the queue.
    std::shared_ptr<const Matcher> matcher() const { return m_list->documents().results().matcher; }

    /// Lists the queue, with `current` at its head.
    void showQueue(std::optional<DocumentNumber> current);
    /// Lists what `finder` finds, then emits found(). `about` says what they are, if the search box does not.
    void showFound(Finder finder, const QString& about = {});
    /// Finds the same again, as after an import.
    void refresh();
    void chooseOrder();
    Order order() const { return Order(m_order->currentIndex()); }
    void setOrder(Order order) { m_order->setCurrentIndex(int(order)); }

    void markCurrent(std::optional<DocumentNumber> document);
    /// The document so many rows from the current row; with no current row, step 0 or 1 is the first.
    std::optional<DocumentNumber> neighbour(int step) const;

Q_SIGNALS:
    void chosen(winnow::DocumentNumber document);
    void queueChosen(const QString& id);
    /// The results are about to be put in another order.
    void reordering();
    /// A search has ended, with documents, none, or an error.
    void found();
    void failed(const QString& message);

private:
    void setList(Results results, const QString& name, const QString& note);

    void chooseQueue();
    QString queueNote(qint64 left) const;

    const Workbench& m_workbench;
    Finder m_finder;
    QString m_about;
    QLabel* m_name = title({}, 1.05);
    QLabel* m_note = label({}, "muted");
    QPushButton* m_queues = button(withKey("Q", "Other queues"), [this] { chooseQueue(); }, "link");
    QComboBox* m_order = new QComboBox;
    Notice* m_error = new Notice;
    DocumentList* m_list;
    ScoreReasons* m_reasons;
    Job m_searching;
};

} // namespace winnow::ui
