#pragma once

#include "engine/store/coding.h"
#include "ui/widgets/parts.h"

namespace winnow::ui {

/// A button for each choice of each field, with a number key. A key never toggles, so habit cannot undo a call.
class CodingPanel : public QWidget {
    Q_OBJECT

public:
    /// The keys work anywhere in `page`.
    CodingPanel(const QList<CodingField>& fields, QWidget* page);

    /// Shows a document's saved coding. What has been chosen for the same document and not yet saved stays.
    void display(std::optional<DocumentNumber> document, const Coding& coding);
    /// What has been chosen and differs from the saved coding.
    QList<Decision> unsaved() const;
    void discard();

Q_SIGNALS:
    void chosen();

private:
    struct Option {
        QString field;
        Choice choice;
        QPushButton* button;
    };

    void choose(const QString& field, const QString& choice);
    void refresh();

    QList<Option> m_options;
    std::optional<DocumentNumber> m_document;
    QMap<QString, QString> m_saved; ///< By field.
    QMap<QString, QString> m_chosen;
};

} // namespace winnow::ui
