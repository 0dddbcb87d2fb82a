#include "engine/formats/rtf.h"

#include "engine/formats/binary.h"
#include "engine/formats/extract.h"
#include "engine/formats/html.h"
#include "engine/formats/rtf_lexer.h"
#include "engine/text/package.h"

#include <QHash>
#include <array>

namespace winnow {
namespace {

/// What a group is for. Those from Margin on gather their own text, which is put in its place when they end.
enum class Use { Text, Skipped, Fonts, Tag, Picture, Object, Margin, Footnote, Box, Comment, Field, Authors, Value };

const QHash<QByteArrayView, Use> uses = [] {
    QHash<QByteArrayView, Use> all{{"fonttbl", Use::Fonts},     {"htmltag", Use::Tag},       {"pict", Use::Picture},
                                   {"objdata", Use::Object},    {"footnote", Use::Footnote}, {"shptxt", Use::Box},
                                   {"dptxbxtext", Use::Box},    {"fldinst", Use::Field},     {"revtbl", Use::Authors},
                                   {"annotation", Use::Comment}};
    for (const char* word : {"header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf"})
        all[word] = Use::Margin;
    for (const char* word : {"title", "subject", "author", "operator", "keywords", "doccomm", "atnauthor", "creatim",
                             "revtim", "sn", "sv", "company", "manager", "category", "comment"})
        all[word] = Use::Value;
    // Second copies for older readers, and tables of formatting.
    for (const char* word : {"nonshppict", "shprslt", "nonesttables", "colortbl", "stylesheet", "listtable", "xe", "tc",
                             "printim", "buptim", "pntxta", "pntxtb", "objclass", "objname"})
        all[word] = Use::Skipped;
    // Marked as safe to pass over, but they hold content.
    for (const char* word : {"shppict", "shpinst", "do", "ud", "nesttableprops", "moMath", "moMathPara", "mmath"})
        all[word] = Use::Text;
    return all;
}();

const QHash<QByteArrayView, char16_t> characters{
    {"line", u'\n'},  {"tab", u'\t'},    {"~", u' '},       {"_", u'-'},         {"emdash", u'—'},
    {"endash", u'–'}, {"lquote", u'‘'},  {"rquote", u'’'},  {"ldblquote", u'“'}, {"rdblquote", u'”'},
    {"bullet", u'•'}, {"emspace", u' '}, {"enspace", u' '}, {"qmspace", u' '}};

struct Group {
    Use use = Use::Text;
    QByteArrayView opener; ///< The word that gave it its use; empty if it only inherits one.
    RunMarks marks;
    int font = -1;
    int fallback = 1;        ///< How many characters follow each \u for readers that lack Unicode.
    bool onlyForRtf = false; ///< No part of the HTML that the file wraps.
    bool hasUnicodeTwin = false;
};

class RtfParser {
public:
    explicit RtfParser(Extract& extract) : m_extract(extract) {}

    /// Returns the wrapped HTML, if any.
    QString parse(QByteArrayView rest)
    {
        m_extract.attempt([&] {
            for (RtfToken token; (token = takeRtfToken(rest)).kind != RtfToken::End;)
                read(token);
            if (m_groups.size() > 1)
                binary::damaged();
        });
        m_extract.attempt([&] {
            for (flush(); m_groups.size() > 1;)
                close();
            m_extract.prose.addBlock(m_isHtml ? Prose(textOfHtml(m_html)) : std::move(m_texts.front()));
            m_extract.prose.addBlock(m_footnotes, LabelledRange::Page, "Footnotes");
            m_extract.prose.addBlock(m_margins, LabelledRange::Page, "Headers and footers");
        });
        m_extract.describe({m_values["author"], m_values["operator"], m_values["title"], m_values["subject"],
                            m_values["keywords"], m_values["doccomm"], m_dates["creatim"], m_dates["revtim"]});
        return m_html;
    }

private:
    void read(RtfToken token)
    {
        const bool opensGroup = std::exchange(m_atGroupStart, token.kind == RtfToken::Open);
        if (token.kind == RtfToken::Open || token.kind == RtfToken::Close) {
            flush();
            m_toSkip = 0;
            return token.kind == RtfToken::Open ? open() : close();
        }
        const Use use = m_groups.back().use;
        const qsizetype skipped = std::min<qsizetype>(m_toSkip, token.kind == RtfToken::Text ? token.bytes.size() : 1);
        m_toSkip -= int(skipped);
        if (use == Use::Skipped || (skipped > 0 && token.kind != RtfToken::Text))
            return;
        if (token.kind == RtfToken::Word && token.bytes == "*")
            m_isOptional = opensGroup;
        else if (token.kind == RtfToken::Word)
            control(token.bytes, token.number);
        else if (token.kind == RtfToken::Binary)
            m_hex += token.bytes.toByteArray().toHex();
        else if (token.kind == RtfToken::Byte)
            m_bytes += char(*token.number);
        else
            (use == Use::Picture || use == Use::Object ? m_hex : m_bytes) += token.bytes.sliced(skipped);
    }

