#pragma once

#include <QScopeGuard>
#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <thread>
#include <vector>

namespace winnow {

/// Hands out the numbers below a count to the threads that share it.
class Tickets {
public:
    explicit Tickets(size_t count) : m_count(count) {}

    std::optional<size_t> next()
    {
        const size_t ticket = m_next++;
        return ticket < m_count ? std::optional(ticket) : std::nullopt;
    }

    /// Hands out no more.
    void close() { m_next = m_count; }

private:
    std::atomic<size_t> m_next = 0;
    size_t m_count;
};

/// Runs `work(tickets)` on as many cores as `count` tickets can keep busy, this thread among them, and waits.
/// An exception in any thread is thrown here.
template <typename Work>
void shareOut(size_t count, const Work& work)
{
    Tickets tickets(count);
    const auto share = [&] {
        const QScopeGuard ended([&] { tickets.close(); }); // If this thread failed, the others need not go on.
        work(tickets);
    };
    std::vector<std::future<void>> others;
    for (size_t thread = 1; thread < std::min<size_t>(std::thread::hardware_concurrency(), count / 16); ++thread)
        others.push_back(std::async(std::launch::async, share));
    share();
    for (std::future<void>& other : others)
        other.get();
}

/// Runs `work(number)` for each number below `count`, where one takes microseconds.
void forEachOnAllCores(size_t count, const auto& work)
{
    constexpr size_t batch = 64;
    shareOut((count + batch - 1) / batch, [&](Tickets& tickets) {
        while (const auto ticket = tickets.next())
            for (size_t number = *ticket * batch; number < std::min(count, (*ticket + 1) * batch); ++number)
                work(number);
    });
}

} // namespace winnow
