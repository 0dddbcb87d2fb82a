#pragma once

#include <QString>

namespace winnow {

/// The words of an HTML page, in lines and paragraphs. Nothing that the page refers to is loaded.
QString textOfHtml(const QString& html);

} // namespace winnow