    void open()
    {
        constexpr size_t deepest = 10'000;
        if (m_groups.size() > deepest)
            throw TooLargeToRead("Its groups are nested too deeply to read them all.");
        Group inner = m_groups.back();
        inner.opener = {};
        if (std::exchange(m_groups.back().hasUnicodeTwin, false))
            inner = {Use::Skipped};
        m_groups.push_back(inner);
    }

    void close()
    {
        if (m_groups.size() == 1)
            return;
        const Group group = m_groups.back();
        m_groups.pop_back();
        if (group.opener.isEmpty())
            return;
        if (group.use == Use::Picture)
            m_extract.pictures << QByteArray::fromHex(std::exchange(m_hex, {}));
        else if (group.use == Use::Object && QByteArray::fromHex(m_hex.left(40)).mid(4, 1) == "\1")
            m_hex.clear(); // Only a link to another file.
        else if (group.use == Use::Object)
            m_extract.attachments.push_back({QByteArray::fromHex(std::exchange(m_hex, {}))});
        if (group.use < Use::Margin)
            return;
        Prose prose = std::move(m_texts.back());
        m_texts.pop_back();
        place(group, std::move(prose));
    }

    void place(const Group& group, Prose prose)
    {
        const QByteArray name = group.opener.toByteArray();
        if (group.use == Use::Margin || group.use == Use::Footnote) {
            (group.use == Use::Margin ? m_margins : m_footnotes).addBlock(std::move(prose));
        } else if (group.use == Use::Comment) {
            Prose comment;
            comment.addComment(m_values.take("atnauthor"), prose);
            m_texts.back().setAside(comment);
        } else if (group.use == Use::Box || (name == "sv" && m_values["sn"] == "gtextUNICODE")) {
            m_texts.back().setAside(std::move(prose));
        } else if (group.use == Use::Field) {
            m_extract.addField(prose.text());
        } else if (group.use == Use::Authors) {
            m_authors = prose.text().split(u';');
        } else {
            m_values[name] = prose.text();
            const auto [year, month, day, hour, minute] = std::exchange(m_time, {});
            m_dates[name] = QDateTime(QDate(year, month, day), QTime(hour, minute), Qt::UTC);
        }
    }

    void control(QByteArrayView word, std::optional<int> number)
    {
        flush();
        Group& group = m_groups.back();
        const bool optional = std::exchange(m_isOptional, false);
        if (const auto use = uses.find(word); use != uses.end()) {
            if (*use == Use::Text || !group.opener.isEmpty())
                return;
            group.use = *use;
            group.opener = word;
            if (*use >= Use::Margin) {
                group.marks = {};
                m_texts.emplace_back();
            }
        } else if (optional && group.opener.isEmpty()) {
            group.use = Use::Skipped;
        } else if (word == "u") {
            write(QString(QChar(char16_t(number.value_or(0)))));
            m_toSkip = group.fallback;
        } else if (const auto character = characters.find(word); character != characters.end()) {
            write(QString(QChar(*character)));
        } else if (!divide(word)) {
            set(word, number.value_or(1), group);
        }
    }

    bool divide(QByteArrayView word)
    {
        const RunMarks& marks = m_groups.back().marks;
        if (word == "par" || word == "\n" || word == "\r" || word == "sect" || word == "page" || word == "column") {
            if (m_isHtml || m_isPlain || marks.deleted || marks.hidden)
                write(u"\n");
            else
                m_texts.back().endParagraph();
        } else if (word == "cell" || word == "nestcell") {
            m_texts.back().endCell();
        } else if (word == "row" || word == "nestrow") {
            m_texts.back().endRow();
        } else {
            return false;
        }
        return true;
    }

