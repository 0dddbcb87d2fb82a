#include "engine/people/name_forms.h"
#include "engine/people/quotes.h"

#include <QRandomGenerator>
#include <QTest>

using namespace winnow;

class QuotesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsHeaders_data()
    {
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("fields"); // From, to, cc, subject and time.
        const QString all = "|Bob Baker|Cy Cole|Lease|2001-04-25 14:05";
        QTest::newRow("Outlook")
            << " -----Original Message-----\nFrom: \tArcher, Ann \nSent:\tWednesday, April 25, 2001 2:05 PM\n"
               "To:\tBob\n Baker\nCc:\tCy Cole\nSubject:\tLease\nImportance: High\n"
            << "Archer, Ann" + all;
        QTest::newRow("double-spaced")
            << "From: Ann\n\nSent: 25 April 2001 14:05\n\nTo: Bob Baker\n\nCc: Cy Cole\n\nSubject: Lease\n"
            << "Ann" + all;
        QTest::newRow("German") << "Von: Ann\nGesendet: 25.04.2001 14:05\nAn: Bob Baker\nCc: Cy Cole\nBetreff: Lease\n"
                                << "Ann" + all;
        QTest::newRow("Notes, forwarded") << "------- Forwarded by Di Dunn/HOU/ACME on 04/26/2001 09:00 \nAM "
                                             "-------\n\n\nAnn <a@x.example> on 04/25/2001 02:05:00 PM\n"
                                             "To:\tBob Baker\ncc:\tCy Cole\n\nSubject:\tLease\n"
                                          << "Ann <a@x.example>" + all;
        QTest::newRow("Notes, reply") << "\tAnn Archer@ACME\n\t04/25/2001 02:05 PM\n\t\t \n\t\t To: Bob Baker\n\t\t "
                                         "cc: Cy Cole\n\t\t Subject: Lease\n"
                                      << "Ann Archer@ACME" + all;
        QTest::newRow("Notes, two columns") << "                    Ann Archer\n"
                                               "                    <ann@x.ex       To:     Bob\n"
                                               "                    ample>          Baker\n"
                                               "                                    cc:     Cy Cole\n"
                                               "                    04/25/01        Subject:     Lease\n"
                                               "                    02:05 PM\n"
                                            << "Ann Archer <ann@x.example>" + all;
        QTest::newRow("attribution") << "On Wed, Apr 25, 2001 at 2:05 PM Ann Archer\n<a2@x.example> wrote:\n"
                                     << "Ann Archer <a2@x.example>||||2001-04-25 14:05";
        QTest::newRow("GroupWise") << ">>> Ann <a@x.example> 04/25/01 02:05PM >>>\n"
                                   << "Ann <a@x.example>||||2001-04-25 14:05";
    }

    void readsHeaders()
    {
        QFETCH(QString, header);
        QFETCH(QString, fields);
        const QString own = "See below.\n\n";
        const QString text = own + header + "\nThe roof leaks.\n";
        const auto found = quotedMessages(text);
        QCOMPARE(found.size(), 1);
        const auto& [begin, body, end, read] = found[0];
        QCOMPARE(begin, own.size());
        QCOMPARE(text.sliced(body, end - body).trimmed(), "The roof leaks.");
        const QString time = quotedTime(read.sent, QDate(2001, 4, 26)).toString("yyyy-MM-dd hh:mm");
        QCOMPARE(QStringList({read.from, read.to, read.cc, read.subject, time}).join('|'), fields);
    }

    void leavesInlineAnswersToTheAuthor()
    {
        const QString text = "Ann wrote:\n> Shall we sign?\nNo.\n\n> When?\n>> Soon.\n\nNever.\n";
        QStringList quoted;
        for (const QuotedMessage& message : quotedMessages(text))
            quoted << text.sliced(message.body, message.end - message.body).trimmed();
        QCOMPARE(quoted, QStringList({"> Shall we sign?", "> When?\n>> Soon."}));
    }

    void findsNothingInProse()
    {
        for (const QString text :
             {"To: All staff\nFrom: The chairman\nSubject: Parking\n\nIt is full.", "In 2019 the court wrote:\nNo.",
              "From: Houston\nTo: Denver\n\n$108", "Dear Ann,\n>From here on we agree."})
            QVERIFY2(quotedMessages(text).empty(), qPrintable(text));
    }

    void settlesDayAndMonthByTheReply()
    {
        QCOMPARE(quotedTime(u"03/04/2001 10:00", QDate(2001, 3, 5)).date(), QDate(2001, 3, 4));
        QCOMPARE(quotedTime(u"03/04/2001 10:00", QDate(2001, 4, 5)).date(), QDate(2001, 4, 3));
        QVERIFY(!quotedTime(u"yesterday", QDate(2001, 4, 5)).isValid());
    }

    void rangesAreOrderedWhateverTheText()
    {
        const QStringList pieces{"\n",
                                 "\n",
                                 "\n",
                                 "\n\n",
                                 "> ",
                                 ">>> ",
                                 "From: ",
                                 "To: ",
                                 "cc:",
                                 "Subject: ",
                                 "Sent: ",
                                 "Ann ",
                                 "a@b.example",
                                 " on ",
                                 "04/25/2001 02:05 PM",
                                 "wrote:",
                                 "On ",
                                 "-----Original Message-----",
                                 "--- Forwarded by ",
                                 "                      ",
                                 "<",
                                 ">",
                                 "(",
                                 ")",
                                 "\"",
                                 ",",
                                 ";",
                                 "|",
                                 "*",
                                 "(bcc:",
                                 "/O=A/CN=",
                                 "IMCEAX-",
                                 "'"};
        QRandomGenerator random(7);
        for (int round = 0; round < 20'000; ++round) {
            QString text;
            for (int i = random.bounded(40); i > 0; --i)
                text += pieces[random.bounded(int(pieces.size()))];
            qsizetype reached = 0;
            for (const auto& [begin, body, end, fields] : quotedMessages(text)) {
                QVERIFY2(reached <= begin && begin <= body && body <= end && end <= text.size(), qPrintable(text));
                quotedTime(fields.sent, {});
                reached = end;
            }
            for (const NameForm& form : nameFormsIn(text))
                QVERIFY2(!form.written().isEmpty() && !form.written().contains('\n'), qPrintable(text));
        }
    }

    void splitsLists_data()
    {
        QTest::addColumn<QString>("list");
        QTest::addColumn<QString>("forms");
        const auto add = [](const char* list, const char* forms) { QTest::newRow(list) << list << forms; };
        add("Archer, Ann", "Archer, Ann");
        add("Ann Archer, Bob Baker, Jr., Cy Cole", "Ann Archer|Bob Baker, Jr.|Cy Cole");
        add("St. Clair, Ann M.; 'B@x.example'; Cy Cole (E-mail)", "St. Clair, Ann M.|b@x.example|Cy Cole");
        add("\"Archer, Ann\" <a@x.example>, b@x.example (Bob Baker)",
            "Archer, Ann <a@x.example>|Bob Baker <b@x.example>");
        add("Archer, Ann </O=ACME/CN=AA>, Baker Jr., Bob </O=ACME/CN=BB>", "Archer, Ann|Baker Jr., Bob");
        add("Ann Archer/HOU/ACME@ACME, b@x.example@ACME", "Ann Archer/HOU/ACME|b@x.example");
        add("Ann [mailto:a@x.example] On Behalf Of Bob Baker", "Bob Baker|Ann <a@x.example>");
        add("IMCEANOTES-ann+40x+2Eexample+40ACME@acme.example", "ann@x.example");
        add("undisclosed-recipients:;", "");
    }

    void splitsLists()
    {
        QFETCH(QString, list);
        QStringList written;
        for (const NameForm& form : nameFormsIn(list))
            written << form.written();
        QTEST(written.join('|'), "forms");
    }
};

QTEST_GUILESS_MAIN(QuotesTest)
#include "quotes_test.moc"
