#pragma once

#include "engine/review/rules.h"
#include "ui/review/text_box.h"
#include "ui/widgets/parts.h"

namespace winnow::ui {

/// A button and a key for each choice, and a box for each text field. Where a field has one of several choices a key
/// never toggles, so habit cannot undo a call. A field's details are shown while they are required or filled in.
class CodingPanel : public QWidget {
    Q_OBJECT

public:
    /// The keys work anywhere in `page`.
    CodingPanel(const QList<CodingField>& fields, QWidget* page);

    /// What has been chosen stays, as far as it is still offered.
    void setFields(const QList<CodingField>& fields);
    /// Shows a document's saved coding, or with none cannot be used. What has been chosen stays until discard().
    void display(std::optional<CodingValues> saved);
    /// Gives a text field's earlier values, the most used first.
    void completeFrom(std::function<QStringList(const QString& field)> values) { m_earlierValues = std::move(values); }

    const CodingValues& saved() const { return m_saved; }
    /// What has been chosen or typed, whether or not it differs from the saved coding.
    CodingValues choices() const;
    /// As shown: chosen, or else saved.
    QString value(const QString& field) const { return overlaid(m_saved, choices()).value(field); }
    void choose(const CodingValues& values);
    void discard();

    /// Points at a field that a rule requires, and returns how to fill it in. A text field gets the focus.
    QString ask(const QString& field, const QString& suggestion);

Q_SIGNALS:
    void chosen();
    /// A choice, and not text, has been picked.
    void picked(const QString& field);
    /// The reviewer has left a text field.
    void finished(bool byEnter);

private:
    struct Option {
        Choice choice;
        QPushButton* button;
        QAction* key; ///< Null for a retired choice.
    };
    struct Section {
        CodingField field;
        QWidget* widget = nullptr;
        QLabel* heading = nullptr;
        QList<Option> options;
        TextBox* text = nullptr;
        QAction* key = nullptr; ///< Of a text field.
    };

    void addChoices(Section& section);
    void addText(Section& section);
    QAction* addKey(const QString& id, const QString& text, const QString& key, const std::function<void()>& run);
    void pick(const CodingField& field, const QString& choice);
    void clear();
    void refresh();

    QWidget* m_page;
    QList<CodingField> m_fields;
    QList<Section> m_sections;
    QList<QAction*> m_keys;
    QAction* m_clearKey;
    QPushButton* m_clear = nullptr;
    std::function<QStringList(const QString&)> m_earlierValues;
    bool m_isOpen = false;
    CodingValues m_saved;
    CodingValues m_chosen;
    QString m_asked;
};

} // namespace winnow::ui
