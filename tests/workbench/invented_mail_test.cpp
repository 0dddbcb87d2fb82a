#include "engine/workbench/sample.h"
#include "engine/workbench/structure.h"
#include "tests/bench/scale_mail.h"
#include "tests/support/matter.h"

#include <QDirIterator>
#include <QTest>

using namespace winnow;

class InventedMailTest : public QObject {
    Q_OBJECT

    const test::Scratch m_source;

    void generate(const QString& folder, int count, quint64 seed) const
    {
        test::generateMail(Matter(m_source.path("sample")).collection(), folder, count, seed);
    }

    QByteArrayList mailboxes(quint64 seed) const
    {
        const test::Scratch scratch;
        generate(scratch.path("mail"), 100, seed);
        QByteArrayList all;
        for (QDirIterator entry(scratch.path("mail"), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();)
            if (QFile file(entry.next()); file.open(QIODevice::ReadOnly))
                all << file.readAll();
        std::ranges::sort(all);
        return all;
    }

private Q_SLOTS:
    void initTestCase() { ensureSample(m_source.path("sample"), {}); }

    void theSeedDecidesEveryByte()
    {
        QCOMPARE(mailboxes(1), mailboxes(1));
        QVERIFY(mailboxes(1) != mailboxes(2));
    }

    void isDistinctMailWithThreadsFamiliesAndEverMoreWords()
    {
        const test::TestMatter matter;
        generate(matter.path("mail"), 1200, 1);
        const Tally added = matter.import("mail").added;
        QCOMPARE(added.documents, 1200);
        QCOMPARE(added.duplicates, 0);
        QCOMPARE(added.exceptions, 0);

        const Snapshot snapshot(Matter(matter.folder()).folder());
        QVERIFY(std::ranges::count_if(snapshot.structure()->threads.heldBy, [](int later) { return later >= 0; }) >
                100);
        QVERIFY(std::ranges::any_of(membersOf(snapshot.documents()),
                                    [&](int one) { return snapshot.families().hasRelatives(one); }));
        // Words are numbered as they are met, so the last quarter of the mail must bring its share of new ones.
        const Index& index = *snapshot.index();
        const Tokens earlier(index.tokens(0).data(), index.tokens(900).data());
        QVERIFY(std::ranges::max(earlier, {}, &Token::word).word() < index.vocabulary().size() * 9 / 10);
    }

    void aSourceWithNoMailIsRefused()
    {
        const test::TestMatter source;
        source.load("id,text\nA,no mail\n");
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 test::generateMail(Matter(source.folder()).collection(), source.path("mail"), 10, 1));
    }
};

QTEST_GUILESS_MAIN(InventedMailTest)
#include "invented_mail_test.moc"
