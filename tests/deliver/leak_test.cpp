#include "engine/deliver/stamped_pdf.h"
#include "tests/deliver/unmasking.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

/// What a reviewer who knew the truth would do with one document.
struct Truth {
    QString call;
    QStringList passages;
    QByteArray original;
    QByteArray open; ///< A marker that must get through, unless the document is withheld.
};

/// Random families in which each document has a key word, by which its truth is found after the import.
class PlantedFamilies {
public:
    explicit PlantedFamilies(quint32 seed) : m_random(seed) {}

    QHash<QString, Truth> truths;
    QByteArrayList secrets;
    QByteArrayList secretSentences; ///< For careless reviewers' documents to repeat.

    int below(int bound) { return m_random.bounded(bound); }

    QByteArray secret() { return secrets.emplace_back("secret" + letters(10)); }

    QByteArray sentence(int words)
    {
        QByteArrayList all;
        while (all.size() < words)
            all << letters(3 + below(5));
        return "The " + all.join(' ') + '.';
    }

    std::pair<QByteArray, QByteArray> file(int depth)
    {
        const int kind = depth == 0 ? (below(6) == 0 ? 2 + below(3) : 0) : depth > 2 ? 2 + below(3) : below(5);
        const int roll = below(10);
        Truth truth{roll < 2 ? "yes" : roll < 4 && kind != 1 ? "partly" : "no"};
        const QByteArray key = "key" + letters(8);
        QByteArray name = key + ' ' + (truth.call == u"yes" ? secret() : letters(6));
        if (truth.call == u"partly" && below(3) == 0)
            name += ' ' + passage(truth, secret());
        name += std::array{".eml", ".zip", ".txt", ".docx", ".html"}.at(size_t(kind));

        Files held;
        for (int count = kind == 1 ? 1 + below(3) : kind == 0 && depth < 3 ? below(3) : 0; count > 0; --count)
            held << file(depth + 1);
        QByteArray text = kind == 1 ? QByteArray() : body(truth);
        if (kind == 0 && below(2) == 0)
            for (const auto& [listed, content] : std::as_const(held))
                text += "\n <<" + listed + ">>";
        truth.original = kind == 0   ? letter(truth, text, held)
                         : kind == 1 ? archiveOf(held)
                         : kind == 2 ? plain(text)
                         : kind == 3 ? docxOf("<w:r><w:t>" + text + "</w:t></w:r>")
                                     : "<html><body><p>" + text + "</p></body></html>";
        truths[key] = truth;
        return {name, truth.original};
    }

private:
    QByteArray letters(int count)
    {
        QByteArray word;
        while (word.size() < count)
            word += char('a' + below(26));
        return word;
    }

    static QByteArray passage(Truth& truth, const QByteArray& words)
    {
        truth.passages << words;
        return words;
    }

    QByteArray body(Truth& truth)
    {
        truth.open = "public" + letters(10);
        QByteArray text = sentence(5 + below(30)) + " So " + truth.open + ". ";
        if (truth.call == u"no")
            return text;
        const int length = below(2) == 0 ? 1 : 7;
        const QByteArray kept = sentence(length).chopped(1) + ' ' + secret() + ' ' + sentence(length).toLower();
        if (truth.call == u"partly" || length > 1)
            secretSentences << kept;
        text += passage(truth, kept) + ' ' + sentence(below(4) == 0 ? 900 : 6);
        return below(3) == 0 ? text + " Again: " + kept : text; // The reviewer marks only the first.
    }

    QByteArray plain(const QByteArray& text)
    {
        return below(2) == 0 ? text
                             : QByteArray(QStringEncoder("UTF-16LE", QStringEncoder::Flag::WriteBom)(QString(text)));
    }

    QByteArray letter(Truth& truth, const QByteArray& text, const Files& held)
    {
        const bool isKept = truth.call == u"yes" || (truth.call == u"partly" && below(2) == 0);
        const QByteArray topic = isKept ? secret() : letters(7);
        const QByteArray subject = isKept ? passage(truth, "About " + topic) : "About " + topic;
        return Letter{below(2) == 0 ? subject : "=?utf-8?B?" + subject.toBase64() + "?=", text, held,
                      "Ann Lee <ann@a.example>", "Message-ID: <" + topic + "@a.example>\n"}
            .bytes();
    }

    QRandomGenerator m_random;
};

/// Codes each document as its truth says, by any route, with secrets in its notes.
void review(const Delivering& matter, PlantedFamilies& families, bool onlyOpen = false)
{
    Matter open(matter.folder());
    QList<Decision> decisions;
    open.collection().read(0, open.collection().size(), Collection::Text::With, [&](const Document& document) {
        const Truth truth = families.truths.value(document.metadata.fileName.section(' ', 0, 0), {"no"});
        const auto origin = Origin(families.below(4));
        decisions << Decision{document.number, privilegeField, onlyOpen ? "no" : truth.call, origin}
                  << Decision{document.number, notesField, families.secret()};
        if (onlyOpen || truth.call == u"no")
            return;
        decisions << Decision{document.number, basisField, "attorney_client"}
                  << Decision{document.number, subjectMatterField, "the pumps"};
        storePassageNote(open.work().database(),
                         noteOn(document.number, {Field::Body, 0, 1}, families.secret(), "ann"));
        for (const QString& words : truth.call == u"partly" ? truth.passages : QStringList())
            storeRedactions(open.work().database(), document, findPassages(document, words).first(1), "ann");
    });
    open.work().record(decisions, "ann");
}

