#include "engine/intake/load_images.h"

#include "engine/intake/digest.h"
#include "engine/intake/load_families.h"
#include "engine/intake/opticon.h"
#include "engine/text/decode.h"
#include "engine/text/file.h"
#include "engine/text/wording.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace winnow {
namespace {

struct RowPlace {
    size_t file = 0;
    size_t row = 0;
};

/// By id and by Bates number, in any letter case.
QHash<QString, RowPlace> placesOfRows(const std::vector<LoadFile>& files)
{
    QHash<QString, RowPlace> places;
    for (const bool byId : {false, true})
        for (size_t file = 0; file < files.size(); ++file)
            for (size_t row = 0; row < files[file].rows.size(); ++row) {
                const Item& item = files[file].rows[row].item;
                const auto bates = std::ranges::find(item.properties, files[file].batesColumn, &Property::name);
                if (byId || bates != item.properties.end())
                    places.insert((byId ? item.id : bates->value).toCaseFolded(), {file, row});
            }
    places.remove({});
    return places;
}

QStringList opticonsBeside(const std::vector<LoadFile>& files)
{
    QStringList paths;
    for (const LoadFile& file : files)
        for (const QFileInfo& entry :
             QDir(file.folders.last()).entryInfoList({"*.opt"}, QDir::Files | QDir::NoSymLinks))
            paths << entry.canonicalFilePath();
    return paths;
}

/// Whether any page is a row's. Another volume's OPT, even a damaged one, is no concern of this import.
bool namesRows(const QString& text, const QHash<QString, RowPlace>& places)
{
    static const QRegularExpression firstCell(R"(^"?([^,;\t|"\n]+))", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : firstCell.globalMatch(text))
        if (places.contains(match.captured(1).trimmed().toCaseFolded()))
            return true;
    return false;
}

void givePages(LoadFileRow& row, const OpticonDocument& document)
{
    row.imagePaths = document.images;
    if (document.pagesLacking > 0)
        row.item.problems.push_back({"missing", QString("The OPT file says that it has %1 more than it lists.")
                                                    .arg(counted(document.pagesLacking, "page"))});
}

} // namespace

void addPageImages(std::vector<LoadFile>& files, const QStringList& opticons, const QString& folder)
{
    QStringList named;
    for (const QString& path : opticons)
        named << QFileInfo(path).canonicalFilePath();
    QStringList all = named + opticonsBeside(files);
    all.removeDuplicates();
    const QHash<QString, RowPlace> places = all.isEmpty() ? QHash<QString, RowPlace>() : placesOfRows(files);

    QSet<const LoadFileRow*> served;
    std::vector<LoadFile> extras;
    for (const QString& path : std::as_const(all)) {
        const QFileInfo info(path);
        const QString text = decodeText(readFile(path));
        if (!named.contains(path) && !namesRows(text, places))
            continue;
        LoadFile rest{.path = path, .folders = {folder, info.absolutePath()}, .imagesOnly = true};
        QHash<size_t, int> given;
        for (const OpticonDocument& document : readOpticon(path, text)) {
            const auto place = places.constFind(document.id.toCaseFolded());
            if (place == places.cend()) {
                const QByteArray digest = digestOfAll({document.id.toUtf8(), document.images.join('\n').toUtf8()});
                rest.rows.push_back({document.row, {.id = document.id, .metadata = {"image"}}, {}, {}, digest});
                givePages(rest.rows.back(), document);
                continue;
            }
            LoadFileRow& row = files[place->file].rows[place->row];
            if (served.contains(&row))
                throw InputError(QString("%1: the pages of “%2” in row %3 are listed twice, here or in another OPT "
                                         "file. Leave only one OPT for each document in the folder.")
                                     .arg(info.fileName(), document.id, QString::number(document.row)));
            served << &row;
            givePages(row, document);
            ++given[place->file];
        }
        for (auto file = given.cbegin(); file != given.cend(); ++file) {
            files[file.key()].folders.insert(1, info.absolutePath());
            files[file.key()].notices
                << QString("%1 gives the page images of %2.").arg(info.fileName(), counted(*file, "document"));
        }
        if (!given.isEmpty() && !rest.rows.empty()) {
            const bool wanted = named.contains(path);
            files[given.cbegin().key()].notices
                << QString("%1 also has %2 with no row, such as “%3”. %4")
                       .arg(info.fileName(), counted(std::ssize(rest.rows), "document"), rest.rows[0].item.id,
                            wanted ? "Each is a document of its own." : "To add them, import both files together.");
        }
        if (const QStringList dats = info.dir().entryList({"*.dat"}, QDir::Files); files.empty() && !dats.isEmpty())
            rest.notices << QString("%1 lies beside %2. If it describes these documents, it should be imported "
                                    "first, and brings their images with it.")
                                .arg(dats.first(), info.fileName());
        rest.rows = parentsFirst(std::move(rest.rows), info.fileName());
        if (named.contains(path))
            extras.push_back(std::move(rest));
    }
    std::ranges::move(extras, std::back_inserter(files));
}

} // namespace winnow
