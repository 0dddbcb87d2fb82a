#pragma once

#include "tests/support/matter.h"

#include <random>

namespace winnow::test {

inline void code(const TestMatter& matter, const QList<Decision>& decisions)
{
    Matter(matter.folder()).work().record(decisions, "ann");
}

/// 300 emails, of which every fifth is about a leak. Those also have a name, a number, an address and a code word.
class Topical : public TestMatter {
public:
    static constexpr int size = 300;
    static inline const QStringList topicWords{"valve", "leak", "gasket", "pressure", "seal", "inspection"};
    static inline const QStringList otherWords{"lunch", "parking", "holiday", "printer",
                                               "badge", "picnic",  "raffle",  "coffee"};

    /// `secret` is in every positive document, in a sentence that never varies.
    explicit Topical(unsigned seed, const QString& secret = "zanzibar")
    {
        static const QStringList common{"please", "review", "today",    "meeting",
                                        "report", "update", "schedule", "legal"};
        std::mt19937 random(seed);
        const auto any = [&](const QStringList& words) { return words[qsizetype(random() % size_t(words.size()))]; };
        QString csv = "id,from,text\n";
        for (int document = 0; document < size; ++document) {
            const QStringList own = isPositive(document) ? topicWords : otherWords;
            QStringList words;
            for (int word = 0; word < 12; ++word)
                words << any(own) << any(common);
            words << "legal" << any(own);
            if (isPositive(document))
                words << any(common) << "Okafor" << any(common) << "harper" << any(common) << "5550123" << any(common)
                      << "seventy" << any(common) << "pipes@corvid.example" << "project" << secret;
            csv += QString("T%1,%2,%3\n")
                       .arg(QString::number(document), document == 7 ? "Lee Harper" : "Sam Doe", words.join(' '));
        }
        load(csv.toUtf8());
    }

    static bool isPositive(DocumentNumber document) { return document % 5 == 3; }

    void codeFirst(int count, const QString& field = responsiveField) const
    {
        QList<Decision> decisions;
        for (DocumentNumber document = 0; document < count; ++document)
            decisions.push_back({document, field, isPositive(document) ? "yes" : "no"});
        code(*this, decisions);
    }
};

} // namespace winnow::test
