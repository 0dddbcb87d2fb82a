#include "ui/widgets/theme.h"

#include "engine/store/term_lists.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/text_size.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QWidget>

namespace winnow::ui {
namespace {

const Theme light{false,    0xF3F4F6, 0xFFFFFF, 0xDADDE3, 0x1D2430, 0x5F6978, 0x2A5FA8,
                  0xFFFFFF, 0xE3ECF9, 0xFDE68A, 0x8B3FB0, 0x1F7A4D, 0xB3261E};
const Theme dark{true,     0x1A1D23, 0x23272F, 0x3A404B, 0xE3E6EB, 0x9CA5B3, 0x83B1F2,
                 0x10151C, 0x2C3A50, 0x6B5A14, 0xCF9BEE, 0x6FCF9B, 0xF5938B};
const Theme* current = &light;

// A widget takes one of these looks by its "role" property.
constexpr auto styleSheet = R"(
QLabel[role=muted], QLabel[role=heading] { color: @muted; }
QLabel[role=error] { color: @danger; }
QLabel[role=good] { color: @good; }
QFrame[role=card] { background: @paper; border: 1px solid @line; border-radius: 8px; }
QFrame[role=note] { background: @selection; border-radius: 6px; }
QFrame[role=alarm] { background: @alarm; border: 1px solid @danger; border-radius: 6px; }
QAbstractScrollArea { border: none; }
QListView[role=popup], QComboBox QListView { border: 1px solid @faint; }
QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; }
QPushButton, QToolButton { background: @paper; border: 1px solid @edge; border-radius: 6px; padding: 6px 12px; }
QPushButton:hover, QToolButton:hover { background: @selection; }
QPushButton:focus, QToolButton:focus { border-color: @accent; }
QPushButton:disabled, QToolButton:disabled { color: @faint; border-color: @line; }
QPushButton:checked, QPushButton[role=primary]:enabled { background: @accent; color: @onAccent; border-color: @accent; }
QPushButton[role=primary]:enabled:focus { border-color: @text; }
QPushButton[role=choice] { text-align: left; padding: 5px 0 5px 5px; }
QPushButton[role=link] { background: none; border-color: transparent; color: @accent; padding: 2px 4px; text-align: left; }
QPushButton[role=link]:focus, QPushButton[role=link]:hover { border-color: @accent; }
QLineEdit, QPlainTextEdit { background: @paper; border: 1px solid @edge; border-radius: 6px; padding: 5px 7px; }
QLineEdit:disabled, QPlainTextEdit:disabled { color: @faint; border-color: @line; }
QLineEdit[role=compact], QPlainTextEdit[role=compact] { padding: 4px 5px; }
QPushButton[role=link]:disabled { color: @faint; border-color: transparent; }
QLineEdit:focus, QPlainTextEdit:focus { border-color: @accent; }
QComboBox { padding: 6px 8px; combobox-popup: 0; }
QTabBar::tab { padding: 7px 14px; border: none; border-bottom: 2px solid transparent; color: @muted; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabBar::tab:disabled { color: @faint; }
QTabBar::tab:hover, QTabBar::tab:focus { color: @accent; }
QTabWidget::pane { border: none; margin-top: 6px; }
QTabWidget::tab-bar { left: 10px; }
QHeaderView { background: transparent; }
QHeaderView::section { background: @paper; color: @muted; border: none; border-bottom: 1px solid @line; padding: 5px 6px; }
QTableView, QListView, QTreeView { selection-background-color: @selection; selection-color: @text; outline: none; }
QListView[role=pages]::item { border: 1px solid transparent; border-radius: 5px; }
QListView[role=pages]::item:hover { background: @window; }
QListView[role=pages]::item:selected { background: @selection; color: @text; }
QListView[role=pages]::item:focus { border-color: @accent; }
QTreeView::item { padding: 4px 0; border: 1px solid transparent; }
QTreeView::item:selected { background: @selection; color: @text; }
QTreeView::item:focus { border-color: @accent; }
QTableView::item:focus { background: @selection; border: 1px solid @accent; border-radius: 3px; }
QPushButton::menu-indicator { subcontrol-position: right center; right: 6px; }
QPushButton[role=menu] { padding-right: 24px; }
QSpinBox { padding: 5px 4px; }
QProgressBar { background: @line; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle:hover { background: @muted; }
QScrollBar::handle { background: @edge; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 32px; }
QScrollBar::handle:horizontal { min-width: 32px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QSplitter::handle { background: none; }
QMenuBar { border: none; }
QToolTip { background: @paper; color: @text; border: 1px solid @faint; padding: 4px; }
)";

QPalette paletteOf(const Theme& colours)
{
    QPalette palette(colours.paper, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, blend(colours.muted, colours.paper, 0.4));
    }
    palette.setColor(QPalette::Base, colours.paper);
    palette.setColor(QPalette::ToolTipBase, colours.paper);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

} // namespace

const Theme& theme()
{
    return *current;
}

void wearTheme(QWidget* window)
{
    const Theme& colours = *current;
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@paper", colours.paper},
        {"@line", colours.line},
        {"@text", colours.text},
        {"@muted", colours.muted},
        {"@accent", colours.accent},
        {"@onAccent", colours.onAccent},
        {"@selection", colours.selection},
        {"@good", colours.good},
        {"@danger", colours.danger},
        {"@window", colours.window},
        {"@edge", edgeColour()},
        {"@faint", faintColour()},
        {"@alarm", blend(colours.paper, colours.danger, 0.1)}};
    QString sheet = styleSheet;
    for (const auto& [name, colour] : names)
        sheet.replace(name, colour.name());
    window->setStyleSheet(sheet);
}

void applyTheme(bool isDark)
{
    current = isDark ? &dark : &light;
    QWidgetList styled = QApplication::topLevelWidgets();
    styled.removeIf([](const QWidget* window) { return window->styleSheet().isEmpty(); });
    for (QWidget* window : std::as_const(styled))
        window->setStyleSheet({});
    QApplication::setStyle(new FlatStyle);
    // Shaping is most of the cost of showing a document, and its ligatures would turn a witness's "->" into an arrow.
    // Scripts that cannot do without it still get it.
    static const QFont standard = QFontDatabase::hasFamily("Inter") ? QFont("Inter", 10) : QApplication::font();
    QFont font = standard;
    font.setPointSizeF(font.pointSizeF() * windowTextScale());
    font.setStyleStrategy(QFont::PreferNoShaping);
    QApplication::setFont(font);
    QApplication::setPalette(paletteOf(*current));
    std::ranges::for_each(styled, wearTheme);
}

QColor blend(const QColor& from, const QColor& to, double share)
{
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor termTint(int colour)
{
    // Yellow is kept for search hits, and purple for privilege.
    constexpr std::array<QRgb, termColours> hues{0x2E9E4F, 0x2F80ED, 0xF07F1A, 0x12A5B0, 0xE5484D, 0x8FB800, 0x9A6B3F};
    return colour < 1 ? theme().paper
                      : blend(theme().paper, hues[size_t(colour - 1) % hues.size()], theme().isDark ? 0.45 : 0.3);
}

QFont scaledFont(double scale, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(weight);
    return font;
}

} // namespace winnow::ui
