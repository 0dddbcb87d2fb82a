#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace winnow {

/// The numbers below a count, in sets that can be joined. The least number of a set stands for it.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : m_above(count) { std::iota(m_above.begin(), m_above.end(), 0); }

    int find(int member)
    {
        while (m_above[std::size_t(member)] != member)
            member = m_above[std::size_t(member)] = m_above[std::size_t(m_above[std::size_t(member)])];
        return member;
    }

    void join(int a, int b)
    {
        a = find(a);
        b = find(b);
        m_above[std::size_t(std::max(a, b))] = std::min(a, b);
    }

    /// For each number, the one that stands for its set.
    std::vector<int> labels()
    {
        for (std::size_t member = 0; member < m_above.size(); ++member)
            m_above[member] = find(int(member));
        return m_above;
    }

private:
    std::vector<int> m_above;
};

} // namespace winnow
