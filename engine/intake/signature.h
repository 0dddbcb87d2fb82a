#pragma once

#include <QByteArrayView>

namespace winnow {

enum class ContainerKind : std::uint8_t { None, Zip, Archive, Compressed, Mbox, Pst };

/// containerKindOf() looks no further into a file than this.
inline constexpr int signatureLength = 512;

/// What kind of container a file that starts so may be. Only opening it tells for certain: a Word file is a ZIP too.
ContainerKind containerKindOf(QByteArrayView start);

} // namespace winnow
