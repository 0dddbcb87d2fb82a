#include "engine/formats/archive.h"
#include "engine/formats/entry_names.h"
#include "engine/formats/mbox.h"

#include <QBuffer>
#include <QRandomGenerator>
#include <QTest>
#include <archive.h>
#include <archive_entry.h>

using namespace winnow;

namespace {

const QByteArray envelope = "From ann@a.example Mon Mar  5 09:30:00 2001\n";
const QByteArray headers = "From: ann@a.example\nDate: 5 Mar 2001 09:30 -0600\n";

QByteArrayList messagesOf(QByteArray mailbox)
{
    QByteArrayList messages;
    QBuffer file(&mailbox);
    file.open(QIODevice::ReadOnly);
    readMbox(file, [&](const ContainerEntry& entry) { messages << entry.content.bytes; });
    return messages;
}

} // namespace

class UnpackingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void neverSplitsAtABodyLine()
    {
        const QByteArrayList lines{"\n",
                                   "\n",
                                   "From Russia with love\n",
                                   "From 9:30 to 10:00\n",
                                   "From me\n",
                                   "From \n",
                                   "Year: 1963\n",
                                   "Subject: lunch\n",
                                   "From Mon Mar 5 at 09:30 we meet\n",
                                   "Plain\n"};
        QRandomGenerator random(5);
        for (int round = 0; round < 300; ++round) {
            const QByteArray end = round % 2 ? "\n" : "\r\n";
            QByteArrayList messages;
            QByteArray mailbox;
            for (int count = random.bounded(2, 6); count > 0; --count) {
                QByteArray message = headers + '\n';
                for (int length = random.bounded(12); length > 0; --length)
                    message += lines[random.bounded(lines.size())];
                mailbox += (round % 3 ? envelope : "From - \n") + message + '\n';
                messages << message.replace('\n', end);
            }
            QCOMPARE(messagesOf(mailbox.replace('\n', end)), messages);
        }
    }

    void undoesQuoting()
    {
        QCOMPARE(messagesOf((envelope + headers + "\n>From here\n>>From there\n> From afar\n\n").repeated(2)),
                 QByteArrayList(2, headers + "\nFrom here\n>From there\n> From afar\n"));
    }

    void believesALengthOnlyIfItFits()
    {
        const QByteArray body = "See:\n\n" + envelope + headers + "\nQuoted\n";
        const auto stating = [&](qsizetype length) {
            return envelope + headers + "Content-Length: " + QByteArray::number(length) + "\n\n" + body + '\n';
        };
        QCOMPARE(messagesOf(stating(body.size()).repeated(2)).size(), 2);
        QCOMPARE(messagesOf(stating(body.size() + 20).repeated(2)).size(), 4);
        QCOMPARE(messagesOf(stating(1'000'000).repeated(2)).size(), 4);
    }

    void keepsAnAttachedMessageButEndsOneThatIsCutShort()
    {
        const QByteArray open = envelope + headers + "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nPatch:\n\n";
        QCOMPARE(messagesOf((open + envelope + headers + "\nDiff\n--b--\n\n").repeated(2)).size(), 2);
        QCOMPARE(messagesOf(open + open + "--b--\n\n" + open).size(), 3);
    }

    void tellsMessagesWithoutHeadersApart()
    {
        const QByteArrayList messages =
            messagesOf(envelope + "\nYes\n\n" + QByteArray(envelope).replace("ann", "bob") + "\nYes\n\n");
        QCOMPARE(messages.size(), 2);
        QVERIFY(messages[0] != messages[1]);
    }

    void takesOneMessageForNoMailbox() { QVERIFY(messagesOf(envelope + headers + "\nAlone\n").isEmpty()); }

    void decodesOldNames()
    {
        QCOMPARE(decodeEntryNames({"Gr\x94\xE1"
                                   "e.txt",
                                   "a", "é"}),
                 (QStringList{"Größe.txt", "a", "é"}));
        QCOMPARE(decodeEntryNames({"r\xE9sum\xE9.doc"}), QStringList{"résumé.doc"});
        QCOMPARE(decodeEntryNames({"\x83\x65\x83\x58\x83\x67\x82\xCC\x83\x74\x83\x40\x83\x43\x83\x8B.txt"}),
                 QStringList{"テストのファイル.txt"});
    }

    void reportsWhatOnlyStartsLikeAnArchive()
    {
        QBuffer file;
        file.setData("Rar!\x1A\7 and no more of one");
        file.open(QIODevice::ReadOnly);
        UnpackingBudget budget{1 << 20};
        QStringList reasons;
        const EntryVisitor note = [&](const ContainerEntry& entry) { reasons << entry.problems.value(0).reason; };
        QVERIFY(readArchive(file, ContainerKind::Archive, {}, budget, note, {}));
        QCOMPARE(reasons, QStringList{"corrupt"});
    }

    void stopsABombAtItsBudget()
    {
        QByteArray bomb(100'000, 0);
        size_t size = 0;
        archive* writer = archive_write_new();
        archive_write_set_format_zip(writer);
        archive_write_open_memory(writer, bomb.data(), size_t(bomb.size()), &size);
        const QByteArray zeros(1 << 20, 0);
        for (int number = 0; number < 10; ++number) {
            archive_entry* entry = archive_entry_new();
            archive_entry_set_pathname(entry, QByteArray::number(number));
            archive_entry_set_filetype(entry, AE_IFREG);
            archive_write_header(writer, entry);
            archive_write_data(writer, zeros.data(), size_t(zeros.size()));
            archive_entry_free(entry);
        }
        archive_write_free(writer);
        bomb.truncate(qsizetype(size));

        QBuffer file(&bomb);
        file.open(QIODevice::ReadOnly);
        UnpackingBudget budget{5 << 19};
        QStringList entries;
        const EntryVisitor note = [&](const ContainerEntry& entry) {
            entries << QString("%1 %2 %3")
                           .arg(entry.place)
                           .arg(entry.content.bytes.size() >> 20)
                           .arg(entry.problems.value(0).reason)
                           .trimmed();
        };
        QVERIFY(readArchive(file, ContainerKind::Zip, {}, budget, note, [](const QString&) { return true; }));
        QCOMPARE(entries, (QStringList{"0 1", "1 1", "2 0 over-limit", "0 over-limit"}));
    }
};

QTEST_GUILESS_MAIN(UnpackingTest)
#include "unpacking_test.moc"
