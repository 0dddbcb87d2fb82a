#pragma once

#include <QLocale>

namespace winnow {

/// "1,204", whatever the computer's language, since the words around it are English.
inline QString grouped(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

/// "1 document", "1,204 documents".
inline QString counted(qint64 number, const QString& noun)
{
    return grouped(number) + ' ' + noun + (number == 1 ? "" : "s");
}

} // namespace winnow
