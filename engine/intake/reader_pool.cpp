#include "engine/intake/reader_pool.h"

#include "engine/intake/reader.h"
#include "engine/text/error.h"

namespace winnow {

ReaderPool::ReaderPool(ReaderSetup setup, std::stop_token stop) : m_setup(std::move(setup)), m_stop(std::move(stop))
{
    if (m_setup.processes < 1)
        m_setup.processes = std::clamp(QThread::idealThreadCount(), 1, 8);
}

ReaderPool::~ReaderPool()
{
    m_closing.request_stop();
    for (const auto& thread : m_threads)
        thread->wait();
}

void ReaderPool::read(Content content, std::function<void(QList<Item>&)> take)
{
    const qint64 weight = content.bytes.size();
    Order order{std::move(content)};
    Turn turn{order.family.get_future(), std::move(take), weight};
    {
        const std::lock_guard lock(m_mutex);
        m_orders.push_back(std::move(order));
    }
    m_ordered.notify_one();
    if (std::ssize(m_threads) < m_setup.processes)
        m_threads.emplace_back(QThread::create([this] { work(); }))->start();
    queue(std::move(turn));
}

void ReaderPool::then(std::function<void()> action, qint64 weight)
{
    queue({{}, [action = std::move(action)](QList<Item>&) { action(); }, weight});
}

void ReaderPool::finish()
{
    handBack(true);
}

void ReaderPool::queue(Turn turn)
{
    m_weight += turn.weight;
    m_turns.push_back(std::move(turn));
    handBack(false);
}

void ReaderPool::handBack(bool all)
{
    using namespace std::chrono_literals;
    while (!m_turns.empty()) {
        throwIfStopped(m_stop);
        // Enough is kept in hand for the other readers to go on while one works through a long scan.
        const bool mustWait =
            all || std::ssize(m_turns) > 64LL * m_setup.processes || m_weight > (32LL << 20) * m_setup.processes;
        if (const auto& next = m_turns.front().family;
            next.valid() && next.wait_for(mustWait ? 100ms : 0ms) != std::future_status::ready) {
            if (mustWait)
                continue;
            return;
        }
        Turn turn = std::move(m_turns.front());
        m_turns.pop_front();
        m_weight -= turn.weight;
        QList<Item> family = turn.family.valid() ? turn.family.get() : QList<Item>();
        turn.take(family);
    }
}

void ReaderPool::work()
{
    Reader reader(m_setup);
    const std::stop_token closing = m_closing.get_token();
    while (!closing.stop_requested()) {
        std::unique_lock lock(m_mutex);
        if (!m_ordered.wait(lock, closing, [this] { return !m_orders.empty(); }))
            return;
        Order order = std::move(m_orders.front());
        m_orders.pop_front();
        lock.unlock();
        try {
            order.family.set_value(reader.read(order.content, closing));
        } catch (...) {
            order.family.set_exception(std::current_exception());
        }
    }
}

} // namespace winnow
