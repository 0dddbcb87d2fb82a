#include "engine/store/labelled_ranges.h"
#include "engine/text/file.h"
#include "engine/text/package.h"
#include "engine/workbench/originals.h"
#include "tests/support/matter.h"
#include "tests/ui/driver.h"
#include "ui/review/formatted_view.h"
#include "ui/review/page_view.h"
#include "ui/review/range_labels.h"
#include "ui/review/viewer.h"

#include <QBuffer>
#include <QDesktopServices>
#include <QTextBlock>

using namespace winnow;
using namespace winnow::test;

namespace {

QByteArray sample(const QString& name)
{
    static const OfficePackage bundle("documents.zip", readFile(QFINDTESTDATA("formats/data/documents.zip")));
    return bundle.bytes(name);
}

QByteArray square(Qt::GlobalColor colour)
{
    QImage image(40, 40, QImage::Format_RGB32);
    image.fill(colour);
    QBuffer file;
    image.save(&file, "PNG");
    return file.data();
}

bool shows(QWidget* view, Qt::GlobalColor colour)
{
    const QImage image = view->grab().toImage();
    for (int y = 0; y < image.height(); y += 4)
        for (int x = 0; x < image.width(); x += 4)
            if (image.pixelColor(x, y) == colour)
                return true;
    return false;
}

QString labelsIn(const QTextDocument* page)
{
    QStringList labels;
    for (QTextBlock block = page->begin(); block.isValid(); block = block.next())
        for (auto part = block.begin(); !part.atEnd(); ++part)
            if (const QTextFormat format = part.fragment().charFormat(); format.objectType() == ui::LabelBadge::type)
                labels << format.stringProperty(ui::LabelBadge::textProperty);
    return labels.join('|');
}

} // namespace

class ViewingTest : public QObject {
    Q_OBJECT

public Q_SLOTS:
    void noteOpened(const QUrl& file) { m_opened << file.toLocalFile(); }

private Q_SLOTS:
    void initTestCase()
    {
        for (const char* name : {"memo.docx", "ledger.xls", "form.pdf"})
            m_matter.write(QString("in/") + name, sample(name));
        const QByteArray local = m_matter.write("private.png", square(Qt::red)).toUtf8();
        const QByteArray sheet = m_matter.write("private.css", "p { background-color: #ff0000 }").toUtf8();
        m_outside = "<link rel=stylesheet type='text/css' href='" + sheet + "'/><style>@import url(" + sheet +
                    ");</style><body background='" + local + "'><p>Quarterly <b>news</b><img src='" + local +
                    "'><img src='file://" + local + "'><img src='https://tracker.invalid/a.png'><table background='" +
                    local + "'><tr><td style='background-image: url(" + local +
                    "); color: url(a)'>wide cell here</table>";
        m_matter.write("in/news.eml",
                       "From: a@a.example\nTo: b@b.example\nBcc: c@c.example\nSubject: News\n"
                       "Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n" +
                           m_outside +
                           "<img src='cid:logo'>\n--b\nContent-Type: image/png\nContent-ID: "
                           "<logo>\nContent-Transfer-Encoding: base64\n\n" +
                           square(Qt::green).toBase64() + "\n--b--\n");
        for (const char* name : {"run.bat", "report.pdf.exe", "macro.xlsm", "link.url", "task.js", "trick.vbs. "})
            m_matter.write(QString("in/") + name, QByteArray("echo ") + name);
        m_matter.write("in/program.pdf", QByteArray("MZ\x90\0\3\0\0\0", 8));
        m_matter.write("in/script.txt", "#!/bin/sh\necho");
        m_matter.write("in/launcher.txt", "# note\n[Desktop Entry]\nExec=true");
        m_matter.write("in/page.doc", "<html><script>go()</script>");
        m_matter.write("in/12.", "From: a@a.example\nTo: b@b.example\nSubject: Bare\n\nPlain words.");
        m_matter.import("in");
        m_app.emplace(m_matter);
        m_app->window().openMatter(m_matter.folder());
        WAIT_FOR(m_app->reading());
        QDesktopServices::setUrlHandler("file", this, "noteOpened");
    }

    void cleanupTestCase()
    {
        QDesktopServices::unsetUrlHandler("file");
        m_app.reset();
        QVERIFY(std::ranges::none_of(m_opened, [](const QString& copy) { return QFile::exists(copy); }));
    }

