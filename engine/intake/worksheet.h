#pragma once

#include <QList>
#include <QString>

namespace winnow {

/// Rows and columns count from 1.
struct WorksheetCell {
    int row = 0;
    int column = 0;
    QString text;
};

/// One sheet of a spreadsheet, as a grid shows it.
struct Worksheet {
    QString name;
    bool isHidden = false;
    QList<WorksheetCell> cells; ///< Those that hold anything, row by row.
    QList<WorksheetCell> comments;
    QList<int> hiddenRows; ///< In order, like the columns.
    QList<int> hiddenColumns;
};

/// "A", "Z", "AA".
inline QString columnLetters(int column)
{
    QString letters;
    for (; column > 0; column = (column - 1) / 26)
        letters.prepend(QChar(u'A' + (column - 1) % 26));
    return letters;
}

} // namespace winnow
