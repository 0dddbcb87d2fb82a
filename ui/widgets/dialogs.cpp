#include "ui/widgets/dialogs.h"

#include "engine/text/file.h"
#include "ui/widgets/notice.h"

#include <QFileDialog>

namespace winnow::ui {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter, const TextCallback& chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen, Qt::QueuedConnection);
    return dialog;
}

} // namespace

void chooseFolder(QWidget* parent, const QString& title, const TextCallback& chosen)
{
    QFileDialog* dialog = fileDialog(parent, title, {}, chosen);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void chooseFile(QWidget* parent, const QString& title, const QString& filter, const TextCallback& chosen)
{
    QFileDialog* dialog = fileDialog(parent, title, filter, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void chooseNewFile(QWidget* parent, const QString& name, const QString& filter, const TextCallback& chosen)
{
    QFileDialog* dialog = fileDialog(parent, "Save as", filter, chosen);
    const auto takeSuffix = [dialog](const QString& of) {
        dialog->setDefaultSuffix(of.section("*.", 1).chopped(of.contains("*.") ? 1 : 0));
    };
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, takeSuffix);
    takeSuffix(dialog->selectedNameFilter());
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(safeFileName(name));
    dialog->open();
}

QDialog* openForm(QWidget* parent, const QString& title, QLayout* content, const QString& verb,
                  const std::function<void()>& accept)
{
    auto* dialog = new QDialog(parent);
    auto* notice = new Notice;
    QBoxLayout* buttons = row({Stretch(), button(accept ? "Cancel" : "Close", [dialog] { dialog->reject(); })});
    dialog->setLayout(padded(column({{content, 1}, notice, buttons}, 14), 20, 18));
    if (accept) {
        const auto tryToAccept = [=] {
            if (notice->attempt(accept))
                dialog->accept();
        };
        QPushButton* main = button(verb, tryToAccept, "primary");
        buttons->addWidget(main);
        main->setDefault(true);
    }
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(std::max(480, content->minimumSize().width() + 40));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

void askText(QWidget* parent, const QString& title, const QString& question, const QString& text,
             const TextCallback& answered)
{
    QLineEdit* answer = lineEdit(title);
    answer->setText(text);
    answer->selectAll();
    openForm(parent, title, column({label(question), answer}), "Save", [=] {
        if (answer->text().trimmed().isEmpty())
            throw InputError("This cannot be blank.");
        answered(answer->text().simplified());
    });
    answer->setFocus();
}

} // namespace winnow::ui
