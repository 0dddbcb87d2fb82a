#include "ui/widgets/text_size.h"

#include "ui/widgets/theme.h"

#include <QApplication>
#include <QHeaderView>
#include <QPointer>
#include <QSettings>
#include <QSplitter>
#include <QTableView>

namespace winnow::ui {
namespace {

/// Read once, since laying out a page asks for it many times.
int& documentPercent()
{
    static int percent = std::clamp(QSettings().value("documentText", 100).toInt(), 70, 250);
    return percent;
}

} // namespace

double documentTextScale()
{
    return documentPercent() / 100.0;
}

void stepDocumentText(int steps)
{
    documentPercent() = steps == 0 ? 100 : std::clamp(documentPercent() + 10 * steps, 70, 250);
    QSettings().setValue("documentText", documentPercent());
}

double windowTextScale()
{
    return std::clamp(QSettings().value("windowText", 1).toDouble(), 1.0, 1.5);
}

void setWindowTextScale(double scale)
{
    const double growth = scale / windowTextScale();
    QSettings().setValue("windowText", scale);
    QList<std::pair<QPointer<QWidget>, QFont>> fonts;
    for (QWidget* widget : QApplication::allWidgets()) {
        fonts.append({widget, widget->font()}); // Under a style sheet, Qt does not say which fonts are a widget's own.
        if (qobject_cast<QSplitter*>(widget->parent()))
            widget->setMinimumWidth(qRound(widget->minimumWidth() * growth));
        if (const auto* table = qobject_cast<QTableView*>(widget))
            table->verticalHeader()->setDefaultSectionSize(
                qRound(table->verticalHeader()->defaultSectionSize() * growth));
    }
    applyTheme(theme().isDark);
    for (auto& [widget, font] : fonts) {
        font.setPointSizeF(font.pointSizeF() * growth);
        if (widget)
            widget->setFont(font);
    }
}

} // namespace winnow::ui
