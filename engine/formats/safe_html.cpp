#include "engine/formats/safe_html.h"

#include "engine/formats/html.h"

#include <QRegularExpression>
#include <QSet>

namespace winnow {
namespace {

const QSet<QByteArray> kept{"p",     "div", "span",       "br",    "hr", "b",   "strong", "i",  "em",   "u",
                            "s",     "sub", "sup",        "h1",    "h2", "h3",  "h4",     "h5", "h6",   "ul",
                            "ol",    "li",  "dl",         "dt",    "dd", "pre", "code",   "tt", "font", "center",
                            "small", "big", "blockquote", "table", "tr", "td",  "th"};
const QHash<QByteArray, QByteArray> renamed{
    {"a", "u"},         {"ins", "u"},      {"del", "s"},      {"strike", "s"},    {"section", "div"},
    {"article", "div"}, {"header", "div"}, {"footer", "div"}, {"address", "div"}, {"caption", "div"}};
const QSet<QByteArray> unseen{"script", "style", "title"};

/// A value can name no file or address without a slash, a colon or a function other than rgb().
bool isPlainValue(const QString& value)
{
    static const QRegularExpression plain(R"(^([\w #%,.'-]|rgb\([\d ,]*\)){1,200}$)");
    return plain.match(value).hasMatch();
}

QString safeStyle(const QString& style)
{
    static const QRegularExpression harmless(
        R"(^(color|background-color|font-(family|weight|style)|text-(align|decoration)|vertical-align|white-space)$)");
    static const QRegularExpression measured(R"(^(font-size|(margin|padding)(-left|-right|-top|-bottom)?)$)");
    static const QRegularExpression modest(R"(^((0|\d\d?(\.\d+)?(px|pt)|0(in|cm)) ?)+$)");
    static const QRegularExpression tiny(R"(^[0-6](\D|$))");
    QString safe;
    for (const QString& rule : style.split(u';')) {
        const QString name = rule.section(u':', 0, 0).trimmed().toLower();
        const QString value = rule.section(u':', 1).simplified().replace(u'"', u'\'');
        const bool fits = measured.match(name).hasMatch() && modest.match(value).hasMatch() &&
                          !(name == u"font-size" && tiny.match(value).hasMatch());
        if (isPlainValue(value) && (fits || harmless.match(name).hasMatch()))
            safe += name + u':' + value + u';';
    }
    return safe;
}

QString safeAttributes(const HtmlAttributes& attributes)
{
    static const QRegularExpression small(R"(^[+-]?\d\d?$)");
    QString safe;
    const auto add = [&](const char* name, const QString& value) {
        if (!value.isEmpty())
            safe += QString(" %1=\"%2\"").arg(name, value);
    };
    for (const char* name : {"align", "valign", "color", "bgcolor", "face", "dir"})
        if (isPlainValue(attributes.value(name)))
            add(name, attributes.value(name));
    for (const char* name : {"colspan", "rowspan", "border", "cellpadding", "cellspacing", "size", "start"})
        if (small.match(attributes.value(name)).hasMatch())
            add(name, attributes.value(name));
    add("style", safeStyle(attributes.value("style")));
    return safe;
}

class Rewriter {
public:
    explicit Rewriter(const std::function<std::optional<int>(const QString&)>& numberOf) : m_numberOf(numberOf) {}

    SafeHtml result;

    void open(const QByteArray& tag, const HtmlAttributes& attributes)
    {
        // Qt's time to lay out tables doubles with each one that is nested.
        constexpr int deepestTable = 4;
        constexpr int deepest = 100;
        m_unseen += unseen.contains(tag);
        m_tables += tag == "table";
        QByteArray name = renamed.value(tag, tag);
        if (m_tables > deepestTable && (name == "table" || name == "tr" || name == "td" || name == "th"))
            name = "div";
        const bool keeps = kept.contains(name) && m_open.size() < deepest;
        m_open << (keeps && name != "br" && name != "hr" ? name : QByteArray());
        if (keeps)
            write(u'<' + QString::fromLatin1(name) + safeAttributes(attributes) + u'>');
        else if (tag == "img" && !result.isCut)
            writeImage(attributes);
    }

    void close(const QByteArray& tag)
    {
        m_unseen -= unseen.contains(tag);
        m_tables -= tag == "table";
        if (const QByteArray name = m_open.isEmpty() ? QByteArray() : m_open.takeLast(); !name.isEmpty())
            write("</" + QString::fromLatin1(name) + u'>');
    }

    void add(const QString& text)
    {
        if (m_unseen == 0)
            write(text.toHtmlEscaped());
    }

private:
    void write(const QString& markup)
    {
        constexpr qsizetype longest = 300'000;
        result.isCut |= result.html.size() + markup.size() > longest;
        if (!result.isCut)
            result.html += markup;
    }

    void writeImage(const HtmlAttributes& attributes)
    {
        const QString words = attributes.value("alt").simplified().left(200);
        const int width = attributes.value("width").toInt();
        if (const std::optional<int> number = m_numberOf(attributes.value("src").trimmed()))
            write(QString("<img src=\"picture:%1\"%2>")
                      .arg(*number)
                      .arg(width > 0 && width <= 600 ? QString(" width=\"%1\"").arg(width) : ""));
        else
            write("<span style=\"color:#666666\">[" + (words.isEmpty() ? "picture" : words.toHtmlEscaped()) +
                  "]</span>");
    }

    const std::function<std::optional<int>(const QString&)>& m_numberOf;
    QByteArrayList m_open; ///< What closes each open element; empty for those that were left out.
    int m_unseen = 0;
    int m_tables = 0;
};

} // namespace

SafeHtml safeHtml(const QString& html, const std::function<std::optional<int>(const QString& source)>& numberOf)
{
    Rewriter rewriter(numberOf);
    visitHtml(html,
              {[&](const QByteArray& tag, const HtmlAttributes& attributes) { rewriter.open(tag, attributes); },
               [&](const QByteArray& tag) { rewriter.close(tag); }, [&](const QString& text) { rewriter.add(text); }});
    return rewriter.result;
}

} // namespace winnow
