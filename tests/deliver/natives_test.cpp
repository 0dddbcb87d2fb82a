#include "tests/deliver/delivering.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

const QByteArray advice = "Counsel thinks that we should recall every pump before the regulator hears of the fault.";

QByteArray lunchWith(const QByteArray& headers, const Files& attachments = {})
{
    return Letter{"Lunch", "Noon suits me.", attachments, "cy@a.example", "MIME-Version: 1.0\n" + headers}.bytes();
}

QByteArray wordFileWith(const QByteArray& part, const QByteArray& value)
{
    return docxOf("<w:r><w:t>Prices</w:t></w:r>", {{part, "<Properties><value>" + value + "</value></Properties>"}});
}

void addWithheld(Delivering& matter)
{
    matter.add({{"advice.eml", Letter{"Bribe exposure", advice, {{"Falcon payoff.txt", "Sums"}}}.bytes()}}, "yes");
}

} // namespace

/// What a native carries beyond the text that its reviewer is shown.
class NativesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void privilegedWordsThatAreNotShownHoldANative_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* title, const QByteArray& name, const QByteArray& content,
                            const QString& words) { QTest::newRow(title) << name << content << words; };
        row("an earlier subject", "a.eml", lunchWith("Thread-Topic: Bribe exposure\n"), "Bribe exposure");
        row("an encoded header", "a.eml",
            lunchWith("Thread-Topic: =?utf-8?B?" + QByteArray("Bribe exposure").toBase64() + "?=\n"), "Bribe exposure");
        row("a folded header", "a.eml",
            lunchWith("Comments: " + QByteArray(advice).replace("every ", "every\n ") + '\n'), "recall every pump");
        row("a comment in markup", "a.html", "<html><body><p>Prices</p><!-- " + advice + " --></body></html>",
            "recall every pump");
        row("a property", "a.docx", wordFileWith("docProps/custom.xml", "Bribe exposure"), "Bribe exposure");
        row("a link to a file", "a.docx",
            wordFileWith("word/_rels/settings.xml.rels", "file:///C:/Falcon%20payoff.txt"), "Falcon payoff.txt");
        const QString wide = QString::fromUtf8(advice);
        row("UTF-16 in a picture", "a.png",
            "\x89PNG\r\n\x1A\n" + QByteArray(51, '\0') +
                QByteArray(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size()),
            "recall every pump");
    }

    void privilegedWordsThatAreNotShownHoldANative()
    {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, content);
        QFETCH(QString, words);
        Delivering matter;
        addWithheld(matter);
        matter.add({{name, content}});
        QCOMPARE(matter.held(), name + ":metadata");
        QVERIFY2(matter.holds()[0].words.contains(words), qPrintable(matter.holds()[0].words));
        QVERIFY(!refusal<ProductionRefused>([&] { matter.produce("out"); }).isEmpty());
        matter.clear(name);
        QCOMPARE(matter.held(), "");
    }

    void aMessageIsHeldForThePropertiesOfItsAttachment()
    {
        Delivering matter;
        addWithheld(matter);
        matter.add({{"a.eml", lunchWith({}, {{"b.docx", wordFileWith("docProps/custom.xml", advice)}})}});
        QCOMPARE(matter.held(), "a.eml:metadata b.docx:metadata");
        // Withholding the attachment keeps the native of its message back too.
        matter.code("b.docx", "yes");
        QCOMPARE(matter.held(), "");
    }

    void ordinaryHeadersAndShownWordsDoNot()
    {
        Delivering matter;
        addWithheld(matter);
        matter.add({{"draft.eml", Letter{"Normal", "Do not sign the lease."}.bytes()}}, "yes");
        Files files{{"near.eml", lunchWith("Keywords: no bribe exposure at all\n")},
                    {"filed.eml", lunchWith("X-Folder: \\Inbox\\Bribe exposure\nMessage-ID: <1@x>\n")},
                    {"quote.eml", Letter{"Two", "As I was told: " + advice + " So be it."}.bytes()}};
        for (int copy = 0; copy < 6; ++copy) {
            const QByteArray n = QByteArray::number(copy);
            files.append(
                {n + ".eml",
                 Letter{"Day " + n, "A normal day " + n, {}, "cy@a.example", "MIME-Version: 1.0\nImportance: Normal\n"}
                     .bytes()});
        }
        matter.add(files);
        QCOMPARE(matter.held(), "quote.eml:repeats");
    }

    void aClearanceCoversOnlyTheWordsThatWereSeen()
    {
        Delivering matter;
        addWithheld(matter);
        matter.add({{"a.eml", lunchWith("Thread-Topic: Bribe exposure\nKeywords: Osprey settlement\n")}});
        matter.clear("a.eml");
        matter.add({{"more.eml", Letter{"Osprey settlement", "Pay them."}.bytes()}}, "yes");
        QCOMPARE(matter.held(), "a.eml:metadata");
        QCOMPARE(matter.holds()[0].words, "Bribe exposure … Osprey settlement");
    }
};

QTEST_MAIN(NativesTest)
#include "natives_test.moc"
