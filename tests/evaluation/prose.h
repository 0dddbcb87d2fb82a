#pragma once

#include "engine/text/table.h"

#include <random>

namespace winnow::test {

/// Made-up text, the same on every run.
class Prose {
public:
    /// Words drawn from a vocabulary of 676.
    QString words(int count)
    {
        QStringList words;
        while (words.size() < count)
            words << QString("wo") + letter() + letter();
        return words.join(' ');
    }

private:
    QChar letter() { return QChar(int('a' + m_random() % 26)); }

    std::mt19937 m_random;
};

} // namespace winnow::test
