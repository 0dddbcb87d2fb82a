#include "ui/terms/list_forms.h"

#include "engine/text/file.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QPlainTextEdit>
#include <QRadioButton>

namespace winnow::ui {

void askForTerms(QWidget* parent, const QString& name,
                 const std::function<void(const QString&, const ListFile&)>& taken)
{
    QLineEdit* listName = lineEdit("List name", "The list's name");
    QLineEdit* path = lineEdit("List file", "A TXT, CSV, XLSX or DOCX file");
    auto* pasted = new QPlainTextEdit;
    pasted->setAccessibleName("Pasted terms");
    pasted->setPlaceholderText("Or paste the terms here, one to a line. Numbering and bullets are fine.");
    pasted->setTabChangesFocus(true);
    pasted->setMinimumSize(560, 240);
    const auto browse = [path] {
        chooseFile(path->window(), "Term list", "Term lists (*.txt *.csv *.tsv *.xlsx *.docx);;All files (*)",
                   [path](const QString& chosen) { path->setText(chosen); });
    };
    QLayout* form = column({listName, row({{path, 1}, button("File…", browse)}), {pasted, 1}});
    listName->setText(name);

    openForm(parent, name.isNull() ? "New term list" : "Next version of the list", form, "Count", [=] {
        const QString file = typedPath(path->text());
        if (file.isEmpty() == pasted->toPlainText().trimmed().isEmpty())
            throw InputError("Choose a file or paste the terms, but not both.");
        const QString given = listName->text().simplified();
        taken(given.isEmpty() ? QFileInfo(file).completeBaseName() : given,
              file.isEmpty() ? readPastedList(pasted->toPlainText()) : readListFile(file));
    });
    listName->setVisible(name.isNull());
    (name.isNull() ? listName : path)->setFocus();
}

void askForExport(QWidget* parent, const QString& name, const std::function<void(Audience, const QString&)>& chosen)
{
    auto* theirs = new QRadioButton("For the other side");
    auto* ours = new QRadioButton("For your own team");
    theirs->setChecked(true);
    const auto explained = [](const QString& text) { return padded(row({label(text, "muted")}), 22, 0); };
    QLayout* form =
        column({theirs, explained("Counts and how they were made. No coding, scores, samples or switched-off terms."),
                ours, explained("Also the coding so far and the samples' estimates. Attorney work product.")});
    openForm(parent, "Export the report", form, "Choose a file…", [=] {
        const auto audience = Audience(theirs->isChecked());
        chooseNewFile(parent, audience == Audience::OtherSide ? "Search term report" : name + " (work product)",
                      "Excel workbook (*.xlsx);;PDF (*.pdf);;CSV (*.csv)",
                      [=](const QString& path) { chosen(audience, path); });
    });
    theirs->setFocus();
}

} // namespace winnow::ui
