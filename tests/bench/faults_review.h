#pragma once

#include "tests/support/letters.h"

#include <QRandomGenerator>

/// The small review that faults_bench disturbs. Its commands run in a folder that has the matter m and, for what is
/// exported, out. The sources are in ../in.
namespace winnow::test {

struct ReviewStep {
    QString name;    ///< Empty for one that only prepares for the next, and is not disturbed.
    QString command; ///< BACKUP stands for the name of the one that was asked for.
    /// Whether it makes its decisions as one save, so that they are all there or none.
    bool isOneSave = true;
    /// Whether what it prints must be the same when it is run again.
    bool printsResult = false;
};

inline QString reviewIds(int first, int last, const QString& before = {})
{
    QString ids;
    for (int number = first; number <= last; ++number)
        ids += QString(" %1DOC-%2").arg(before).arg(number, 7, 10, QChar('0'));
    return ids;
}

inline QList<ReviewStep> reviewSteps()
{
    return {{"import: mail", "winnow-cli import m ../in/mail"},
            {"import: load file with coding", "winnow-cli import m ../in/rows.csv", false},
            {"coding: command line", "winnow-cli code m responsive no" + reviewIds(20, 49)},
            {"coding: window", "scripted_reviewer m" + reviewIds(50, 52, "code "), false},
            {{}, "winnow-cli backup m"},
            {{}, "winnow-cli bulk m \"NOT zzz\" privilege=no --apply"},
            {{},
             "winnow-cli bulk m confidence privilege=yes basis=attorney_client subject_matter=pumps --mode replace "
             "--apply"},
            {"training", "winnow-cli occurrences m DOC-0000001", true, true},
            {"export: production", "winnow-cli produce m \"custodian:ann\" out/volume --prefix ABC"},
            {"export: privilege log", "winnow-cli privilege-log m out/log.xlsx"},
            {"restore", "winnow-cli restore m BACKUP --yes"}};
}

/// Sixty letters, a third of them in a mailbox, with attachments, copies and a file that cannot be read; and 20 rows.
inline void writeReviewSources(const Scratch& scratch)
{
    QRandomGenerator random(1);
    const auto words = [&](int count) {
        QString text;
        while (count-- > 0)
            text += QString(" w%1").arg(random.bounded(1 + random.bounded(400)));
        return text;
    };
    QByteArray mailbox;
    for (int number = 0; number < 60; ++number) {
        const bool isAdvice = number % 5 == 0;
        const QString body = words(12) +
                             (isAdvice          ? " legal advice in confidence"
                              : number % 5 == 1 ? " legal size paper"
                                                : "") +
                             words(12);
        const QByteArray bytes =
            Letter{isAdvice ? lee : bob, ann, words(3), body, number, {}, number % 7 == 3 ? words(30) : ""}.bytes();
        if (number < 40)
            scratch.write(QString("in/mail/%1/%2.eml").arg(number < 20 ? "ann" : "bob").arg(100 + number), bytes);
        if (number >= 36)
            mailbox += "From bob@acme.example Mon Mar  4 09:00:00 2024\n" + bytes + '\n';
    }
    scratch.write("in/mail/cy/old.mbox", mailbox);
    scratch.write("in/mail/cy/broken.pdf", "%PDF-1.4");
    QString rows = "id,text,responsive,notes\n";
    for (int row = 0; row < 20; ++row)
        rows += QString("R%1,%2,%3,Note %1\n").arg(row).arg(words(20), row % 2 ? "yes" : "no");
    scratch.write("in/rows.csv", rows.toUtf8());
}

} // namespace winnow::test
