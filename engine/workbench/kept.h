#pragma once

#include "engine/occurrence/packing.h"
#include "engine/text/error.h"
#include "engine/workbench/seal.h"

namespace winnow {

/// Fills arrays of numbers from their file in derived/; or else by `make()`, and then keeps them there. `key` says what
/// they are worked out from.
template <typename... Numbers>
void keptOrMade(const MatterFolder& folder, const QString& name, const QByteArray& key, const auto& make,
                std::vector<Numbers>&... arrays)
{
    if (const QByteArray content = keptDerived(folder, name, key);
        unpack({content.data(), size_t(content.size())}, arrays...))
        return;
    (arrays.clear(), ...);
    make();
    try {
        const std::string content = pack(arrays...);
        keepDerived(folder, name, key, QByteArray::fromRawData(content.data(), std::ssize(content)));
    } catch (const Error&) {
        return; // It only saves time, and a matter must open on a full disk.
    }
}

} // namespace winnow
