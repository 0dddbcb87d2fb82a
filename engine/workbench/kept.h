#pragma once

#include "engine/occurrence/packing.h"
#include "engine/workbench/matter.h"

namespace winnow {

/// Puts what took long to work out in a file of derived/, under a key that says what it was worked out from. It only
/// saves time, so a file that cannot be written is no failure.
void keepDerived(const MatterFolder& folder, const QString& name, const QByteArray& key, QByteArrayView content);

/// Empty if the file is missing or damaged, or was kept under another key.
QByteArray keptDerived(const MatterFolder& folder, const QString& name, const QByteArray& key);

/// Fills arrays of numbers from their file; or else by `make()`, and then keeps them.
template <typename... Numbers>
void keptOrMade(const MatterFolder& folder, const QString& name, const QByteArray& key, const auto& make,
                std::vector<Numbers>&... arrays)
{
    if (const QByteArray content = keptDerived(folder, name, key);
        unpack({content.data(), size_t(content.size())}, arrays...))
        return;
    (arrays.clear(), ...);
    make();
    keepDerived(folder, name, key, pack(arrays...));
}

} // namespace winnow
