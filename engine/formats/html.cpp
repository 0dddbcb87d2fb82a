#include "engine/formats/html.h"

#include "engine/text/error.h"

#include <QRegularExpression>
#include <QSet>
#include <libxml/HTMLparser.h>

namespace winnow {
namespace {

const QSet<QByteArray> paragraphTags{"p",          "h1",    "h2", "h3", "h4",  "h5", "h6",
                                     "blockquote", "table", "ul", "ol", "pre", "hr", "title"};
const QSet<QByteArray> lineTags{"div",    "tr",     "li",     "dt",     "dd",      "section", "article",
                                "header", "footer", "option", "center", "address", "caption", "form"};

/// Gathers text from the parser's events. It builds no tree, so nesting costs nothing.
struct Page {
    QString text;
    int inCode = 0;
    int inPreformatted = 0;

    void breakLines(int count)
    {
        while (text.endsWith(' '))
            text.chop(1);
        while (!text.isEmpty() && !text.endsWith(QString(count, '\n')))
            text += '\n';
    }

    void tag(const QByteArray& name, int opened)
    {
        if (name == "script" || name == "style")
            inCode += opened;
        if (name == "pre")
            inPreformatted += opened;
        if (name == "br" && opened > 0)
            text += '\n';
        else if (name == "td" || name == "th" || name == "img")
            add(" ");
        else if (paragraphTags.contains(name) || lineTags.contains(name))
            breakLines(lineTags.contains(name) ? 1 : 2);
    }

    void add(const QString& characters)
    {
        if (inCode > 0)
            return;
        for (const QChar c : characters) {
            if (inPreformatted > 0 || !c.isSpace())
                text += c;
            else if (!text.isEmpty() && !text.back().isSpace())
                text += ' ';
        }
    }
};

const char* chars(const xmlChar* text)
{
    return reinterpret_cast<const char*>(text);
}

} // namespace

bool opensAsHtml(const QString& text)
{
    static const QRegularExpression opening(
        R"(^(\s|<\?xml[^>]*>|<!--.*?-->)*+<(!doctype\s+html|html|head|body|meta|table)[\s>])",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    return opening.match(text.left(4096)).hasMatch();
}

QByteArray charsetInMarkup(const QByteArray& bytes)
{
    static const QRegularExpression declaration(
        R"((?:<meta\s[^>]*?charset|^<\?xml\s[^>]*?encoding)\s*=\s*["']?([\w:.-]+))",
        QRegularExpression::CaseInsensitiveOption);
    const QByteArray name = declaration.match(QString::fromLatin1(bytes.left(8192))).captured(1).toLatin1().toLower();
    // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
    return name.startsWith("utf-16") || name == "unicode" ? QByteArray() : name;
}

QString HtmlAttributes::value(const char* name) const
{
    for (const xmlChar** pair = pairs; pair && *pair; pair += 2)
        if (qstrcmp(chars(*pair), name) == 0)
            return QString::fromUtf8(chars(pair[1]));
    return {};
}

void visitHtml(const QString& html, HtmlVisitor visitor)
{
    htmlSAXHandler events{};
    events.startElement = [](void* to, const xmlChar* name, const xmlChar** attributes) {
        static_cast<HtmlVisitor*>(to)->open(chars(name), {attributes});
    };
    events.endElement = [](void* to, const xmlChar* name) { static_cast<HtmlVisitor*>(to)->close(chars(name)); };
    events.characters = events.ignorableWhitespace = [](void* to, const xmlChar* text, int size) {
        static_cast<HtmlVisitor*>(to)->text(QString::fromUtf8(chars(text), size));
    };

    static const QRegularExpression condition(
        R"(<!\[(if\b[^\]<>]*|endif)\]>)"); // Word's, which libxml2 takes for text.
    const QByteArray utf8 = QString(html).remove(condition).toUtf8();
    const std::unique_ptr<htmlParserCtxt, decltype(&htmlFreeParserCtxt)> parser(htmlNewParserCtxt(),
                                                                                htmlFreeParserCtxt);
    if (!parser)
        throw Error("There is not enough memory to read HTML.");
    *parser->sax = events;
    parser->userData = &visitor;
    htmlCtxtReadMemory(parser.get(), utf8.data(), int(utf8.size()), nullptr, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_IGNORE_ENC | int(XML_PARSE_HUGE));
}

QString textOfHtml(const QString& html)
{
    Page page;
    visitHtml(html, {[&](const QByteArray& tag, const HtmlAttributes&) { page.tag(tag, 1); },
                     [&](const QByteArray& tag) { page.tag(tag, -1); }, [&](const QString& text) { page.add(text); }});
    return page.text.trimmed();
}

} // namespace winnow
