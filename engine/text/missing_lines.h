#pragma once

#include <QString>

namespace winnow {

/// The lines of `other` that have a word which `body` lacks. Two forms of one document should say the same, but often
/// one is a stub.
QString linesMissingFrom(const QString& body, const QString& other);

} // namespace winnow