    void labelsWhatIsHidden()
    {
        open("sixty", "memo.docx");
        const ui::Viewer* text = m_app->find<ui::Viewer>("Document");
        QVERIFY(labelsIn(text->document())
                    .startsWith("Inserted by Bo Park|Deleted by Cy Roe, after “Pay within”|Comment|Hidden"));
        QVERIFY(text->toPlainText().contains("comments, tracked changes and hidden content"));
        open("quarterly", "news.eml");
        QCOMPARE(labelsIn(text->document()), "Hidden from the other recipients");

        const Collection collection = m_app->state().snapshot->collection();
        QStringList hiding;
        for (const DocumentNumber number : documentsWithHiddenContent(collection))
            hiding << collection.document(number).metadata.fileName;
        QCOMPARE(hiding.join(' '), "form.pdf ledger.xls memo.docx");
    }

    void turnsThePagesOfAPdf()
    {
        open("typed", "form.pdf");
        m_app->press("Z");
        WAIT_FOR(m_app->says("Page 1 of 2"));
        QVERIFY(shows(m_app->find<ui::PageView>("Page"), Qt::black));
        m_app->press("]");
        WAIT_FOR(m_app->says("Page 2 of 2"));
        m_app->press("H");
        QVERIFY(m_app->find<ui::Viewer>("Document"));
    }

    void showsAGridUntilTheNextDocument()
    {
        open("kickback", "ledger.xls");
        m_app->press("Z");
        WAIT_FOR(m_app->cell("Grid", 1, 1) == "12.5");
        const auto* grid = m_app->find<QTableView>("Grid");
        new QAbstractItemModelTester(grid->model(), grid->model());
        QCOMPARE(grid->model()->headerData(2, Qt::Horizontal).toString(), "C (hidden)");
        m_app->press("Down");
        QVERIFY(m_app->says("Comment: Di Fox: Ask counsel"));
        m_app->press("]");
        QCOMPARE(m_app->cell("Grid", 0, 0), "Kickback");

        open("bare", "12.");
        QVERIFY(m_app->find<ui::Viewer>("Document"));
        m_app->press("Z");
        WAIT_FOR(m_app->says("sent as plain text"));
    }

    void formattedMailLoadsNothing()
    {
        open("quarterly", "news.eml");
        m_app->press("Z");
        WAIT_FOR(m_app->says("3 pictures not shown"));
        auto* view = m_app->find<ui::FormattedView>("Formatted");
        QVERIFY(view->toPlainText().contains("Quarterly news"));
        QVERIFY(view->toPlainText().contains("Bcc: c@c.example"));
        QVERIFY(shows(view, Qt::green));
        QVERIFY(!shows(view, Qt::red));

        // Each of the two guards must hold without the other.
        const QString html =
            renditionOfDocument(m_app->state().snapshot->collection(), m_app->reading()->document, 0, 600).html;
        QVERIFY(html.contains("<b>news</b>"));
        QVERIFY2(!html.contains(QRegularExpression("private|invalid|url|import")), qPrintable(html));
        view->display({.html = m_outside});
        QVERIFY(!shows(view, Qt::red));
        QTextEdit unguarded;
        unguarded.setHtml(m_outside);
        unguarded.show();
        QVERIFY(shows(&unguarded, Qt::red));
    }

    void opensAReadOnlyCopyOnRequest()
    {
        open("sixty", "memo.docx");
        QVERIFY(m_opened.isEmpty());
        m_app->press("Shift+V");
        WAIT_FOR(m_opened.size() == 1);
        QVERIFY(m_opened[0].endsWith(".docx"));
        QCOMPARE(readFile(m_opened[0]), sample("memo.docx"));
        QVERIFY(!(QFile::permissions(m_opened[0]) & (QFile::WriteOwner | QFile::ExeOwner | QFile::ReadOther)));

        open("\"run bat\"", "run.bat");
        m_app->press("Shift+V");
        WAIT_FOR(m_app->says("could run a program"));
        QCOMPARE(m_opened.size(), 1);
    }

    void opensNothingThatRuns()
    {
        const Collection collection = m_app->state().snapshot->collection();
        QStringList opened;
        for (DocumentNumber number = 0; number < collection.size(); ++number)
            refusal([&] {
                const Document document = collection.document(number);
                const QString copy = copyToOpen(collection, document, m_matter.path());
                opened << document.metadata.fileName + '>' + QFileInfo(copy).suffix();
            });
        QCOMPARE(opened.join(' '),
                 "12.>eml form.pdf>pdf terms.txt>txt ledger.xls>xls memo.docx>docx news.eml>eml >png");
    }

private:
    void open(const QString& query, const QString& name)
    {
        m_app->window().view()->review().search(query);
        WAIT_FOR(m_app->reading() && m_app->reading()->document.metadata.fileName == name &&
                 !m_app->reading()->hits.empty());
    }

    TestMatter m_matter;
    std::optional<Driver> m_app;
    QByteArray m_outside; ///< HTML that tries every way to show a file of this computer's, which is red.
    QStringList m_opened;
};

QTEST_MAIN(ViewingTest)
#include "viewing_test.moc"
