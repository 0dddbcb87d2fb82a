#include "ui/review/differences_form.h"

#include "engine/repetition/differences.h"
#include "engine/workbench/kinship.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QTextBrowser>

namespace winnow::ui {
namespace {

/// How many characters are kept on each side of a difference.
constexpr qsizetype context = 160;
/// More than this in one difference would stall the window, and is better read in the document.
constexpr qsizetype longestShown = 20'000;

void writeChanges(QTextBrowser& view, const std::vector<TextChange>& changes)
{
    view.clear();
    QTextCursor cursor(view.document());
    cursor.beginEditBlock();
    QTextCharFormat plain, gap, added, removed;
    gap.setForeground(theme().muted);
    gap.setFontItalic(true);
    added.setFontUnderline(true);
    added.setBackground(blend(theme().paper, theme().good, 0.22));
    removed.setFontStrikeOut(true);
    removed.setBackground(blend(theme().paper, theme().danger, 0.18));
    for (const auto& [kind, written] : changes) {
        const bool isSame = kind == TextChange::Kind::Same;
        const QTextCharFormat& format = isSame ? plain : kind == TextChange::Kind::Added ? added : removed;
        const QString text = QString(written).remove('\r');
        const qsizetype kept = isSame ? context : longestShown / 2;
        if (text.size() < 3 * kept) {
            cursor.insertText(text, format);
            continue;
        }
        cursor.insertText(text.left(std::max(text.lastIndexOf(' ', kept), kept / 2)), format);
        cursor.insertText(isSame ? "\n\n[…the same in both…]\n\n" : "\n\n[…and much more…]\n\n", gap);
        const QString end = text.right(kept);
        cursor.insertText(end.mid(end.indexOf(' ') + 1), format);
    }
    cursor.endEditBlock();
    view.moveCursor(QTextCursor::Start);
}

} // namespace

void showDifferences(QWidget* parent, const std::shared_ptr<const Snapshot>& snapshot,
                     const std::shared_ptr<const Reading>& reading)
{
    auto* others = new QComboBox;
    others->setAccessibleName("Compared with");
    for (const KinRow& other : reading->kin->similar.rows)
        if (other.number != reading->document.number)
            others->addItem(other.title, other.number);
    auto* view = new QTextBrowser;
    view->setAccessibleName("Differences");
    view->setMinimumSize(760, 420);
    QLabel* legend = label("Comparing…", "muted");
    QDialog* form =
        openForm(parent, "Differences",
                 column({row({caption("Compare " + reading->document.id + " with"), {others, 1}}), legend, {view, 1}}));

    auto* job = new Job;
    job->setParent(form);
    QObject::connect(job, &Job::failed, legend, &QLabel::setText);
    const auto compare = [=] {
        job->start(
            [=, number = others->currentData().toInt()](const Monitor&) {
                const Document other = snapshot->collection().document(number);
                return std::pair(other.id, differencesBetween(comparedText(other), comparedText(reading->document)));
            },
            [=](const auto& compared) {
                legend->setText(compared.second.size() < 2
                                    ? QString("%1 has the same words.").arg(compared.first)
                                    : QString("Underlined words are only in %1. Struck-out words are only in %2.")
                                          .arg(reading->document.id, compared.first));
                writeChanges(*view, compared.second);
            });
    };
    QObject::connect(others, &QComboBox::currentIndexChanged, form, compare);
    action(form, "Compare with the next near-duplicate", {QKeySequence("D")},
           [=] { others->setCurrentIndex((others->currentIndex() + 1) % others->count()); });
    compare();
    view->setFocus();
}

} // namespace winnow::ui
