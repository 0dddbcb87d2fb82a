#include "tests/support/outsize.h"
#include "tests/ui/driver.h"
#include "ui/widgets/keys.h"

using namespace winnow;

class OutsizeTest : public QObject {
    Q_OBJECT

    test::TestMatter m_matter;
    std::optional<test::Driver> m_user;

    void search(const QString& query)
    {
        m_user->press("/");
        m_user->type(query);
        m_user->press("Return");
        WAIT_FOR(m_user->reading() && !m_user->says("Searching"));
    }

    QString page() const { return m_user->find<QTextBrowser>("Document")->toPlainText(); }
    int coded(const QString& choice) const { return m_user->state().coding.counts(responsiveField).value(choice); }

private Q_SLOTS:
    void initTestCase()
    {
        test::importOutsize(m_matter, 5'000'000);
        m_user.emplace(m_matter).window().openMatter(m_matter.folder());
        WAIT_FOR(m_user->reading() && m_user->state().people && m_user->state().highlights);
    }

    void cleanupTestCase() { m_user.reset(); }

    void showsALongTextAPartAtATime()
    {
        search("lastword");
        QVERIFY(page().contains("longtext") && !page().contains("lastword"));
        m_user->press("H");
        QVERIFY(page().contains("lastword"));
        QVERIFY(page().size() < 50'000);
    }

    void listsThousandsOfRecipientsOnlyWhenAsked()
    {
        search("widemail");
        QVERIFY(page().contains(QRegularExpression(R"(and 4,99\d more)")));
        m_user->press("R");
        QVERIFY(page().contains("pat.lee4999@example.com"));
    }

    void walksAndCodesAHugeFamily()
    {
        search("bigfamily");
        QVERIFY(m_user->says("Family of 10,000"));
        QVERIFY(m_user->find<QListWidget>("Family")->count() < 200);
        m_user->press("2; G");
        WAIT_FOR(m_user->says("This changes 9,999"));
        m_user->press("Return");
        WAIT_FOR(coded("no") == 10'000);
        m_user->press("F");
        WAIT_FOR(m_user->reading()->document.metadata.fileName == "1.txt");
        m_user->press("U");
        QCOMPARE(coded("no"), 1);
    }

    void ignoresKeysUntilTheNextDocumentIsShown()
    {
        search("longtext OR widemail");
        const DocumentNumber first = m_user->shown();
        m_user->press("J");
        WAIT_FOR(m_user->reading() && m_user->shown() != first);
        // Backward, where nothing is read ahead, and with no turn of the event loop in which anything could be.
        for (const char* key : {"K", "1", "Return"})
            for (QAction* each : ui::actionsInView(m_user->window()))
                if (each->shortcuts().contains(QKeySequence(key)))
                    each->trigger();
        WAIT_FOR(m_user->shown() == first);
        m_user->press("Return");
        QVERIFY(m_user->says("Passed"));
        QCOMPARE(coded("yes"), 0);
        WAIT_FOR(m_user->reading() && m_user->shown() != first);
        m_user->press("1; Return");
        QCOMPARE(m_user->state().coding.choice(m_user->shown(), responsiveField), "yes");
        QCOMPARE(coded("yes"), 1);
    }
};

QTEST_MAIN(OutsizeTest)
#include "outsize_test.moc"
