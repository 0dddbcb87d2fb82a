#pragma once

#include "tests/support/matter.h"

#include <random>

namespace winnow::test {

/// Imports "longtext", of so many bytes and ending in "lastword"; "widemail", to 5,000 people; and "bigfamily", an
/// email with 9,999 attachments.
inline void importOutsize(const TestMatter& matter, qsizetype textLength)
{
    std::mt19937 random;
    const auto prose = [&](qsizetype length) {
        QByteArray text;
        while (text.size() < length) {
            const auto pick = random() % 2000;
            text += pick == 0 ? "legal" : pick < 600 ? "the" : 'w' + QByteArray::number(uint(random() % pick), 36);
            text += random() % 12 ? " " : ".\n";
        }
        return text;
    };
    const QByteArray from = "From: ann@example.com\nDate: 1 Mar 2021 10:00 +0000\n";
    matter.write("in/long.txt", "longtext " + prose(textLength) + "lastword");
    QByteArrayList people;
    for (int i = 0; i < 5000; ++i)
        people << QString("Pat Lee%1 <pat.lee%1@example.com>").arg(i).toUtf8();
    matter.write("in/wide.eml", from + "Subject: widemail\nTo: " + people.join(",\n ") + "\n\n" + prose(2000));
    QByteArray family = from + "Subject: bigfamily\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nAttached.\n";
    for (int i = 1; i < 10'000; ++i)
        family +=
            "--b\nContent-Disposition: attachment; filename=" + QByteArray::number(i) + ".txt\n\n" + prose(300) + '\n';
    matter.write("in/family.eml", family + "--b--\n");
    matter.import("in");
}

} // namespace winnow::test
