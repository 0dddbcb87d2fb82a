#pragma once

#include <QString>
#include <functional>
#include <optional>

namespace winnow {

struct SafeHtml {
    QString html;
    bool isCut = false; ///< Whether the page was too long to lay out at once.
};

/// Writes a page anew from a list of harmless tags, attributes and styles, so that nothing in it can load or run
/// anything. An image stays only if `numberOf` its source gives a number N, and becomes "picture:N".
SafeHtml safeHtml(const QString& html, const std::function<std::optional<int>(const QString& source)>& numberOf);

} // namespace winnow
