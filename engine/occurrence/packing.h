#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace winnow {

/// Lays arrays of numbers end to end, each after its length, in this machine's byte order.
template <typename... Numbers>
std::string pack(const std::vector<Numbers>&... arrays)
{
    std::string bytes;
    const auto append = [&bytes](const auto& array) {
        const std::uint64_t count = array.size();
        bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
        bytes.append(reinterpret_cast<const char*>(array.data()), count * sizeof array[0]);
    };
    (append(arrays), ...);
    return bytes;
}

/// Reverses pack(). False unless the bytes hold exactly these arrays.
template <typename... Numbers>
[[nodiscard]] bool unpack(std::string_view bytes, std::vector<Numbers>&... arrays)
{
    const auto take = [&bytes](auto& array) {
        std::uint64_t count = 0;
        if (bytes.size() < sizeof count)
            return false;
        std::memcpy(&count, bytes.data(), sizeof count);
        bytes.remove_prefix(sizeof count);
        if (count > bytes.size() / sizeof array[0])
            return false;
        array.resize(count);
        bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(array.data()), count * sizeof array[0]));
        return true;
    };
    return (take(arrays) && ...) && bytes.empty();
}

} // namespace winnow
