#pragma once

#include "engine/expertise/advisor.h"

namespace winnow {

enum class TagStanding : std::uint8_t { Recorded, Accepted, Inferred, Rejected };

/// "recorded", "accepted", "inferred" or "rejected".
QString nameOf(TagStanding standing);

/// One of an entry's practices, and what supports it.
struct SupportedPractice {
    int practice = 0;
    TagStanding standing = TagStanding::Recorded;
    QStringList sentences;    ///< Of the entry's own text, strongest first.
    std::vector<int> matters; ///< An attorney's matters that have the practice, recorded or inferred.
};

/// Recorded and accepted practices, then inferred ones, then those that staff rejected.
std::vector<SupportedPractice> practicesWithSupport(const Advisor& advisor, int entry);

/// The up to two sentences of an entry's text that most point to a practice.
QStringList supportingSentences(const Advisor& advisor, int entry, int practice);

/// Those who may be suggested and are most like an attorney, by their bios, matters and practices.
std::vector<int> similarAttorneys(const Advisor& advisor, int attorney, size_t count);

} // namespace winnow
