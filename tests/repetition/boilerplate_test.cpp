#include "engine/repetition/boilerplate.h"
#include "tests/evaluation/prose.h"
#include "tests/support/matter.h"

#include <QTest>

using namespace winnow;

namespace {

const QString footer = "This message may be privileged and is meant for the named recipient alone. If it has reached "
                       "you in error, please tell the sender and delete every copy.";
const QString advice =
    "My legal advice is that we should not ship the controllers until the test is repeated.\n\n"
    "A court would read the March report as notice of the defect. Please keep every draft of it, and "
    "do not discuss it with the supplier.";

class Mail : public test::Prose {
public:
    void add(const QString& from, const QString& subject, const QString& text)
    {
        m_csv += csvLine({QString("D%1").arg(m_count++), from, subject, text});
    }

    /// The dimmed text of each document.
    QStringList dimmed() const
    {
        const test::TestMatter matter;
        matter.load(m_csv);
        const auto snapshot = matter.state().snapshot;
        const Boilerplate boilerplate(*snapshot->index(), {});
        QStringList dimmed;
        snapshot->collection().read(0, m_count, Collection::Text::With, [&](const Document& document) {
            QString& text = dimmed.emplace_back();
            for (const TextRange range :
                 locate(document, boilerplate.passages(snapshot->index()->tokens(document.number))))
                text += document.text.sliced(range.begin, range.end - range.begin) + '.';
        });
        return dimmed;
    }

private:
    QByteArray m_csv = "id,from,subject,text\n";
    int m_count = 0;
};

} // namespace

class BoilerplateTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dimsAFooterButNotTheMessage()
    {
        Mail mail;
        for (int i = 0; i < 6; ++i)
            mail.add("ann", mail.words(3), mail.words(20) + ".\n\n" + footer);
        QCOMPARE(mail.dimmed(), QStringList(6, footer));
    }

    void dimsAFooterThatPilesUpInOtherPeoplesThreads()
    {
        Mail mail;
        const auto quoted = [&] { return "\n\nAnn wrote:\n\n" + mail.words(20) + ".\n\n" + footer; };
        for (int i = 0; i < 6; ++i)
            mail.add(mail.words(1), mail.words(3), mail.words(20) + quoted() + quoted());
        QCOMPARE(mail.dimmed(), QStringList(6, footer + footer));
    }

    void countsCopiesAndOneThreadOnce()
    {
        Mail mail;
        for (int i = 0; i < 30; ++i) {
            mail.add("ann", mail.words(3), advice);
            mail.add("bob", i % 2 ? "RE: Shipping" : "Shipping", mail.words(20) + ".\n\n" + footer);
        }
        QCOMPARE(mail.dimmed().join(""), "");
    }

    void leavesForwardedAdviceUndimmed_data()
    {
        QTest::addColumn<QString>("passedOn");
        QTest::addColumn<int>("senders");
        QTest::addColumn<bool>("hasOriginal");
        const QString header = "-----Original Message-----\nFrom: Miriam\nTo: Rick\nSubject: Controllers\n\n";
        const QString marked = "> " + QString(advice).replace("\n", "\n> ");
        QTest::newRow("forwarded") << header + advice << 10 << false;
        QTest::newRow("forwarded by one person") << header + advice << 1 << false;
        QTest::newRow("quoted") << "On Monday, Miriam wrote:\n\n" + marked << 10 << false;
        QTest::newRow("marked, with no header") << marked << 10 << true;
        QTest::newRow("pasted") << advice << 10 << true;
        QTest::newRow("pasted once each") << advice << 200 << false;
    }

    void leavesForwardedAdviceUndimmed()
    {
        QFETCH(QString, passedOn);
        QFETCH(int, senders);
        QFETCH(bool, hasOriginal);
        Mail mail;
        for (int i = 0; i < 200; ++i)
            mail.add(QString("sender%1").arg(i % senders), "FW: " + mail.words(3),
                     mail.words(12) + ".\n\n" + footer + "\n\n" + passedOn);
        if (hasOriginal)
            mail.add("miriam", "Controllers", advice);
        for (int i = 0; i < 6; ++i)
            mail.add("ann", mail.words(3), mail.words(20) + ".\n\n" + footer);
        QCOMPARE(mail.dimmed().first(200), QStringList(200, footer));
    }

    void stopsWhenAsked()
    {
        const test::TestMatter matter;
        matter.load("id,text\nA,Hello\n");
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, Boilerplate(*matter.state().snapshot->index(), source.get_token()));
    }
};

QTEST_GUILESS_MAIN(BoilerplateTest)
#include "boilerplate_test.moc"
