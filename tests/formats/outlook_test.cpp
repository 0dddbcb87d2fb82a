#include "engine/formats/compressed_rtf.h"
#include "engine/formats/email.h"
#include "engine/formats/pst.h"
#include "engine/intake/digest.h"
#include "engine/text/file.h"
#include "tests/formats/outline.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace winnow;
using test::outline;

namespace {

const QByteArray headers = "From: ann@a.example\nSubject: Terms\nDate: Mon, 5 Mar 2001 09:30:00 -0600\n";
const QString letter = "email Sign it today. | >text Ten dollars. | >email Second. | >>email Third. | >>>text Fourth.";

QByteArray sample(const QString& name)
{
    return readFile(QFINDTESTDATA("formats/outlook/" + name));
}

/// Under no name, since each format is known by its content.
QList<Item> itemsOf(const QByteArray& bytes)
{
    QList<Item> family;
    readContent({bytes}, -1, family);
    return family;
}

QByteArray withFile(const QByteArray& name, const QByteArray& bytes)
{
    return headers +
           "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee it.\n--b\nContent-Type: application/x; name=" +
           name + "\nContent-Transfer-Encoding: base64\n\n" + bytes.toBase64() + "\n--b--\n";
}

QList<ContainerEntry> entriesOf(const QByteArray& mailbox, const std::function<bool(const QString&)>& wanted = {})
{
    const test::Scratch scratch;
    QList<ContainerEntry> entries;
    readPst(
        scratch.write("box", mailbox).toStdU16String(), [&](const ContainerEntry& entry) { entries << entry; }, wanted);
    return entries;
}

} // namespace

class OutlookTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsItems_data()
    {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& expected) { QTest::newRow(name) << expected; };
        const QString meeting = "appointment Start: 2001-03-06 14:00 UTC Location: Room 9 Bring it.";
        row("letter.msg", letter);
        row("letter.tnef", letter);
        row("meeting.msg", meeting);
        row("meeting.tnef", meeting);
        row("rich.msg", "email Only rich text");
        row("short.msg", "email[corrupt] Two files. | >text One");
        row("cp950.msg", "email 請簽名");
        row("cp932.msg", "email 署名");
        for (const char* name : {"clear.eml", "opaque.eml", "clear.msg", "opaque.msg"})
            row(name, "email Signed words.");
        row("sealed.msg", "email | >other[encrypted]");
    }

    void readsItems()
    {
        QFETCH(QString, expected);
        QCOMPARE(outline(itemsOf(sample(QTest::currentDataTag()))), expected);
    }

    void tellsAnUnstatedCodePageByTheBody() { QCOMPARE(itemsOf(sample("unstated.msg"))[0].metadata.subject, "契約"); }

    void resolvesPeopleAndKeepsTheOffset()
    {
        const QList<Item> family = itemsOf(sample("letter.msg"));
        const Metadata& about = family[0].metadata;
        QCOMPARE(about.from, "Ann Lee <ann@a.example>");
        QCOMPARE(about.to, "\"Müller, Bob\" <bob@b.example>");
        QCOMPARE(about.bcc, "Cy <cy@c.example>");
        QCOMPARE(about.date.toString(Qt::ISODate), "2001-03-05T09:30:00-06:00");
        QCOMPARE(about.references, "<0@a.example>");
        QCOMPARE(family[1].metadata.fileName, "price list é.txt");
        QCOMPARE(family[2].metadata.from, about.from);
        QCOMPARE(itemsOf(sample("meeting.msg"))[0].metadata.from, "Ann Lee");
    }

    void findsOneMessageADuplicateInEveryFormat()
    {
        const QByteArray fingerprint = itemsOf(sample("letter.msg"))[0].fingerprint;
        QCOMPARE(itemsOf(sample("letter.tnef"))[0].fingerprint, fingerprint);
        QCOMPARE(itemsOf(entriesOf(sample("sound.pst"))[1].content.bytes)[0].fingerprint, fingerprint);
    }

    void opensWinmailInPlace()
    {
        const QByteArray winmail = sample("winmail.dat");
        const QList<Item> family = itemsOf(withFile("winmail.dat", winmail));
        QCOMPARE(outline(family), "email See it. Hidden body | >text Hidden file");
        // A wrapper counts by its bytes, so that the message still matches a copy that was stored unopened.
        QCOMPARE(family[0].fingerprint, digestOfAll({"ann@a.example", "", "", "", "983806200", "Terms", "Seeit.",
                                                     digestOfAll({"winmail.dat", digestOf(winmail)})}));
        QCOMPARE(outline(itemsOf(withFile("winmail.dat", winmail.chopped(9)))).left(22), "email[corrupt] See it.");
        QVERIFY(outline(itemsOf(withFile("other.dat", sample("meeting.tnef")))).contains("| >appointment"));
    }

    void readsOtherBodies()
    {
        QCOMPARE(outline(itemsOf(headers + "\nBefore\nbegin 644 a.txt\n)3VYE('1W;RX*\n`\nend\nAfter")),
                 "email Before After | >text One two.");
        QCOMPARE(outline(itemsOf(headers + "\nbegin 100 days early\nOK\nthen stop")),
                 "email begin 100 days early OK then stop");
        QCOMPARE(outline(itemsOf(headers + "Content-Type: text/rtf\n\n{\\rtf1 Rich}")), "email Rich");
        QCOMPARE(outline(itemsOf("92  \n" + headers + "\nApple.\n<?xml?><plist></plist>\n")), "email Apple.");
        QCOMPARE(partsOfEmail({headers + "Content-Type: text/html\n\n<b>Bold</b>"}).html, "<b>Bold</b>");
    }

    void expandsCompressedRtf()
    {
        // The dictionary's first 11 bytes, " ab", 4 bytes from 2 back, "}", and the end.
        const QByteArray compressed =
            QByteArray::fromHex("18000000 13000000 4C5A4675 00000000 51 0009 206162 0DB2 7D 0E20");
        QCOMPARE(expandRtf(compressed).rtf, "{\\rtf1\\ansi ababab}");
        QVERIFY(expandRtf(compressed).whole);
        QVERIFY(!expandRtf(compressed.chopped(4)).whole);
    }

    void readsEveryFolderAndKindOfItem()
    {
        QStringList found;
        for (const ContainerEntry& entry : entriesOf(sample("sound.pst"))) {
            const QList<Item> family = itemsOf(entry.content.bytes);
            QVERIFY(entry.problems.isEmpty());
            found << entry.place.section('/', 0, -2) + ": " + family[0].metadata.type + ' ' +
                         family[0].metadata.subject;
            if (family[0].metadata.subject == "First") // Only a later item gives her address.
                QCOMPARE(family[0].metadata.from, "Ann Lee <ann@a.example>");
            if (family[0].metadata.subject == "Large")
                QCOMPARE(family[1].original, QByteArray("word ").repeated(4000));
        }
        QCOMPARE(found,
                 (QStringList{"Top/Sent Items: email First", "Top/Inbox: email Terms", "Top/Inbox: email Large",
                              "Top/Deleted Items: email RE: Gone", "Top/Other: appointment Board",
                              "Top/Other: contact Dee Fox", "Top/Other: post Post", "Top/Other: task Task",
                              "Top/Other: note StickyNote", "Top/Other: email Custom", "In no folder: email Orphan"}));
    }

    void reportsEveryShortfall()
    {
        QStringList details;
        for (const ContainerEntry& entry : entriesOf(sample("short.pst")))
            details << entry.problems.value(0).detail;
        QCOMPARE(details, (QStringList{"The attachment “plan.txt” should have about 90,000 bytes, but 5 came out.",
                                       "The item's attachments could not be listed.",
                                       "The folder should hold 3 items, but 2 came out."}));
        const QByteArray mailbox = sample("sound.pst");
        for (const qsizetype size : {qsizetype(100), mailbox.size() / 2, mailbox.size() - 600})
            QCOMPARE(entriesOf(mailbox.left(size)).last().problems.value(0).reason, "corrupt");
    }

    void neverLosesTnefWithoutSayingSo()
    {
        const QByteArray whole = sample("letter.tnef");
        for (qsizetype cut = 1; cut < 600; ++cut) { // Anywhere in its last attachment.
            const QString read = outline(itemsOf(whole.chopped(cut)));
            QVERIFY2(read.startsWith("email[corrupt]"), qPrintable(read));
        }
    }
};

QTEST_GUILESS_MAIN(OutlookTest)
#include "outlook_test.moc"
