#pragma once

#include <random>
#include <vector>

namespace winnow {

/// In a fixed random order which, unlike std::shuffle's, is the same on every platform.
template <typename Value>
std::vector<Value> shuffled(std::vector<Value> values)
{
    std::mt19937 random;
    for (size_t left = values.size(); left > 1; --left)
        std::swap(values[left - 1], values[random() % left]);
    return values;
}

} // namespace winnow
