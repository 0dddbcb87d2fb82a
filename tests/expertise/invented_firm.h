#pragma once

#include "engine/expertise/directory.h"

#include <cmath>
#include <random>

namespace winnow::test {

/// A firm of any size in an invented language. Words follow Zipf's law: most come from 50,000 common ones, some from
/// the practice's own, and some from those that practices 2n and 2n + 1 share. Bios have 200 words and narratives 60.
inline Firm inventFirm(int attorneys, int matters, int practices, unsigned seed = 0)
{
    std::mt19937 random(seed);
    const auto spelled = [](unsigned number) {
        QString word;
        for (number += 100; number > 0; number /= 50)
            word += QString(QChar("bdfgkmnprt"[number % 10])) + QChar("aiouy"[number / 10 % 5]);
        return word + 'x';
    };
    const auto zipf = [&](double words) { return unsigned(std::pow(words, double(random() % 10'000) / 10'000)); };
    const auto textOf = [&](unsigned practice, int words) {
        QString text;
        for (int word = 1; word <= words; ++word) {
            const unsigned source = random() % 10;
            text += spelled(source < 2   ? 50'000 + 300 * practice + zipf(300)
                            : source < 3 ? 500'000 + 300 * (practice / 2) + zipf(300)
                                         : zipf(50'000));
            text += word % 20 == 0 ? ". " : " ";
        }
        return text;
    };

    Firm firm;
    for (int practice = 0; practice < practices; ++practice)
        firm.practices.append({"Field " + spelled(900'000 + practice), textOf(practice, 30)});
    for (int number = 0; number < attorneys; ++number)
        firm.attorneys.append(
            {{.id = QString("A%1").arg(number), .importedPractices = {firm.practices[number % practices].name}},
             QString("Pat Q%1").arg(spelled(number)),
             {},
             {},
             textOf(number % practices, 200)});
    for (int number = 0; number < matters; ++number) {
        const auto lead = int(random() % attorneys);
        QStringList team{firm.attorneys[lead].id, firm.attorneys[(lead + practices * (random() % 5)) % attorneys].id};
        if (random() % 2 == 0)
            team << firm.attorneys[qsizetype(random() % attorneys)].id;
        team.removeDuplicates();
        firm.matters.append(
            {{.id = QString("M%1").arg(number), .importedPractices = firm.attorneys[lead].importedPractices},
             {},
             textOf(lead % practices, 60),
             {},
             team});
    }
    return firm;
}

} // namespace winnow::test
