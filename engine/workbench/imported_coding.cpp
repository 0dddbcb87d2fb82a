#include "engine/workbench/imported_coding.h"

#include "engine/intake/load_import.h"
#include "engine/store/fields.h"
#include "engine/store/schema.h"
#include "engine/store/server.h"
#include "engine/text/wording.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace winnow {
namespace {

/// Returns the labels of the choices that were new.
QStringList addChoices(Work& work, const CodingField& wanted)
{
    QList<CodingField> fields = work.fields();
    CodingField& field = *std::ranges::find(fields, wanted.name, &CodingField::name);
    QStringList added;
    for (const Choice& choice : wanted.choices)
        if (!field.choice(choice.name)) {
            field.choices << choice;
            added << choice.label;
        }
    if (!added.isEmpty()) {
        storeFields(work.database(), fields);
        work.follow();
    }
    return added;
}

QString recordField(Work& work, const Collection& collection, const LoadFile& file, const CodingField& field)
{
    constexpr qsizetype batch = 2000; // A reviewer's save waits while one is written.
    const QString name = QFileInfo(file.path).fileName();
    const QStringList added = addChoices(work, field);
    QList<Decision> decisions;
    int recorded = 0;
    int overruled = 0;
    const auto save = [&] {
        if (!decisions.isEmpty())
            work.record(std::exchange(decisions, {}), teamLogin(work.database(), "Imported from " + name));
    };
    for (const LoadFileRow& row : file.rows) {
        const auto coded = std::ranges::find(row.coding, field.name, &Property::name);
        const auto document = coded == row.coding.end() ? std::nullopt : documentOfRow(collection, file, row);
        if (!document)
            continue;
        if (const Decision* standing = work.coding().latest(*document, field.name)) {
            overruled += standing->choice == coded->value ? 0 : 1;
            continue;
        }
        decisions.push_back({*document, field.name, coded->value, Origin::Imported});
        if (++recorded % batch == 0)
            save();
    }
    save();

    QString text = QString("%1: coded %2 for %3.").arg(name, counted(recorded, "document"), field.label);
    if (!added.isEmpty())
        text += QString(" Its new choices are: %1.").arg(added.join("; "));
    if (overruled > 0)
        text += QString(" Left %1 that the matter had already coded otherwise.").arg(counted(overruled, "document"));
    return text;
}

} // namespace

QList<CodingField> fieldsForImport(const MatterFolder& folder)
{
    if (folder.holdsMatter())
        return storedFields(Database(folder.work(), workSchema()));
    const QTemporaryDir scratch;
    return storedFields(Database(scratch.filePath("work.db"), workSchema(), Database::Missing::Create));
}

QStringList recordImportedCoding(const MatterFolder& folder, const Collection& collection,
                                 const std::vector<LoadFile>& files)
{
    if (std::ranges::all_of(files, [](const LoadFile& file) { return file.fields.isEmpty(); }))
        return {};
    Work work(folder.work());
    QStringList notices;
    for (const LoadFile& file : files)
        for (const CodingField& field : file.fields)
            notices << recordField(work, collection, file, field);
    return notices;
}

} // namespace winnow
