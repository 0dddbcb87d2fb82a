#pragma once

#include <QTableWidget>

class QComboBox;

namespace winnow::ui {

/// A file's columns with their first values, each with a choice of what to import it as.
class ColumnMapping : public QTableWidget {
    Q_OBJECT

public:
    /// `unmapped` names the choice of no target.
    explicit ColumnMapping(QString unmapped = "Leave out");

    /// `mapping` gives each column of `header` one of `targets`, or an empty text for none.
    void display(const QStringList& header, const QList<QStringList>& firstRows, const QStringList& targets,
                 const QStringList& mapping);
    /// In the same form. A target that the user gives to one column is taken from any other.
    QStringList mapping() const;

Q_SIGNALS:
    /// The user has changed the mapping.
    void changed();

private:
    void takeFromOthers(const QComboBox* chosen);

    QString m_unmapped;
    QList<QComboBox*> m_choices;
};

} // namespace winnow::ui
