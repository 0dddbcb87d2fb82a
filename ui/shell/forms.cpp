#include "ui/shell/forms.h"

#include "engine/text/error.h"
#include "engine/text/file.h"
#include "engine/workbench/matter.h"
#include "ui/widgets/parts.h"

#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QStandardPaths>

namespace winnow::ui {

void askForNewMatter(QWidget* parent, const TextCallback& created)
{
    QLineEdit* name = lineEdit("Name", "Smith v. Jones");
    QLineEdit* place = lineEdit("Keep it in");
    place->setText(QDir::toNativeSeparators(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)));
    QLineEdit* prefix = lineEdit("Ids start with");
    prefix->setText(MatterSettings().idPrefix);
    auto* zone = new QComboBox;
    for (const QByteArray& id : QTimeZone::availableTimeZoneIds())
        if (id.contains('/') || id == "UTC")
            zone->addItem(id);
    zone->setCurrentText("UTC");
    const auto browse = [place] {
        chooseFolder(place->window(), "Keep the matter in", [place](const QString& path) { place->setText(path); });
    };

    auto* form = new QFormLayout;
    form->setVerticalSpacing(10);
    form->addRow("Name", name);
    form->addRow("Keep it in", row({{place, 1}, button("Choose…", browse)}));
    form->addRow("Ids start with", prefix);
    form->addRow("Time zone", zone);
    form->addRow(label("The matter gets a folder of its own there. Dates are shown and searched in its time zone, "
                       "which cannot be changed later.",
                       "muted"));
    openForm(parent, "New matter", form, "Create", [=] {
        const QString title = name->text().simplified();
        if (title.isEmpty() || typedPath(place->text()).isEmpty())
            throw InputError("A matter needs a name, and a place to keep it.");
        const QString path = QDir(typedPath(place->text())).absoluteFilePath(safeFileName(title));
        createMatter(path, {title, prefix->text().trimmed(), QTimeZone(zone->currentText().toUtf8())});
        created(path);
    });
    name->setFocus();
}

} // namespace winnow::ui
