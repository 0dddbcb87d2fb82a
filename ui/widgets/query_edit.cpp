#include "ui/widgets/query_edit.h"

#include "engine/search/parser.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

namespace winnow::ui {
namespace {

constexpr int completionRole = Qt::UserRole;

QString shortened(const QString& text)
{
    constexpr qsizetype longest = 260;
    return text.size() > longest ? text.left(longest) + "…" : text;
}

} // namespace

class QueryEdit::Line : public QLineEdit {
public:
    void underline(qsizetype begin, qsizetype end)
    {
        m_begin = int(begin);
        m_end = int(end);
        update();
    }

    /// The word, or field and value, that ends at the cursor.
    QString typedWord() const
    {
        const QString before = text().left(cursorPosition()).right(100);
        return before.mid(std::max(before.lastIndexOf(' '), before.lastIndexOf('(')) + 1);
    }

protected:
    bool event(QEvent* event) override
    {
        // Enter belongs to the query here, and Esc to its completions, whatever they do on the rest of the page.
        const int key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Return && key != Qt::Key_Enter &&
            !(key == Qt::Key_Escape && QApplication::activePopupWidget()))
            return QLineEdit::event(event);
        event->accept();
        return true;
    }

    void paintEvent(QPaintEvent* event) override
    {
        QLineEdit::paintEvent(event);
        if (m_begin >= m_end)
            return;
        const auto advance = [this](int position) { return fontMetrics().horizontalAdvance(text(), position); };
        const int origin = cursorRect().center().x() - advance(cursorPosition());
        QPolygonF wave;
        for (int x = std::max(6, origin + advance(m_begin)); x <= std::min(width() - 6, origin + advance(m_end));
             x += 2)
            wave << QPointF(x, cursorRect().bottom() + (wave.size() % 2 ? 2 : 0));
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen({theme().danger, 1.3});
        painter.drawPolyline(wave);
    }

private:
    int m_begin = 0;
    int m_end = 0;
};

QueryEdit::QueryEdit(const QString& name, const QString& placeholder, QString hint,
                     std::function<QList<SearchField>()> fields)
    : m_fields(std::move(fields)), m_hint(std::move(hint)), m_line(new Line), m_top(row({{m_line, 1}}))
{
    m_line->setAccessibleName(name);
    m_line->setPlaceholderText(placeholder);
    m_line->setMaxLength(queryLengthLimit + 1); // So that a long paste is refused, where Qt would cut it short.
    m_reading->setFont(scaledFont(0.92));
    for (QPushButton*& reading : m_readings)
        reading = button({}, [this, &reading] { setText(reading->property("query").toString()), submit(); }, "link");
    setLayout(column({m_top, padded(row({{m_reading, 1}, m_readings[0], m_readings[1]}), 9, 0)}, 3));
    setFocusProxy(m_line);

    m_completer.setWidget(m_line);
    setRole(m_completer.popup(), "popup");
    wearTheme(m_completer.popup());
    m_completer.setCompletionRole(completionRole);
    m_completer.setCaseSensitivity(Qt::CaseInsensitive);
    connect(&m_completer, qOverload<const QString&>(&QCompleter::activated), this, &QueryEdit::complete);
    connect(m_line, &QLineEdit::textChanged, this, &QueryEdit::check);
    connect(m_line, &QLineEdit::textEdited, this, &QueryEdit::offerCompletions);
    connect(m_line, &QLineEdit::returnPressed, this, &QueryEdit::submit);
    check();
}

QString QueryEdit::text() const
{
    return m_line->text().trimmed();
}

void QueryEdit::setText(const QString& text)
{
    m_line->setText(text);
}

void QueryEdit::begin()
{
    m_line->setFocus();
    m_line->selectAll();
}

bool QueryEdit::check()
{
    std::optional<QueryError> fault;
    try {
        m_reading->setText(
            text().isEmpty() ? m_hint : "Read as:  " + shortened(describe(parseQuery(m_line->text(), m_fields()))));
    } catch (const QueryError& error) {
        fault = error;
        m_reading->setText(error.readings.isEmpty() ? shortened(error.message())
                                                    : "This can be read in two ways. Which do you mean?");
    }
    setRole(m_reading, fault ? "error" : "muted");
    m_line->underline(fault ? fault->begin : 0, fault ? fault->end : 0);
    for (int i = 0; QPushButton * reading : m_readings) {
        const QString query = fault ? fault->readings.value(i++) : QString();
        reading->setProperty("query", query);
        reading->setText(withoutMnemonic(fontMetrics().elidedText(query, Qt::ElideMiddle, width() / 3)));
        reading->setHidden(query.isEmpty());
    }
    return !fault;
}

void QueryEdit::submit()
{
    if (m_completer.popup()->isVisible() && m_completer.popup()->currentIndex().isValid())
        return; // This Enter takes the completion.
    m_completer.popup()->hide();
    if (check())
        Q_EMIT submitted(text());
}

void QueryEdit::offerCompletions()
{
    const QString typed = m_line->typedWord();
    m_completions.clear();
    const auto offer = [&](const QString& completion, const QString& help) {
        if (typed.size() < 2 || completion.size() == typed.size())
            return;
        auto* item = new QStandardItem(completion + "    " + help);
        item->setData(completion, completionRole);
        m_completions.appendRow(item);
    };
    for (const SearchField& field : m_fields()) {
        offer(field.name + ':', field.help);
        if (typed.contains(':'))
            for (const QString& value : field.values)
                offer(field.name + ':' + (value.contains(' ') ? '"' + value + '"' : value), {});
    }
    m_completer.setCompletionPrefix(typed);
    m_completer.complete(QRect(0, 0, std::min(m_line->width(), 520), m_line->height()));
}

void QueryEdit::complete(const QString& completion)
{
    m_line->cursorBackward(true, int(m_line->typedWord().size()));
    m_line->insert(completion);
}

} // namespace winnow::ui
