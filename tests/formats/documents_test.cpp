#include "engine/formats/excel.h"
#include "engine/formats/reading.h"
#include "engine/formats/rtf.h"
#include "engine/text/file.h"

#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTest>
#include <QtEndian>
#include <archive.h>
#include <archive_entry.h>

using namespace winnow;

namespace {

/// One of the files that data/documents.py has made.
QByteArray sample(const QString& name)
{
    static const OfficePackage bundle("documents.zip", readFile(QFINDTESTDATA("formats/data/documents.zip")));
    return bundle.bytes(name);
}

QList<Item> itemsOf(const QByteArray& bytes, const QStringList& passwords = {})
{
    QList<Item> family;
    readContent({bytes, "unnamed", {}, {}, passwords}, -1, family);
    return family;
}

/// The text on one line, with each range as "<label>...</>".
QString marked(const Item& item)
{
    QMap<qsizetype, QString> marks;
    for (const LabelledRange& range : item.ranges) {
        marks[range.start] += '<' + range.label + '>';
        marks[range.start + range.length].prepend("</>");
    }
    QString text = item.text;
    for (auto mark = marks.constEnd(); mark != marks.constBegin();) {
        --mark;
        text.insert(mark.key(), *mark);
    }
    return text.simplified();
}

QString reasonsOf(const Item& item)
{
    QStringList reasons;
    for (const Problem& problem : item.problems)
        reasons << problem.reason;
    reasons.removeDuplicates();
    return reasons.join(' ');
}

using Parts = QMap<QString, QByteArray>;

/// A sample's ZIP with some parts added or replaced.
QByteArray altered(const QString& name, Parts parts)
{
    const OfficePackage package(name, sample(name));
    for (const QString& part : package.parts())
        parts.insert(part, parts.value(part, package.bytes(part)));
    QByteArray bytes(1 << 21, 0);
    size_t size = 0;
    archive* zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open_memory(zip, bytes.data(), size_t(bytes.size()), &size);
    for (const auto& [part, content] : parts.asKeyValueRange()) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, qPrintable(part));
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, content.size());
        archive_write_header(zip, entry);
        archive_write_data(zip, content.data(), size_t(content.size()));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return bytes.left(qsizetype(size));
}

QByteArray number(qsizetype value)
{
    QByteArray bytes(4, 0);
    qToLittleEndian(quint32(value), bytes.data());
    return bytes;
}

QByteArray counted(const QByteArray& bytes)
{
    return number(bytes.size()) + bytes;
}

QByteArray encoded(const QString& text, QStringConverter::Encoding encoding = QStringConverter::Utf16LE)
{
    return QStringEncoder(encoding)(text);
}

void addFormats(std::initializer_list<const char*> names)
{
    QTest::addColumn<QString>("name");
    for (const char* name : names)
        QTest::newRow(name) << name;
}

/// Says what is missing, if anything.
QString lacks(const Item& item, const QStringList& passages)
{
    for (const QString& passage : passages)
        if (!marked(item).contains(passage))
            return passage + " is not in: " + marked(item).left(700);
    return reasonsOf(item);
}

} // namespace

class DocumentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsWordProcessors_data() { addFormats({"memo.doc", "memo.docx", "memo.rtf", "memo.odt"}); }

    void readsWordProcessors()
    {
        QFETCH(QString, name);
        const Item item = itemsOf(sample(name)).first();
        QCOMPARE(item.metadata.type, name.section('.', 1));
        QCOMPARE(item.metadata.from, "Ann Lee");
        QCOMPARE(item.properties.value(0).value, "Pipeline");
        QCOMPARE(lacks(item, {"Pay within <Inserted by Bo Park>sixty</> days of the café’s invoice.",
                              "<Deleted by Cy Roe, after “Pay within”>thirty</>",
                              "The indemnity stands. <Comment>Di Fox: Ask counsel</>",
                              "<Hidden text, after “The indemnity stands”>for now</>", "Договор 契約", "Boxed badger",
                              "<Footnotes>Footnote ferret</>", "<Headers and footers>Header heron</>",
                              "<Words in its pictures>Pasted walrus receipt</>"}),
                 "");
        QVERIFY(item.text.contains("Item\tCost\nValve\t12"));
        QCOMPARE(item.text.count("badger"), 1);
    }

    void readsSpreadsheets_data() { addFormats({"ledger.xls", "ledger.xlsx", "ledger.ods"}); }

    void readsSpreadsheets()
    {
        QFETCH(QString, name);
        const Item item = itemsOf(sample(name)).first();
        QCOMPARE(item.metadata.type, name.section('.', 1));
        QCOMPARE(lacks(item, {"<Sheet>Prices Item Cost <Hidden column>Margin</> Valve 12.5 <Hidden rows>Rebate</> 25 "
                              "Valves <Comment on A2>Di Fox: Ask counsel</>",
                              "<Hidden sheet>Side deal Kickback"}),
                 "");
        for (int row = 0; row < 8; ++row)
            QVERIFY(item.text.contains(QString("\n%1 %2end").arg(row).arg(QString("Договор long ").repeated(60))));
    }

    void readsPresentations_data() { addFormats({"deck.ppt", "deck.pptx", "deck.odp"}); }

    void readsPresentations()
    {
        QFETCH(QString, name);
        const QList<Item> family = itemsOf(sample(name));
        QCOMPARE(family.size(), 1);
        QCOMPARE(family[0].metadata.type, name.section('.', 1));
        QCOMPARE(lacks(family[0], {"<Slide 1>Growth plan <Comment>Di Fox: Ask counsel</> <Speaker notes>Avoid the "
                                   "lawsuit</></> <Hidden slide 2>Real figures</>"}),
                 "");
        QVERIFY(!family[0].text.contains("Click to"));
    }

    void readsPdfWithAllItsImages()
    {
        const QList<Item> family = itemsOf(sample("form.pdf"));
        QCOMPARE(marked(family[0]),
                 "<Page 1>Typed terms of sale <Images, read by OCR>Pasted walrus receipt</> Payee: Gull Holdings "
                 "<Comment>Di Fox: Ask counsel</></> <Page 2>ACME0002 <Images, read by OCR>Upper strip of the scan "
                 "Lower strip of the scan</></>");
        QCOMPARE(family[0].metadata.date.toString(Qt::ISODate), "2021-03-04T10:00:00-05:00");
        QCOMPARE(family.value(1).metadata.fileName + ": " + family.value(1).text, "terms.txt: Attached albatross");
    }

    void readsAnXfaForm()
    {
        const auto withPacket = [](const QByteArray& packet) {
            return itemsOf(sample("locked.pdf") + "/XFA stream\n" + packet + "\nendstream", {"otter"}).first();
        };
        const QByteArray packet = "<xfa:datasets><xfa:data><payee>Gull Holdings</payee></xfa:data></xfa:datasets>";
        QCOMPARE(lacks(withPacket(qCompress(packet).mid(4)), {"<Form>Gull Holdings</>"}), "");
        QCOMPARE(reasonsOf(withPacket("ciphertext")), "unreadable");
    }

    void readsEveryPageOfAScanWhicheverWayUp()
    {
        QCOMPARE(lacks(itemsOf(sample("fax.tif")).first(), {"<Page 1, read by OCR>First page of the fax</>",
                                                            "<Page 2, read by OCR>The second page was fed"}),
                 "");
    }

    void needsTheRightPassword_data() { addFormats({"locked.doc", "locked.docx", "locked.xls", "locked.pdf"}); }

    void needsTheRightPassword()
    {
        QFETCH(QString, name);
        for (const QStringList& wrong : {QStringList(), {"Otter"}}) {
            QCOMPARE(reasonsOf(itemsOf(sample(name), wrong).first()), "encrypted");
            QCOMPARE(itemsOf(sample(name), wrong).first().text, "");
        }
        QCOMPARE(lacks(itemsOf(sample(name), {"weasel", "otter"}).first(), {"Ask counsel"}), "");
    }

    void saysWhenAFileIsCutShort_data()
    {
        addFormats({"memo.doc", "memo.docx", "memo.rtf", "ledger.xls", "ledger.xlsx", "deck.ppt", "deck.pptx",
                    "form.pdf", "fax.tif"});
    }

    void saysWhenAFileIsCutShort()
    {
        QFETCH(QString, name);
        const QString reasons = reasonsOf(itemsOf(sample(name).left(sample(name).size() * 2 / 3)).first());
        QVERIFY2(reasons.contains("corrupt"), qPrintable(reasons));
    }

    void keepsWhatIsLeftOfADamagedPart()
    {
        const QByteArray body = "<document><body><p><r><t>Before the fault</t></r></p><p><r><t>&</t>";
        const Item item = itemsOf(altered("memo.docx", {{"word/document.xml", body}})).first();
        QCOMPARE(lacks(item, {"Before the fault", "Ask counsel", "Footnote ferret"}), "corrupt");
    }

    void attachesWhateverIsEmbedded()
    {
        const QList<Item> family = itemsOf(
            altered("deck.pptx", {{"ppt/embeddings/sheet.bin", sample("locked.xls")}, {"smuggled.txt", "Stray stoat"}}),
            {"otter"});
        QCOMPARE(family.size(), 3);
        QCOMPARE(lacks(family[1], {"Kickback"}), "");
        QCOMPARE(family[2].text, "Stray stoat");
        QCOMPARE(family[2].parent, 0);
    }

    void takesAFileOutOfAnRtfObject()
    {
        const QByteArray package =
            QByteArray("\2\0a\0C:\\deals\\side.txt\0\0\0\3\0", 26) + counted("t") + counted("Side letter");
        const QByteArray object =
            number(0x501) + number(2) + counted("Package") + counted({}) + counted({}) + counted(package);
        const QList<Item> family = itemsOf(R"({\rtf1 See{\object{\*\objdata )" + object.toHex() + "}}}");
        QCOMPARE(family.size(), 2);
        QCOMPARE(family[1].metadata.fileName, "side.txt");
        QCOMPARE(family[1].original, "Side letter");
    }

    void readsRtf_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const QByteArray& body, const QString& text) {
            QTest::newRow(name) << body << text;
        };
        row("code page", R"(\ansicpg1251 \'c4\'e0)", "Да");
        row("font's charset", R"({\fonttbl{\f1\fcharset128 Mincho;}}\f1\'8c\'5f\'96\'f1)", "契約");
        row("second byte is a backslash", R"(\ansicpg932 \'95\\)", "表");
        row("Unicode", R"(caf\u233?s {\uc2\u22865\'8c\'5f}\u-10179?\u-8704?)", "cafés 契😀");
        row("twin for old readers", R"({\upr{old}{\*\ud{new}}})", "new");
        row("unknown groups", R"(a{\*\future b{c}}d{\future e})", "ade");
        row("binary", R"(a{\*\x\bin2 }}}b)", "ab");
        row("field", R"({\field{\*\fldinst PAGE}{\fldrslt 7}})", "7");
        row("wrapped HTML",
            R"(\fromhtml1{\*\htmltag <p>}\htmlrtf {\b x\htmlrtf0 R{\*\htmltag &amp;}\htmlrtf &\htmlrtf0 D\htmlrtf }\htmlrtf0)"
            R"({\*\htmltag </p><p>}two)",
            "R&D\n\ntwo");
        row("wrapped text", R"(\fromtext one\par two)", "one\ntwo");
    }

    void readsRtf()
    {
        QFETCH(QByteArray, body);
        QTEST(textOfRtf("{\\rtf1" + QByteArray(body.startsWith('\\') ? "" : " ") + body + '}'), "text");
    }

    void readsBinarySheets()
    {
        const auto record = [](char type, const QByteArray& data) {
            return QByteArray(1, type) + char(data.size()) + data;
        };
        const QByteArray part = record(0, number(4) + number(0) + number(0x10000000)) +
                                record(6, number(1) + number(0) + number(2) + encoded("Да")) +
                                record(13, number(0) + number(1250 << 2 | 3));
        Worksheet sheet;
        Prose margins;
        readBinarySheet(part, {}, sheet, margins);
        Extract extract;
        extract.addSheet(sheet, margins);
        QCOMPARE(marked({.text = extract.prose.text(), .ranges = extract.prose.ranges()}),
                 "<Sheet><Hidden rows>Да 12.5</></>");
    }

    void readsTextInAnyEncoding()
    {
        QCOMPARE(itemsOf("<!-- saved --><meta charset=koi8-r><p>\xE4\xC1").first().text, "Да");
        for (const auto encoding : {QStringConverter::Utf16LE, QStringConverter::Utf16BE})
            QCOMPARE(itemsOf(encoded("Да, мы это уже видели.", encoding)).first().text, "Да, мы это уже видели.");
        QCOMPARE(itemsOf("BMW orders are up, as is P1 stock.").first().metadata.type, "text");
    }

    /// Whatever the damage, there is an item, and its ranges lie within its text.
    void survivesDamage()
    {
        QRandomGenerator random(7);
        const QByteArray rtf = sample("memo.rtf").left(sample("memo.rtf").indexOf("\\pict"));
        for (const QByteArray& whole : {sample("ledger.xls"), sample("memo.doc").replace("\x89PNG", "none"), rtf})
            for (int trial = 0; trial < 150; ++trial) {
                QByteArray bytes = whole;
                for (int i = 0; i < 40; ++i)
                    bytes[random.bounded(8, int(bytes.size()))] = char(random.bounded(256));
                const Item item = itemsOf(bytes).first();
                QVERIFY(!item.text.contains(QChar::Null));
                QVERIFY(!item.text.isEmpty() || !item.problems.isEmpty());
                for (const LabelledRange& range : item.ranges)
                    QVERIFY(range.start >= 0 && range.length > 0 && range.start + range.length <= item.text.size());
            }
    }
};

QTEST_GUILESS_MAIN(DocumentsTest)
#include "documents_test.moc"
