#include "engine/formats/extract.h"

#include "engine/formats/steps.h"
#include "engine/text/decode.h"
#include "engine/text/package.h"

#include <QRegularExpression>
#include <algorithm>

namespace winnow {
namespace {

/// Cells that are far apart get only a few tabs between them, or a sparse sheet would be nearly all tabs.
void addCells(const Worksheet& sheet, Prose& prose)
{
    qsizetype hiddenFrom = -1;
    const auto endHidden = [&] {
        if (hiddenFrom >= 0)
            prose.label(std::exchange(hiddenFrom, -1), LabelledRange::Hidden, "Hidden rows");
    };
    int row = 0;
    int column = 1;
    for (const WorksheetCell& cell : sheet.cells) {
        if (cell.row != row) {
            prose.endLine();
            column = 1;
            row = cell.row;
            if (sheet.isHidden || !std::ranges::binary_search(sheet.hiddenRows, row))
                endHidden();
            else if (hiddenFrom < 0)
                hiddenFrom = prose.size();
        } else if (cell.column == column) {
            prose.add(u"\t");
        }
        prose.add(QStringView(u"\t\t\t\t").left(cell.column - column));
        column = cell.column;
        const qsizetype start = prose.size();
        prose.add(cell.text);
        if (!sheet.isHidden && hiddenFrom < 0 && std::ranges::binary_search(sheet.hiddenColumns, column))
            prose.label(start, LabelledRange::Hidden, "Hidden column");
    }
    endHidden();
}

} // namespace

void Extract::describe(const DocumentSummary& summary)
{
    const auto plain = [](const QString& value) { return Prose(value).text().simplified(); };
    // A date that was never set is stored as the start of some calendar.
    const auto real = [](const QDateTime& when) {
        return when.date().year() > 1980 && when.date().year() < 2200 ? when : QDateTime();
    };
    author = plain(summary.author);
    date = real(summary.saved).isValid() ? summary.saved : real(summary.created);
    properties = {{"Title", plain(summary.title)},          {"Topic", plain(summary.subject)},
                  {"Keywords", plain(summary.keywords)},    {"Description", plain(summary.description)},
                  {"Saved by", plain(summary.lastSavedBy)}, {"Created", real(summary.created).toString(Qt::ISODate)}};
    properties.removeIf([](const Property& property) { return property.value.isEmpty(); });
}

void Extract::note(const QString& reason, const QString& detail)
{
    constexpr int enough = 20;
    const bool sameReason = std::ranges::count(problems, reason, &Problem::reason) >= enough;
    if (!sameReason && std::ranges::find(problems, detail, &Problem::detail) == problems.end())
        problems.push_back({reason, detail});
}

void Extract::noteEncrypted(const QStringList& tried)
{
    note("encrypted", tried.isEmpty() ? "The file needs a password." : "None of the passwords opens the file.");
}

void Extract::attempt(const std::function<void()>& read)
{
    try {
        read();
    } catch (const TooLargeToRead& error) {
        note("over-limit", error.message());
    } catch (const InputError& error) {
        note("corrupt", error.message());
    } catch (const Error& error) {
        note("unreadable", error.message());
    }
}

void Extract::attemptAlone(const QString& part, const std::function<void()>& read)
{
    const QString outer = currentStep();
    if (const std::optional<Problem> failure = enterStep(outer + u'/' + part))
        note(failure->reason, part + " is not read. " + failure->detail);
    else
        attempt(read);
    enterStep(outer);
}

void Extract::addSheet(Worksheet sheet, Prose more)
{
    const auto place = [](const WorksheetCell& cell) { return std::pair(cell.row, cell.column); };
    sheet.cells.removeIf([](const WorksheetCell& cell) { return QStringView(cell.text).trimmed().isEmpty(); });
    if (!std::ranges::is_sorted(sheet.cells, {}, place))
        std::ranges::stable_sort(sheet.cells, {}, place);
    std::ranges::sort(sheet.hiddenRows);
    std::ranges::sort(sheet.hiddenColumns);

    Prose page(sheet.name);
    page.endParagraph();
    attempt([&] { addCells(sheet, page); });
    for (const WorksheetCell& comment : std::as_const(sheet.comments))
        page.addComment({}, Prose(comment.text),
                        "Comment on " + columnLetters(comment.column) + QString::number(comment.row));
    page.addBlock(std::move(more));
    prose.addBlock(std::move(page), sheet.isHidden ? LabelledRange::Hidden : LabelledRange::Sheet,
                   sheet.isHidden ? "Hidden sheet" : "Sheet");
    sheets << std::move(sheet);
}

void Extract::addSlide(qsizetype number, bool isHidden, Prose slide, Prose notes)
{
    slide.addBlock(std::move(notes), LabelledRange::Note, "Speaker notes");
    prose.addBlock(std::move(slide), isHidden ? LabelledRange::Hidden : LabelledRange::Page,
                   QString(isHidden ? "Hidden slide %1" : "Slide %1").arg(number));
}

void Extract::addField(const QString& instruction)
{
    static const QRegularExpression hyperlink(R"re(^\s*HYPERLINK\s+"([^"]+)")re");
    if (const QRegularExpressionMatch link = hyperlink.match(instruction); link.hasMatch())
        links << link.captured(1);
}

QString decodeCodePage(QByteArrayView bytes, int codePage)
{
    if (std::ranges::all_of(bytes, [](char c) { return uchar(c) < 0x80; }))
        return QString::fromLatin1(bytes);
    return decodeText(bytes, codePage == 65001 ? QByteArray("UTF-8") : "windows-" + QByteArray::number(codePage));
}

} // namespace winnow
