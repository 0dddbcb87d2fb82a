#pragma once

#include <QString>

namespace winnow {

/// The words of an HTML page, in lines and paragraphs. Nothing that the page refers to is loaded.
QString textOfHtml(const QString& html);

/// Whether a file's first tag, after any declaration or comments, is one that only an HTML page starts with.
bool opensAsHtml(const QString& text);

/// The encoding that an HTML or XML file declares for itself; empty if it declares none.
QByteArray charsetInMarkup(const QByteArray& bytes);

} // namespace winnow
