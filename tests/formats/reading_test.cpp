#include "engine/formats/reading.h"
#include "tests/formats/outline.h"

#include <QStringEncoder>
#include <QTest>

using namespace winnow;
using test::outline;

namespace {

const QByteArray headers = "From: Ann <ann@a.example>\nTo: bob@b.example, cy@c.example\nSubject: Terms\n"
                           "Date: Mon, 5 Mar 2001 09:30:00 -0600\nMessage-ID: <1@a.example>\n";
const QByteArray plain = headers + "\nSign it today.\n";

QByteArray part(const QByteArray& type, const QByteArray& content)
{
    return "Content-Type: " + type + "\n\n" + content;
}

QByteArray file(const QByteArray& name, const QByteArray& content, const QByteArray& type = "application/octet-stream")
{
    return part(type + "; name=\"" + name + "\"\nContent-Transfer-Encoding: base64", content.toBase64());
}

QByteArray multipart(const QByteArray& kind, const QByteArrayList& parts)
{
    const QByteArray line = "\n--" + kind;
    return part("multipart/" + kind + "; boundary=" + kind, line + '\n' + parts.join(line + '\n') + line + "--\n");
}

QByteArray withFiles(const QByteArrayList& files)
{
    return headers + multipart("mixed", QByteArrayList{part("text/plain", "See these.")} + files);
}

QByteArray edited(QByteArray bytes, const QByteArray& before, const QByteArray& after)
{
    return bytes.replace(before, after);
}

QList<Item> itemsOf(const QByteArray& bytes, const QString& name = "message.eml")
{
    QList<Item> family;
    readContent({bytes, name}, -1, family);
    return family;
}

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsMessages_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& bytes, const QString& expected) {
            QTest::newRow(name) << bytes << expected;
        };
        const auto alternatives = [](const QByteArray& text, const QByteArray& html) {
            return headers + multipart("alternative", {part("text/plain", text), part("text/html", html)});
        };
        row("alternatives agree", alternatives("Sign it.", "<p>Sign <b>it</b>.</p>"), "email Sign it.");
        row("one alternative is a stub", alternatives("Use HTML.", "<p>Sign it.</p>"), "email Use HTML. Sign it.");
        row("HTML only", headers + part("text/html", "<style>p{}</style>pri<i>vileged</i><br>a&amp;b<td>c<td>d"),
            "email privileged a&b c d");
        row("text after the HTML", headers + part("text/html", "<html><body>Sign.</body></html>\nFooter"),
            "email Sign. Footer");
        row("Word's HTML", headers + part("text/html", "<p><![if !supportLists]>1.<![endif]> Sign<o:p></o:p></p>"),
            "email 1. Sign");
        row("loose HTML", headers + part("text/html", "<p>1 < 2 \x01 and \xEF\xBF\xBF on"), "email 1 < 2 and on");
        row("nested message",
            withFiles({part("message/rfc822",
                            headers + multipart("related", {part("text/plain", "Inner."), file("a.txt", "Deep.")}))}),
            "email See these. | >email Inner. | >>text Deep.");
        row("message as a file", withFiles({file("old.eml", plain)}), "email See these. | >email Sign it today.");
        row("text around a picture", withFiles({file("a.gif", "GIF89a\1\1\1\1"), part("text/plain", "More.")}),
            "email See these. More. | >image[unsupported]");
        row("Latin-1",
            headers + part("text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable",
                           "caf=E9 pri=\nvate"),
            "email café private");
        row("Shift_JIS", headers + part("text/plain; charset=shift_jis", "\x8C\x5F\x96\xF1"), "email 契約");
        row("unknown charset", headers + part("text/plain; charset=x-none", "caf\xE9"), "email café");
        row("line that is no header", "From: a@a.example\nstray words\nTo: b@b.example\n\nBody.",
            "email stray words Body.");
        row("no blank line", headers + "Sign it today.\n", "email[corrupt] Sign it today.");
        row("spaces in the blank line", headers + " \nAl wrote\nTo: Di\n\nOld.", "email Al wrote To: Di Old.");
        row("quotation with no blank line", headers + "--- Sent ---\nTo: Di\n\nOld.", "email --- Sent --- To: Di Old.");
        row("From in the body", plain + "\nFrom here on\nTo: be\n", "email Sign it today. From here on To: be");
        row("cut short", withFiles({part("text/plain", "More.")}).chopped(11), "email[corrupt] See these. More.");
        row("boundary never comes", headers + part("multipart/mixed; boundary=x", "Body."), "email[corrupt] Body.");
        row("no boundary", headers + part("multipart/mixed", "Body."), "email[corrupt] Body.");
        row("no words", "From: a@a.example\n\n", "email[no-text]");
        row("empty attachment", withFiles({file("a.txt", "")}), "email See these. | >text[no-text]");
        row("S/MIME", headers + file("smime.p7m", "\x30\x80", "application/pkcs7-mime"), "email | >other[encrypted]");
        row("PGP in the body", headers + "\n-----BEGIN PGP MESSAGE-----\nhQ",
            "email[encrypted] -----BEGIN PGP MESSAGE----- hQ");
    }

    void readsMessages()
    {
        QFETCH(QByteArray, bytes);
        QTEST(outline(itemsOf(bytes)), "expected");
    }

    void readsFiles_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& bytes, const QString& expected) {
            QTest::newRow(name) << name << bytes << expected;
        };
        const QByteArray envelope = "From ann Mon Mar  5 09:30:00 2001\n";
        row("no suffix", plain, "email Sign it today.");
        row("bare message", "From: a@a.example\nSubject: Hi\n\nBody.", "email Body.");
        row("memo.txt", "From: a@a.example\nRe: merger\n\nBody.", "email Re: merger Body.");
        row("greeting", "From: a@a.example\nSubject: Hi\nJohn:\nSee this.\n\nBody.", "email John: See this. Body.");
        row("note.txt", "From the desk of Al\nFrom: a@a.example\n\nHi.",
            "text From the desk of Al From: a@a.example Hi.");
        row("tags.txt", "Use <b> here", "text Use <b> here");
        row("page.htm", "<title>One</title><script>two</script>three", "html One three");
        row("empty.txt", "", "text[no-text]");
        row("one.mbox", envelope + plain, "email Sign it today.");
        row("two.mbox", envelope + plain + envelope + plain, "mailbox | >email Sign it today. | >email Sign it today.");
        row("marked.mbox", "\xEF\xBB\xBF" + envelope + plain + envelope + plain,
            "mailbox | >email Sign it today. | >email Sign it today.");
        row("pdf.txt", "%PDF-1.4\n1 0 obj", "pdf[corrupt]");
        row("letter.rtf", "{\\rtf1 pri\\'76ate}", "rtf private");
        row("mail.pst", "!BDN\1\2\3\4", "mailbox[corrupt]");
    }

    void readsFiles()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QTEST(outline(itemsOf(bytes, name)), "expected");
    }

    void readsHeaders()
    {
        const Metadata about =
            itemsOf(edited(plain, "Terms", "=?utf-8?B?Q2Fmw6k=?=\n terms\nCc: Ren\xE9 <r@\nBcc: d@d.example"))
                .first()
                .metadata;
        QCOMPARE(about.subject, "Café terms");
        QCOMPARE(about.from, "Ann <ann@a.example>");
        QCOMPARE(about.to, "bob@b.example, cy@c.example");
        QCOMPARE(about.cc, "René <r@");
        QCOMPARE(about.bcc, "d@d.example");
        QCOMPARE(about.date.toString(Qt::ISODate), "2001-03-05T09:30:00-06:00");
        QCOMPARE(about.messageId, "1@a.example");

        const Item undated = itemsOf("Date: soon\nSubject: Hi\n\nBody.").first();
        QVERIFY(!undated.metadata.date.isValid());
        QCOMPARE(undated.properties.value(0).value, "soon");
    }

    void readsAppleMail()
    {
        const Item item =
            itemsOf(QByteArray::number(plain.size()) + "  \n" + plain + "<?xml?><plist></plist>\n", "1.emlx").first();
        QCOMPARE(item.text, "Sign it today.\n");
        QCOMPARE(item.metadata.subject, "Terms");
    }

    void stopsAtTheNestingLimit()
    {
        QByteArray message = plain;
        for (int depth = 0; depth <= nestingLimit; ++depth)
            message = headers + part("message/rfc822", message);
        const QList<Item> family = itemsOf(message);
        QCOMPARE(family.size(), nestingLimit + 2);
        QCOMPARE(family.last().problems.value(0).reason, "over-limit");
        QVERIFY(family.last().original.contains("Sign it today."));
    }

    void tellsDuplicates_data()
    {
        QTest::addColumn<QByteArray>("one");
        QTest::addColumn<QByteArray>("other");
        QTest::addColumn<bool>("duplicates");
        const auto same = [](const char* name, const QByteArray& other, const QByteArray& one = plain) {
            QTest::newRow(name) << one << other << true;
        };
        const auto differs = [](const char* name, const QByteArray& other, const QByteArray& one = plain) {
            QTest::newRow(name) << one << other << false;
        };
        const QByteArray a = file("a.txt", "A"), b = file("b.txt", "B");
        same("message id", edited(plain, "<1@", "<2@"));
        same("route", "Received: by b.example\n" + plain);
        same("white space", edited(plain, "it today", " it\n\ttoday "));
        same("CRLF", edited(plain, "\n", "\r\n"));
        same("CR", edited(plain, "\n", "\r"));
        same("UTF-16", QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(plain)));
        same("transfer encoding", headers + "Content-Transfer-Encoding: base64\n\nU2lnbiBpdCB0b2RheS4=");
        same("offset", edited(plain, "09:30:00 -0600", "15:30:00 +0000"));
        same("order and names",
             edited(plain, "bob@b.example, cy@c.example", "\"Fox, Cy\" <CY@c.example>, bob@b.example"));
        same("order of attachments", withFiles({a, b}), withFiles({b, a}));
        differs("sender", edited(plain, "ann@", "al@"));
        differs("recipient", edited(plain, "cy@", "di@"));
        differs("recipient with no address", edited(plain, "To: ", "To: Di Fox, "));
        differs("copied instead", edited(plain, ", cy@", "\nCc: cy@"));
        differs("blind copy", "Bcc: di@d.example\n" + plain);
        differs("second", edited(plain, "09:30:00", "09:30:01"));
        differs("subject", edited(plain, "Terms", "Re: Terms"));
        differs("punctuation", edited(plain, "today.", "today?"));
        differs("attachment's content", withFiles({a}), withFiles({file("a.txt", "B")}));
        differs("attachment's name", withFiles({a}), withFiles({file("b.txt", "A")}));
        differs("one more attachment", withFiles({a}), withFiles({a, a}));
        differs("no sender or date", "Message-ID: <1@a>\nSubject: Hi\n\nYes.",
                "Message-ID: <2@a>\nSubject: Hi\n\nYes.");
    }

    void tellsDuplicates()
    {
        QFETCH(QByteArray, one);
        QFETCH(QByteArray, other);
        QTEST(itemsOf(one).first().fingerprint == itemsOf(other).first().fingerprint, "duplicates");
    }
};

QTEST_GUILESS_MAIN(ReadingTest)
#include "reading_test.moc"
