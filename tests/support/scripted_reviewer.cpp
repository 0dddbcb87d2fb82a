// Works the real window by keys, as a program that can be killed or traced.
//
//   scripted_reviewer MATTER STEP...
//
// A step is "import FOLDER", "code ID", "train" or "produce QUERY FOLDER". "code" searches for the document, codes it
// responsive and not privileged, and prints its id once the window has said that it is saved. It exits 1 with the
// window's words if that warns of anything.

#include "engine/text/privacy.h"
#include "tests/ui/driver.h"
#include "ui/widgets/paged_workspace.h"

using namespace winnow;
using namespace winnow::test;

namespace {

void await(const Driver& user, const std::function<bool()>& isDone)
{
    QString warning;
    const auto warns = [&] {
        for (const ui::Notice* notice : user.window().findChildren<ui::Notice*>())
            if (notice->isVisible() && notice->property("role") == "alarm")
                warning = notice->text();
        return !warning.isEmpty();
    };
    if (!QTest::qWaitFor([&] { return isDone() || warns(); }, 120'000))
        throw std::runtime_error("The window never got there.");
    if (!warning.isEmpty())
        throw Error(warning);
}

void fill(const Driver& user, const QString& page, const QString& box, const QString& text)
{
    user.press("Ctrl+5");
    for (auto* pages : user.window().findChildren<ui::PagedWorkspace*>())
        if (pages->isVisible())
            pages->showPage(page);
    await(user, [&] { return user.find<QLineEdit>(box); });
    user.find<QLineEdit>(box)->setFocus();
    user.press("Ctrl+A");
    user.type(text);
}

void code(const Driver& user, const QString& id)
{
    user.press("Ctrl+1; /");
    user.type("id:" + id);
    user.press("Return");
    await(user, [&] { return !user.says("Searching") && user.reading() && user.reading()->document.id == id; });
    if (user.state().coding.choice(user.shown(), responsiveField).isEmpty()) {
        user.press("1; 3; Return");
        await(user, [&] { return user.says("Saved " + id); });
    }
    std::puts(qPrintable(id));
    std::fflush(stdout);
}

void take(const Driver& user, QStringList& steps)
{
    const QString step = steps.takeFirst();
    if (step == "code") {
        code(user, steps.takeFirst());
    } else if (step == "import") {
        const int before = user.state().snapshot->size();
        fill(user, "Import", "Source", steps.takeFirst());
        user.press("Return");
        await(user, [&] { return user.state().snapshot->size() > before; });
    } else if (step == "train") {
        await(user, [&] {
            const auto scores = user.state().scores.value(privilegeField);
            return scores && scores->model && user.workbench().isRankingCurrent();
        });
    } else {
        fill(user, "Production", "Documents to produce", steps.takeFirst());
        user.press("Return");
        fill(user, "Production", "Bates prefix", "W");
        fill(user, "Production", "Folder", steps.takeFirst());
        await(user, [&] { return user.says("Ready to produce"); });
        user.press("Alt+P");
        await(user, [&] { return user.says("can never be changed"); });
        user.press("Tab; Space");
        await(user, [&] { return user.says("Production 1, W"); });
    }
}

} // namespace

int main(int argc, char** argv)
try {
    keepFilesPrivate();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QStringList steps = QApplication::arguments().mid(1);
    const Scratch home;
    const Driver user(home);
    user.window().openMatter(steps.takeFirst());
    await(user, [&] { return user.window().view() && user.state().snapshot; });
    while (!steps.isEmpty())
        take(user, steps);
    user.window().close();
} catch (const std::exception& error) {
    return std::fprintf(stderr, "%s\n", error.what()), 1;
}