/// The lead clears what merely lies inside a privileged file, and withholds whatever repeats one.
void settleHolds(const Delivering& matter)
{
    for (QList<ProductionHold> holds; !(holds = matter.holds()).isEmpty();)
        for (Matter open(matter.folder()); const ProductionHold& hold : std::as_const(holds))
            if (hold.kind == HoldKind::Enclosed)
                clearHolds(open.work().database(), {hold}, {}, "lead");
            else if (hold.kind == HoldKind::Repeats &&
                     open.collection().document(hold.document).metadata.fileName.startsWith("copy"))
                open.work().record({{hold.document, privilegeField, "yes"}}, "ann");
            else
                throw Error(hold.id + ' ' + hold.reason + ' ' + hold.words);
}

void checkForLeaks(const QString& folder, const PlantedFamilies& families)
{
    const QByteArray bytes = unmaskedBytes(folder);
    const QString text = unmaskedText(folder);
    QVERIFY(families.secrets.size() > 50);
    for (const QByteArray& secret : families.secrets)
        QVERIFY2(!bytes.contains(secret) && !text.contains(secret), secret);
    for (const Truth& truth : families.truths)
        for (const auto hash : {QCryptographicHash::Md5, QCryptographicHash::Sha256})
            QVERIFY(truth.call == u"no" || !bytes.contains(QCryptographicHash::hash(truth.original, hash).toHex()));
}

Files filesOf(PlantedFamilies& families)
{
    Files files;
    while (files.size() < 24) {
        const auto [name, content] = families.file(0);
        files.append({"from " + families.secret() + '/' + name, content}); // Where it was found never goes.
    }
    return files;
}

} // namespace

class LeakTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSearchSeesThroughEveryDisguise()
    {
        const Scratch out;
        const QByteArray wide = QStringEncoder("UTF-16BE")(QString("widemarker"));
        const QByteArray inner = Letter{"=?utf-8?B?" + QByteArray("subjectmarker").toBase64() + "?=",
                                        "soft=\nmar=6Ber",
                                        {{"a.zip", archiveOf({{"b.docx", docxOf("zippedmarker")}, {"w.txt", wide}})}}}
                                     .bytes();
        out.write("a.eml", Letter{"", "", {{"inner.eml", inner}}}.bytes());
        out.write("b.pdf", redactedPdf("The office's drawnmarker", {"ABC"}));
        const QByteArray bytes = unmaskedBytes(out.path());
        for (const char* marker : {"widemarker", "subjectmarker", "softmarker", "zippedmarker", "begincmap"})
            QVERIFY2(bytes.contains(marker), marker);
        QVERIFY(unmaskedText(out.path(), ".pdf").contains("theoffice'sdrawnmarker"));
    }

    void nothingKeptBackGoesOut_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(3, qEnvironmentVariableIntValue("WINNOW_LEAK_ROUNDS")); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void nothingKeptBackGoesOut()
    {
        QFETCH(const int, seed);
        PlantedFamilies families{quint32(seed)};
        Files files = filesOf(families);
        // These repeat privileged words, and their reviewer will miss it.
        for (int copy = 0; copy < 6; ++copy) {
            const QByteArray words = families.secretSentences[families.below(int(families.secretSentences.size()))];
            const QByteArray text = families.sentence(40) + "\n> " + QByteArray(words).replace(" secret", "\n> SECRET");
            const QByteArray name = "copy" + QByteArray::number(copy);
            files.append(copy % 2 ? std::pair(name + ".eml", Letter{name, text}.bytes())
                                  : std::pair("carrier" + name + ".eml",
                                              Letter{"See", families.sentence(9), {{name + ".txt", text}}}.bytes()));
        }
        Delivering matter;
        matter.add(files);
        review(matter, families);
        QVERIFY(!refusal<ProductionRefused>([&] { matter.produce("out/production"); }).isEmpty());
        settleHolds(matter);

        const ProductionRecord record = matter.produce("out/production");
        QVERIFY(record.withheld > 0 && record.redacted > 0 && record.textOnly > 0);
        for (const char* name : {"out/log.xlsx", "out/log.csv", "out/log.pdf"})
            QCOMPARE(std::ssize(matter.log(name).entries), record.withheld + record.redacted);
        checkForLeaks(matter.path("out"), families);

        // Nothing else is kept back, and each redacted PDF has what its text has.
        const QByteArray bytes = unmaskedBytes(matter.path("out/production"));
        const QString drawn = unmaskedText(matter.path("out/production"), ".pdf");
        for (const Truth& truth : std::as_const(families.truths))
            if (!truth.open.isEmpty()) {
                QCOMPARE(bytes.contains(truth.open), truth.call != u"yes");
                QCOMPARE(drawn.contains(truth.open), truth.call == u"partly");
            }
    }

    void norInAClawback()
    {
        PlantedFamilies families(99);
        Delivering matter;
        matter.add(filesOf(families));
        review(matter, families, true);
        matter.produce("first");
        QVERIFY(std::ranges::any_of(families.secrets, [all = unmaskedBytes(matter.path("first"))](
                                                          const QByteArray& one) { return all.contains(one); }));

        review(matter, families);
        settleHolds(matter);
        QVERIFY(clawBack(matter.folder(), matter.path("back"), "lead").record.withheld > 0);
        checkForLeaks(matter.path("back"), families);
        QVERIFY(pendingClawback(matter.now()).isEmpty());
    }
};

QTEST_MAIN(LeakTest)
#include "leak_test.moc"
