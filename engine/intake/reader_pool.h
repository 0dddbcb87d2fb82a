#pragma once

#include "engine/intake/content.h"
#include "engine/intake/import.h"

#include <QThread>
#include <condition_variable>
#include <deque>
#include <future>

namespace winnow {

/// Reads several items at once, each in a Reader, and hands them back on the calling thread in the order in which
/// they were given, so that documents are numbered alike on any computer. Every call may run callbacks that are due,
/// and throws Cancelled between two of them once `stop` is requested.
class ReaderPool {
public:
    ReaderPool(ReaderSetup setup, std::stop_token stop);
    /// Drops whatever has not been handed back.
    ~ReaderPool();
    Q_DISABLE_COPY_MOVE(ReaderPool)

    /// `take` gets what Reader::read() gives. Waits while too much is in hand.
    void read(Content content, std::function<void(QList<Item>&)> take);
    /// Runs `action` after all that was given before it. `weight` is how many bytes it holds meanwhile.
    void then(std::function<void()> action, qint64 weight = 0);
    /// Waits until everything has been handed back.
    void finish();

private:
    struct Order {
        Content content;
        std::promise<QList<Item>> family;
    };
    struct Turn {
        std::future<QList<Item>> family; ///< Not valid if there is nothing to read.
        std::function<void(QList<Item>&)> take;
        qint64 weight = 0;
    };

    void work();
    void queue(Turn turn);
    void handBack(bool all);

    ReaderSetup m_setup;
    std::stop_token m_stop;
    std::stop_source m_closing;
    std::deque<Turn> m_turns;
    qint64 m_weight = 0;
    std::mutex m_mutex;
    std::condition_variable_any m_ordered;
    std::deque<Order> m_orders; ///< Guarded by m_mutex.
    std::vector<std::unique_ptr<QThread>> m_threads;
};

} // namespace winnow
