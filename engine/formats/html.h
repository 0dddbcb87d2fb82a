#pragma once

#include <QString>
#include <functional>

namespace winnow {

/// The attributes of an element, while a visitor is at its start.
struct HtmlAttributes {
    const unsigned char** pairs = nullptr;

    /// Empty if it has none of that name, which is in lower case.
    QString value(const char* name) const;
};

/// Every element that opens also closes, however the page is written. Tags are in lower case.
struct HtmlVisitor {
    std::function<void(const QByteArray& tag, const HtmlAttributes& attributes)> open;
    std::function<void(const QByteArray& tag)> close;
    std::function<void(const QString& text)> text;
};

void visitHtml(const QString& html, HtmlVisitor visitor);

/// The words of an HTML page, in lines and paragraphs. Nothing that the page refers to is loaded.
QString textOfHtml(const QString& html);

/// Whether a file's first tag, after any declaration or comments, is one that only an HTML page starts with.
bool opensAsHtml(const QString& text);

/// The encoding that an HTML or XML file declares for itself; empty if it declares none.
QByteArray charsetInMarkup(const QByteArray& bytes);

} // namespace winnow
