#include "ui/review/privilege_confirmation.h"

#include "ui/widgets/parts.h"

#include <QDialog>

namespace winnow::ui {

void confirmPrivilegeRemoval(QWidget* parent, const QString& question, const std::function<void(bool)>& answered)
{
    auto* dialog = new QDialog(parent);
    QPushButton* keep = button("Keep privilege", [dialog] { dialog->reject(); }, "primary");
    QPushButton* remove = button("&Remove privilege", [dialog] { dialog->accept(); });
    dialog->setLayout(padded(column({label(question), row({Stretch(), remove, keep})}, 14), 20, 18));
    dialog->setWindowTitle("Remove a privilege call?");
    dialog->setMinimumWidth(480);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    keep->setDefault(true);
    keep->setFocus();
    QObject::connect(dialog, &QDialog::finished, parent,
                     [answered](int result) { answered(result == QDialog::Accepted); });
    dialog->open();
}

} // namespace winnow::ui
