#include "engine/workbench/firm.h"

#include "engine/expertise/pages.h"
#include "engine/expertise/profile.h"
#include "engine/intake/reader.h"
#include "engine/report/report_file.h"
#include "engine/store/events.h"
#include "engine/text/error.h"
#include "engine/text/file.h"
#include "engine/workbench/matter.h"

#include <QDirIterator>

namespace winnow {
namespace {

const QString screenPrefix = "screened attorney ";
constexpr qint64 largestPage = 100'000'000;

/// The files under a folder, without the pictures and scripts that a browser saves beside a page.
QStringList pagesIn(const QDir& folder)
{
    QStringList files;
    for (QDirIterator all(folder.path(), QDir::Files, QDirIterator::Subdirectories); all.hasNext();) {
        const QFileInfo file = all.nextFileInfo();
        if (file.fileName() == "work.db" && MatterFolder{file.path()}.holdsMatter())
            throw InputError(QString("%1 holds a matter under review, whose text must not enter the firm's directory.")
                                 .arg(QDir::toNativeSeparators(file.path())));
        const QString name = folder.relativeFilePath(file.filePath());
        const QString page = folder.filePath(name.section("_files/", 0, 0));
        if (!name.contains("_files/") || !(QFile::exists(page + ".html") || QFile::exists(page + ".htm")))
            files << name;
    }
    files.sort();
    return files;
}

/// Throws InputError with the reason if the file is no page with text.
SavedPage readPage(Reader& reader, const QDir& folder, const QString& file, const std::stop_token& stop)
{
    if (QFileInfo(folder, file).size() > largestPage)
        throw InputError("It is larger than 100 MB.");
    const Item item =
        reader.read({.bytes = readFile(folder.filePath(file)), .name = QFileInfo(file).fileName()}, stop).first();
    if (item.text.trimmed().isEmpty())
        throw InputError(item.problems.isEmpty() ? "It has no text." : item.problems.first().detail);
    if (!item.metadata.to.isEmpty())
        throw InputError("It is an email.");
    return {file, item.metadata.subject, item.text};
}

Sheet teamSheet(const Advisor& advisor, const TeamProposal& proposal)
{
    const Firm& firm = advisor.firm;
    QStringList practices;
    for (const PracticeScore& likely : proposal.practices)
        practices << firm.practices[likely.practice].name;
    Sheet sheet{"Proposed team"};
    if (!practices.isEmpty())
        sheet.rows.push_back({"Practice areas: " + practices.join("; ")});
    sheet.headerRow = int(sheet.rows.size());
    sheet.rows.push_back({"Attorney", "Practice", "Office", "Background", "Related work"});
    for (const SuggestedAttorney& member : proposal.team) {
        if (!advisor.maySuggest(member.attorney))
            continue;
        const Attorney& attorney = firm.attorneys[member.attorney];
        QStringList work;
        for (const int matter : member.similarMatters)
            if (firm.matters[matter].isPublishable() && work.size() < 3)
                work << firm.matters[matter].shownTitle();
        const QStringList background =
            member.practice ? supportingSentences(advisor, member.attorney, *member.practice) : QStringList();
        sheet.rows.push_back({attorney.shownName() + (attorney.position.isEmpty() ? "" : ", " + attorney.position),
                              member.practice ? firm.practices[*member.practice].name : QString(),
                              attorney.offices.join("; "), background.join(' '), work.join("; ")});
    }
    return sheet;
}

Sheet experienceSheet(const Firm& firm, const TeamProposal& proposal)
{
    Sheet sheet{"Relevant experience", {{"Matter", "Client", "Description", "Practice"}}};
    for (const SimilarMatter& similar : proposal.publishable)
        if (const PastMatter& matter = firm.matters[similar.matter]; matter.isPublishable())
            sheet.rows.push_back({matter.title, matter.client, matter.narrative, matter.practices().join("; ")});
    return sheet;
}

/// For a page, on which long cells read badly: each attorney under a heading, then each matter as a paragraph.
std::vector<Sheet> asProse(const std::vector<Sheet>& sheets)
{
    const auto filled = [](std::span<const Cell> cells) {
        QStringList texts;
        for (const Cell& cell : cells)
            texts << std::get<QString>(cell);
        texts.removeAll(QString());
        return texts;
    };
    std::vector<Sheet> prose;
    const auto add = [&](const QString& heading, const QStringList& paragraphs) {
        Sheet& sheet = prose.emplace_back(Sheet{heading, {}, int(paragraphs.size())});
        for (const QString& paragraph : paragraphs)
            sheet.rows.push_back({paragraph});
        sheet.rows.emplace_back();
    };
    for (const std::span<const Cell> row : std::span(sheets.front().rows).subspan(sheets.front().headerRow + 1)) {
        const QStringList work = filled(row.last(1));
        add(std::get<QString>(row[0]), QStringList{filled(row.subspan(1, 2)).join("  ·  ")} +
                                           filled(row.subspan(3, 1)) +
                                           (work.isEmpty() ? work : QStringList{"Related work: " + work.first()}));
    }
    for (const Sheet& experience : std::span(sheets).subspan(1)) {
        QStringList matters;
        for (const std::span<const Cell> row : std::span(experience.rows).subspan(1))
            matters << filled(row.first(3)).join(" – ");
        add(experience.name, matters);
    }
    return prose;
}

} // namespace

FirmTable readFirmSource(FirmTableKind kind, const QString& path, const QStringList& moreHeadings,
                         const Monitor& monitor)
{
    if (!QFileInfo(path).isDir())
        return readFirmTable(kind, path, moreHeadings);
    const QDir folder(path);
    const QStringList files = pagesIn(folder);
    Reader reader;
    QList<SavedPage> pages;
    QStringList notices;
    for (qint64 done = 0; const QString& file : files) {
        monitor.report({"Reading pages", done++, files.size()});
        try {
            pages << readPage(reader, folder, file, monitor.stop);
        } catch (const InputError& error) {
            notices << file + " was left out. " + error.message();
        }
    }
    if (pages.isEmpty())
        refuseFile(path, "it holds no page or document with text");
    FirmTable table = tableOfPages(kind, path, pages);
    table.notices += notices;
    return table;
}

QSet<QString> screenedAttorneys(const Matter& matter)
{
    QSet<QString> ids;
    for (Statement row = matter.work().database().run("SELECT name FROM settings WHERE name LIKE ? AND value <> ''",
                                                      screenPrefix + '%');
         row.next();)
        ids << row.text(0).mid(screenPrefix.size());
    return ids;
}

void setScreened(Matter& matter, const QString& attorney, bool isScreened, const QString& author)
{
    matter.work().setSettings({{screenPrefix + attorney, isScreened ? "yes" : ""}});
    logEvent(matter.work().database(), author, isScreened ? "screen" : "unscreen", "Attorney " + attorney + ".");
}

void exportPitch(const Advisor& advisor, const TeamProposal& proposal, const QString& path)
{
    const bool isPdf = reportFormatOf(path) == ReportFormat::Pdf;
    std::vector sheets{teamSheet(advisor, proposal), experienceSheet(advisor.firm, proposal)};
    if (std::ssize(sheets.front().rows) == sheets.front().headerRow + 1)
        throw InputError("There is nobody to suggest for this description, so no pitch was saved.");
    if (sheets.back().rows.size() == 1)
        sheets.pop_back();
    writeReport(path, "Our team for this matter", isPdf ? asProse(sheets) : sheets, {.isProse = true});
}

} // namespace winnow
