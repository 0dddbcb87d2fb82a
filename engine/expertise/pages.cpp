#include "engine/expertise/pages.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

namespace winnow {
namespace {

constexpr qsizetype longestItem = 60;

const QStringList positions{"partner",          "managing partner", "senior partner", "associate",
                            "senior associate", "counsel",          "of counsel",     "senior counsel",
                            "shareholder",      "member",           "principal",      "special counsel"};
/// Headings that end a list, and whose text belongs to the bio or narrative.
const QStringList otherHeadings{"overview",    "biography",    "about",       "profile",
                                "experience",  "education",    "admissions",  "baradmissions",
                                "recognition", "publications", "contact",     "representativematters",
                                "summary",     "description",  "memberships", "news"};

/// The target that a label on a page stands for, if any. Only short values are taken from labels.
QString labelledTarget(FirmTableKind kind, const QString& label)
{
    static const QStringList others{"id", "bio", "narrative", "description", "departed", "active", "confidential"};
    const QString target = label.size() <= longestItem ? targetOfHeading(kind, label) : QString();
    return others.contains(target) || label.compare("attorney", Qt::CaseInsensitive) == 0 ? QString() : target;
}

QStringList linesOf(const SavedPage& page)
{
    static const QRegularExpression bullet(R"(^[•·*\-–] )");
    QStringList lines;
    for (const QString& line : page.text.split('\n'))
        if (const QString shown = line.simplified().remove(bullet); !shown.isEmpty())
            lines << shown;
    return lines;
}

/// Drops the lines with which nearly every page starts and ends. A shared line between lines of a page's own is
/// content, such as the name of the one office.
QList<QStringList> withoutFurniture(FirmTableKind kind, const QList<SavedPage>& pages)
{
    QList<QStringList> all;
    QHash<QString, qsizetype> uses;
    for (const SavedPage& page : pages)
        for (const QStringList& lines = all.emplace_back(linesOf(page));
             const QString& line : QSet(lines.begin(), lines.end()))
            ++uses[line];
    const auto isShared = [&](const QString& line) { return uses[line] >= std::max<qsizetype>(3, pages.size() / 2); };
    for (QStringList& lines : all) {
        lines.erase(lines.begin(), std::ranges::find_if_not(lines, isShared));
        const auto isOwn = [&](const QString& line) { return !isShared(line); };
        auto footer = std::find_if(lines.rbegin(), lines.rend(), isOwn).base();
        for (auto line = footer; line != lines.end(); ++line)
            if (line->contains(':') && !labelledTarget(kind, line->section(':', 0, 0)).isEmpty())
                footer = line + 1;
        lines.erase(footer, lines.end());
    }
    return all;
}

bool looksLikeName(const QString& text)
{
    static const QRegularExpression name(
        R"(^\p{Lu}[\pL.'’\-]*(,? (\p{Lu}[\pL.'’\-]*|\p{Ll}{2,3})){0,4},? \p{Lu}[\pL.'’\-]+$)");
    return text.contains(name) && !positions.contains(text.toLower());
}

/// The name or title of a page: from its first lines, its stated title or its file's name.
QString headingOf(FirmTableKind kind, const SavedPage& page, const QStringList& lines)
{
    constexpr qsizetype longestTitle = 160;
    static const QRegularExpression siteName(R"( [|–—\-·:] .*)");
    static const QRegularExpression wordBreaks("[_-]+");
    const QString stated = QString(page.title).remove(siteName).simplified();
    const QString first = lines.value(0).remove(siteName);
    const QString filed =
        QFileInfo(page.file).completeBaseName().remove(siteName).replace(wordBreaks, " ").simplified();
    if (kind != FirmTableKind::Attorneys)
        return !first.isEmpty() && first.size() <= longestTitle && !first.endsWith('.') ? first
               : stated.isEmpty()                                                       ? filed
                                                                                        : stated;
    // A name that the page gives twice is surer than whatever stands first.
    for (const QString& named : {filed, stated})
        for (const QString& line : lines)
            if (line.size() <= longestItem && looksLikeName(line) && columnKey(line) == columnKey(named))
                return line;
    for (const QString& candidate : {first, stated})
        if (looksLikeName(candidate))
            return candidate;
    return filed;
}

/// Whether it says so in a line of its own, which most pages may share.
bool isStampedConfidential(const SavedPage& page)
{
    static const QRegularExpression stamp(
        R"(\A((strictly|highly|(privileged|private) (and|&)) )?confidential(: ?yes)?\z)");
    return std::ranges::any_of(linesOf(page), [](const QString& line) { return line.toLower().contains(stamp); });
}

/// A page's cells, by target.
QHash<QString, QString> cellsOf(FirmTableKind kind, const QStringList& lines, const QString& heading)
{
    static const QRegularExpression address(R"(^[\w.'+\-]+@[\w\-]+(\.[\w\-]+)+$)");
    const bool isAttorney = kind == FirmTableKind::Attorneys;
    QHash<QString, QStringList> items;
    QStringList prose;
    QString list; // The target whose heading the latest lines stand under.
    for (const QString& line : lines) {
        const QString target = labelledTarget(kind, line.section(':', 0, 0));
        const QString value = line.section(':', 1).trimmed();
        if (!target.isEmpty()) {
            list = value.isEmpty() ? target : QString();
            items[target] += itemsOf(value);
        } else if (isAttorney && line.contains(address)) {
            items["email"] << line;
        } else if (isAttorney && positions.contains(line.toLower())) {
            items["position"] << line;
        } else if (otherHeadings.contains(columnKey(line))) {
            list.clear();
        } else if (!list.isEmpty() && line.size() <= longestItem && !line.endsWith('.')) {
            items[list] << line;
        } else if (line.section(" | ", 0, 0) != heading) {
            list.clear();
            prose << line;
        }
    }
    QHash<QString, QString> cells{{isAttorney                       ? "bio"
                                   : kind == FirmTableKind::Matters ? "narrative"
                                                                    : "description",
                                   prose.join("\n\n")}};
    for (const auto& [target, values] : items.asKeyValueRange())
        if (!values.isEmpty())
            cells[target] = target == "email" || target == "position" ? values.first() : values.join("; ");
    return cells;
}

} // namespace

FirmTable tableOfPages(FirmTableKind kind, const QString& folder, const QList<SavedPage>& pages)
{
    const QString headingTarget = kind == FirmTableKind::Matters ? "title" : "name";
    FirmTable file{kind, folder, {{kind == FirmTableKind::Matters ? "id" : "name"}}};
    file.blanksClear = false;
    QHash<QString, QString> fileOfKey;
    const QList<QStringList> texts = withoutFurniture(kind, pages);
    for (qsizetype page = 0; page < pages.size(); ++page) {
        const QString heading = headingOf(kind, pages[page], texts[page]);
        QHash<QString, QString> cells = cellsOf(kind, texts[page], heading);
        cells[headingTarget] = cells.value(headingTarget, heading);
        if (kind == FirmTableKind::Matters) {
            cells["id"] = pages[page].file;
            if (isStampedConfidential(pages[page]))
                cells["confidential"] = "yes";
        }
        const QString key = cells.value(file.table.header[0]);
        if (const QString earlier = fileOfKey.value(foldedName(key)); !earlier.isEmpty()) {
            file.notices
                << QString("%1 was left out: it is about \"%2\", as %3 is.").arg(pages[page].file, key, earlier);
            continue;
        }
        fileOfKey[foldedName(key)] = pages[page].file;
        TableRow& row = file.table.rows.emplace_back(TableRow{int(page) + 1});
        for (const QString& target : targetsOf(kind))
            if (cells.contains(target) && !file.table.header.contains(target))
                file.table.header << target;
        for (const QString& target : file.table.header)
            row.cells << cells.value(target);
    }
    for (TableRow& row : file.table.rows)
        row.cells.resize(file.table.header.size());
    file.mapping = file.table.header;
    if (kind == FirmTableKind::Attorneys)
        file.mapping[0] = "name and id";
    return file;
}

} // namespace winnow
