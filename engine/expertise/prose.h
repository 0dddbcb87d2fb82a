#pragma once

#include <QString>

namespace winnow {

/// What people wrote at the start of an email, without quoted headers, addresses, links, signatures, legal footers or
/// newsletters. The work is bounded, however long the text.
QString proseOf(QStringView email);

} // namespace winnow
