#pragma once

#include <QString>

namespace winnow {

/// What people wrote at the start of an email, without quoted headers, addresses, links, signatures or legal footers.
/// The work is bounded, however long the text.
QString proseOf(QStringView email);

} // namespace winnow
