#pragma once

#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {

/// The coding form as the lead defines it: fields, their choices, rules and propagation. Each change is saved at once.
class FieldsPage : public QFrame {
    Q_OBJECT

public:
    explicit FieldsPage(Workbench& workbench);

private:
    /// A row: a field, or one of its choices.
    struct Place {
        QString field;
        QString choice;

        bool operator==(const Place&) const = default;
    };

    void list(Place kept);
    Place current() const { return m_places.value(m_table->currentIndex().row()); }
    /// Stores what `edit` makes of the fields, and selects the place that it returns. Throws if they are not sound.
    void change(const std::function<Place(QList<CodingField>&)>& edit);
    /// Changes the selected field or choice, given its list and its place there.
    void changeCurrent(const auto& edit);
    void editField(const QString& name);
    void editChoice(const Place& place);

    Workbench& m_workbench;
    QList<Place> m_places;
    TextTable* m_table = new TextTable("Fields", {"Field or choice", "Kind", "Key", "Search for it as", "Rule"}, 4);
    Notice* m_notice = new Notice;
};

} // namespace winnow::ui