    void set(QByteArrayView word, int number, Group& group)
    {
        static constexpr std::array<QByteArrayView, 5> timeWords{"yr", "mo", "dy", "hr", "min"};
        if (word == "f") {
            group.font = number;
        } else if (word == "plain") {
            group.marks = {};
            group.font = -1;
        } else if (word == "v") {
            group.marks.hidden = number;
        } else if (word == "deleted" || word == "mvf") {
            group.marks.deleted = number;
        } else if (word == "revised" || word == "mvt") {
            group.marks.inserted = number;
        } else if (word == "revauth" || word == "revauthdel" || word == "mvauth") {
            group.marks.author = m_authors.value(number).trimmed();
        } else if (word == "uc") {
            group.fallback = std::max(number, 0);
        } else if (word == "upr") {
            group.hasUnicodeTwin = true;
        } else if (word == "htmlrtf") {
            group.onlyForRtf = number;
        } else if (word == "fcharset" || word == "cpg") {
            m_fontPages[group.font] = word == "cpg" ? number : codePageOfCharset(number);
        } else if (word == "deff") {
            m_defaultFont = number;
        } else if (word == "ansicpg" || word == "mac" || word == "pc" || word == "pca") {
            m_codePage = word == "mac" ? 10000 : word == "pc" ? 437 : word == "pca" ? 850 : number;
        } else if (word == "fromhtml" || word == "fromtext") {
            (word == "fromhtml" ? m_isHtml : m_isPlain) = true;
        } else if (const auto part = std::ranges::find(timeWords, word); part != timeWords.end()) {
            m_time[size_t(part - timeWords.begin())] = number;
        }
    }

    /// Bytes are decoded together, since a character may take several.
    void flush()
    {
        if (m_bytes.isEmpty())
            return;
        const Group& group = m_groups.back();
        const int page = group.use == Use::Tag ? 0 : m_fontPages.value(group.font < 0 ? m_defaultFont : group.font);
        // Many programs call every font "ANSI" and mean the document's code page.
        write(decodeCodePage(std::exchange(m_bytes, {}), page == 0 || page == 1252 ? m_codePage : page));
    }

    void write(QStringView text)
    {
        const Group& group = m_groups.back();
        if (group.use == Use::Tag || (m_isHtml && group.use == Use::Text)) {
            if (group.use == Use::Tag || !group.onlyForRtf)
                m_html += text;
        } else if (group.use == Use::Text || group.use >= Use::Margin) {
            m_texts.back().add(text, group.use >= Use::Comment ? RunMarks() : group.marks);
        }
    }

    Extract& m_extract;
    std::vector<Group> m_groups{1};
    std::vector<Prose> m_texts{1};
    Prose m_footnotes, m_margins;
    QString m_html;
    QByteArray m_bytes, m_hex;
    QHash<int, int> m_fontPages;
    QHash<QByteArray, QString> m_values;
    QHash<QByteArray, QDateTime> m_dates;
    QStringList m_authors;
    std::array<int, 5> m_time{};
    int m_codePage = 1252;
    int m_defaultFont = 0;
    int m_toSkip = 0;
    bool m_atGroupStart = false;
    bool m_isOptional = false;
    bool m_isHtml = false;
    bool m_isPlain = false;
};

} // namespace

bool isRtf(QByteArrayView bytes)
{
    const QByteArrayView start = bytes.sliced(bytes.startsWith("\xEF\xBB\xBF") ? 3 : 0).trimmed();
    return start.startsWith("{\\rt") || start.startsWith("{\\urtf");
}

void readRtf(const QByteArray& bytes, Extract& extract)
{
    extract.type = "rtf";
    RtfParser(extract).parse(QByteArrayView(bytes).sliced(std::max<qsizetype>(0, bytes.indexOf('{'))));
}

QString textOfRtf(const QByteArray& bytes)
{
    Extract extract;
    readRtf(bytes, extract);
    extract.prose.finish();
    return extract.prose.text();
}

QString htmlOfRtf(const QByteArray& bytes)
{
    Extract extract;
    return RtfParser(extract).parse(bytes);
}

} // namespace winnow
