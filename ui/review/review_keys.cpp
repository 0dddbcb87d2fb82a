#include "engine/text/file.h"
#include "ui/review/review_page.h"
#include "ui/widgets/dialogs.h"

namespace winnow::ui {

void ReviewPage::addKeys()
{
    const auto key = [this](const QString& text, const QString& keys, const std::function<void()>& run) {
        return action(this, text, QKeySequence::listFromString(keys), run);
    };
    const auto step = [this](int by) {
        if (const auto document = m_list->neighbour(by))
            open(document);
    };
    key("Search", "/; Ctrl+F", [this] { m_query->begin(); });
    key("Saved and recent searches", "S", [this] { m_searches->showMenu(); });
    key("Sort the results", "O", [this] { m_list->chooseOrder(); });
    key("Return to the queue", "Esc",
        [this] { m_list->isQueue() ? (m_query->setText({}), m_list->setFocus()) : search({}); });
    key("Next in the list", "J", [step] { step(1); });
    key("Previous in the list", "K", [step] { step(-1); });
    key("Back to the document before", "B; Alt+Left", [this] { retrace(m_history, m_future); });
    key("Forward again", "Shift+B; Alt+Right", [this] { retrace(m_future, m_history); });
    key("Next in the family", "F", [this] { m_family->step(); });
    key("Next occurrence", "N", [this] { m_occurrences->step(1); });
    key("Previous occurrence", "Shift+N", [this] { m_occurrences->step(-1); });
    key("Mark this occurrence: yes", "Y", [this] { m_occurrences->mark(true); });
    key("Mark this occurrence: no", "X", [this] { m_occurrences->mark(false); });
    key("Switch between fields' terms", "T", [this] { m_occurrences->nextField(); });
    key("Next search hit", "H; F3", [this] { m_viewer->stepHit(1); });
    key("Previous search hit", "Shift+H; Shift+F3", [this] { m_viewer->stepHit(-1); });
    key("Read on", "Space; PgDown", [this] { m_pane->turnPage(1); });
    key("Read back", "Shift+Space; PgUp", [this] { m_pane->turnPage(-1); });
    key("Show or hide all recipients", "R", [this] { m_viewer->toggleWholeHeader(); });
    key("Larger document text", "Ctrl++; Ctrl+=", [this] { m_viewer->stepTextSize(1); });
    key("Smaller document text", "Ctrl+-", [this] { m_viewer->stepTextSize(-1); });
    key("Standard document text", "Ctrl+0", [this] { m_viewer->stepTextSize(0); });
    key("Save a copy of the original…", "Ctrl+Shift+S", [this] { saveOriginal(); });
}

void ReviewPage::saveOriginal()
{
    if (!m_reading)
        return;
    const Document& document = m_reading->document;
    chooseNewFile(this, document.id + ' ' + document.metadata.fileName, {}, [this, document](const QString& path) {
        m_exporting.start(
            [=, snapshot = m_workbench.state().snapshot](const Monitor&) {
                return saveFile(path, snapshot->collection().original(document)), path;
            },
            [this](const QString& saved) { Q_EMIT reported("Copied the original to " + saved, "good"); });
    });
}

} // namespace winnow::ui
