#include "engine/intake/load_coding.h"
#include "engine/intake/load_preview.h"
#include "engine/store/page_images.h"
#include "engine/text/dat.h"
#include "tests/support/matter.h"

#include <QTest>

using namespace winnow;
using test::refusal;
using test::TestMatter;

namespace {

/// From lines of cells with "|" between them.
QByteArray dat(const QStringList& lines)
{
    QByteArray file;
    for (const QString& line : lines)
        file += file.isEmpty() ? datHeader(line.split('|')) : datLine(line.split('|'));
    return file;
}

ImportResult import(const TestMatter& matter, const QString& name, const LoadOptions& options = {})
{
    return importInto(matter.folder(), {}, {.paths = {matter.path(name)}, .load = options}, {});
}

Document documentOf(const TestMatter& test, const QString& id)
{
    const Matter matter(test.folder());
    return matter.collection().document(matter.numberOf(id));
}

QByteArrayList imagesOf(const TestMatter& test, const QString& id)
{
    const Matter matter(test.folder());
    return pageImagesOf(matter.collection().database(), matter.numberOf(id));
}

/// "id: reason" for each, in order.
QString exceptions(const TestMatter& matter)
{
    QStringList rows;
    for (const Exception& exception : Matter(matter.folder()).collection().exceptions())
        rows << exception.id + ": " + exception.problem.reason;
    return rows.join(", ");
}

std::vector<LoadFileRow> rowsOf(const QStringList& lines)
{
    const test::Scratch scratch;
    return readLoadFiles({scratch.write("load.dat", dat(lines))}, QTimeZone::utc(), DateOrder::Unknown, {})[0].rows;
}

} // namespace

class LoadFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsFamiliesInAnyOrder_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& lines, const QString& expected = "A9<A8 A10<A8") {
            QTest::newRow(name) << lines.split(" / ") << expected;
        };
        row("parents", "DocID|ParentDocID / A8| / A9|a8 / A10|A9 / A12|A12", "A9<A8 A10<A9");
        row("whole ranges", "BEGBATES|BEGATTACH|ENDATTACH / A8|A8|A11 / A9|A8|A11 / A10|A8|A11 / A12|A12|A12");
        row("range on the parent", "BEGBATES|BEGATTACH|ENDATTACH / A8|A8|A11 / A9|| / A10|| / A12||");
        row("range of attachments", "BEGBATES|BEGATTACH|ENDATTACH / A8|A9|A11 / A9|A9|A11 / A10|A9|A11 / A12||");
        row("one column", "BEGBATES|ATTACHRANGE / A8|A8-A11 / A9| / A10|A8 - A11 / A12|");
        row("Bates beside ids", "DocID|BEGBATES|BEGATTACH|ENDATTACH / A8|P3|P3|P9 / A9|P9|| / A10|P4|| / A12|P1||");
        row("lists", "DocID|AttachIDs / A8|A9; A10 / A9|A10 / A10| / A12|", "A9<A8 A10<A9");
        row("named groups", "DocID|Group Identifier / A8|A9 / A9|A9 / A10|A9 / A12|A12", "A8<A9 A10<A9");
        row("numbered groups", "DocID|FamilyID / A8|7 / A9|7 / A10|7 / A12|8");
        row("absent top", "BEGBATES|BEGATTACH|ENDATTACH / A8|| / A9|A7|A11 / A10|A7|A11 / A12||", "A9<A7 A10<A7");
    }

    void findsFamiliesInAnyOrder()
    {
        QFETCH(QStringList, lines);
        QFETCH(QString, expected);
        QStringList wanted = expected.split(' ');
        wanted.sort();
        std::sort(lines.begin() + 1, lines.end());
        do {
            QStringList links;
            QStringList seen{"", "A7"};
            for (const LoadFileRow& row : rowsOf(lines)) {
                QVERIFY(seen.contains(row.parentId));
                seen << row.item.id;
                if (!row.parentId.isEmpty())
                    links << row.item.id + '<' + row.parentId;
            }
            links.sort();
            QCOMPARE(links, wanted);
        } while (std::next_permutation(lines.begin() + 1, lines.end()));
    }

    void readsDatesAsExportsWriteThem()
    {
        for (const char* cells :
             {"2024-03-15 14:30|||", "45366.6041666667|||", "45366|0.604166667||", "20240315|1430||",
              "3/15/2024 12:00:00 AM|2:30 PM||", "15.03.2024|1899-12-30 14:30:00||",
              "2024-03-15|09:30|Central Standard Time|", "2024-03-15|10:30|ET|",
              "2024-03-15|09:30|(UTC-06:00) Central Time (US & Canada)|", "00/00/0000|00:00:00||15 Mar 2024 14:30"})
            QVERIFY2(rowsOf({"id|DateSent|TimeSent|TimeZone|DateLastModified", QString("A|") + cells})[0]
                             .item.metadata.date == QDateTime({2024, 3, 15}, {14, 30}, Qt::UTC),
                     cells);
        QVERIFY(!refusal<AmbiguousDate>([] { rowsOf({"id|DateSent", "A|03/04/2024"}); }).isEmpty());
    }

    void readsTextAndNatives()
    {
        const TestMatter matter;
        const QByteArray mail =
            "From: ann@a.example\nSubject: Terms\nMessage-ID: <1@a>\nContent-Type: multipart/mixed; "
            "boundary=b\n\n--b\n\nSign it.\nBy noon.\n--b\nContent-Disposition: attachment\n\nEnclosed\n--b--\n";
        matter.write("Vol1/Text/A.txt", "Sign it.");
        matter.write("Vol1/Natives/a.eml", mail);
        matter.write("Vol1/load.dat", dat({"id|ParentID|Subject|TextPath|NativePath|Remarks",
                                           R"(A||Acme®|.\TEXT\a.TXT|\vol1\natives\A.eml|one®two)",
                                           R"(B||||D:\Old\Natives\a.eml|)", R"(C|B|Row|Text\gone.txt||Work product)"}));
        QCOMPARE(import(matter, "Vol1/load.dat").added.documents, 3);
        QCOMPARE(documentOf(matter, "A").text.simplified(), "Sign it. By noon. Enclosed");
        QCOMPARE(documentOf(matter, "A").metadata.subject, "Acme®");
        QCOMPARE(documentOf(matter, "B").text.simplified(), "Sign it. By noon."); // Its attachment has a row.
        QCOMPARE(documentOf(matter, "B").metadata.from, "ann@a.example");
        QCOMPARE(Matter(matter.folder()).collection().original(documentOf(matter, "B")), mail);
        QCOMPARE(exceptions(matter), "C: missing");
        QCOMPARE(documentOf(matter, "C").text, "Remarks: Work product");
    }

    void readsNothingOutsideItsFolderUnlessTold()
    {
        const TestMatter matter;
        const QString secret = matter.write("vol/text/secret.txt", "Confidential");
        matter.write("vol/data/inner/a.txt", "Inner");
        QVERIFY(QFile::link(secret, matter.path("vol/data/link.txt")));
        QVERIFY(QFile::link(matter.path("vol/text"), matter.path("vol/data/door")));
        matter.write("vol/data/load.dat",
                     dat({"id|TextPath", R"(A|..\text\secret.txt)", "B|" + secret, "C|link.txt", "D|door/secret.txt",
                          "E|inner/../../text/secret.txt", R"(F|TEXT\secret.txt)", "G|inner/../inner/a.txt"}));
        import(matter, "vol/data/load.dat");
        QCOMPARE(matter.find("confidential OR inner"), QStringList{"G"});
        QCOMPARE(exceptions(matter), "A: missing, B: missing, C: missing, D: missing, E: missing, F: missing");

        const ImportResult again = import(matter, "vol/data/load.dat", {.folder = matter.path("vol")});
        QCOMPARE(again.added.documents, 0);
        QCOMPARE(matter.find("confidential"), (QStringList{"A", "B", "C", "D", "E", "F"}));
        QCOMPARE(exceptions(matter), "");
    }

    void neverLosesTextToFilesThatHaveGone()
    {
        const TestMatter matter;
        const QString text = matter.write("t/a.txt", "Vendor words, at some length");
        matter.write("n/a.txt", "Native");
        matter.write("load.dat", dat({"id|TextPath|NativePath|ImagePath", "A|t/a.txt|n/a.txt|i/a.tif"}));
        import(matter, "load.dat");
        QFile::remove(text);
        import(matter, "load.dat");
        retryIn(matter.folder(), {}, {});
        QCOMPARE(matter.find("vendor AND native"), QStringList{"A"});
        QCOMPARE(exceptions(matter), "A: missing");
    }

    void takesPagesFromOpticon()
    {
        // Files are read by their content, so these stand in for scans.
        const QByteArray pages =
            "P1,V,img\\1.tif,Y,,,2\r\nP2,V,img\\2, copy.tif,,,,\r\nP3,V,IMG\\3.TIF,Y,,,3\r\nP4,V,img\\1.tif,,,,\r\n";
        const auto prepare = [](const TestMatter& matter) {
            matter.write("img/1.tif", "First");
            matter.write("img/2, copy.tif", "Second");
            matter.write("img/3.tif", "Third");
            matter.write("load.dat", dat({"BEGBATES|Text", "P1|", "P3|Supplied"}));
        };
        const TestMatter together, later, alone;
        for (const TestMatter* matter : {&together, &later, &alone}) {
            prepare(*matter);
            if (matter == &later)
                import(*matter, "load.dat");
            matter->write("pages.opt", pages);
            import(*matter, matter == &together ? "load.dat" : "pages.opt");
            import(*matter, "pages.opt");
            QCOMPARE(Matter(matter->folder()).collection().tally().documents, 2);
            QCOMPARE(matter->find("first AND second"), QStringList{"P1"});
            QCOMPARE(imagesOf(*matter, "P3"), (QByteArrayList{"Third", "First"}));
        }
        QCOMPARE(documentOf(together, "P3").text, "Supplied");
        QCOMPARE(exceptions(together), "P3: missing"); // Its third page has no row.
        QVERIFY(refusal([&] { import(alone, "load.dat"); }).contains("import the two together"));
        alone.write("bad.opt", pages + "P5 is lost\n");
        QVERIFY(refusal([&] { import(alone, "bad.opt"); }).contains("row 5"));
    }

    void importsCodingThatNoQueueServed()
    {
        const TestMatter matter;
        matter.write("load.dat", dat({"id|Text|Responsive|Priv Call|Tags", "A|a|Not Responsive|Withhold|Price; Delay",
                                      "B|b|Y|Unsure|price", "C|c|||"}));
        LoadOptions options{.columns = {{"priv call", "privilege"}, {"Tags", "issues"}}};
        QVERIFY(
            refusal<UnknownCodingValue>([&] { import(matter, "load.dat", options); }).contains("“Withhold” in row 2"));
        QVERIFY(!QFileInfo::exists(matter.folder()));

        options.values = {{"withhold", "yes"}, {"privilege:Unsure", ""}};
        import(matter, "load.dat", options);
        Matter open(matter.folder());
        QStringList log;
        for (const Decision* decision : open.work().coding().log()) {
            QVERIFY(decision->origin == Origin::Imported && decision->queue.isEmpty());
            log << QString("%1 %2 %3").arg(decision->document).arg(decision->field, decision->choice);
        }
        QCOMPARE(log, (QStringList{"0 responsive no", "1 responsive yes", "0 privilege yes", "0 issues delay;price",
                                   "1 issues price"}));
        QVERIFY(open.collection().provenance(documentOf(matter, "A")).properties.isEmpty());

        open.work().record({{0, responsiveField, "yes"}}, "Ann");
        QVERIFY(import(matter, "load.dat", options).notices.join(' ').contains("Left 1 document"));
        open.work().follow();
        QCOMPARE(open.work().coding().choice(0, responsiveField), "yes");
        QCOMPARE(open.work().coding().log().size(), 6U);
    }

    void mapsColumnsOfAnyName()
    {
        const TestMatter matter;
        const QString path = matter.write("load.csv", "Export\n\nNummer;Inhalt;Betreff\nA;Eins;Hallo\n");
        QCOMPARE(previewLoadFile(path, QTimeZone::utc(), DateOrder::Unknown, {}).header,
                 (QStringList{"Nummer", "Inhalt", "Betreff"}));
        QVERIFY(refusal([&] {
                    import(matter, "load.csv", {.columns = {{"Nr", "id"}, {"Inhalt", "text"}}, .everyFile = true});
                }).contains("no column “Nr”"));
        import(matter, "load.csv", {.columns = {{"#1", "id"}, {"Inhalt", "text"}}, .everyFile = true});
        QCOMPARE(matter.find("eins AND betreff:hallo"), QStringList{"A"});
    }
};

QTEST_GUILESS_MAIN(LoadFileTest)
#include "load_file_test.moc"
