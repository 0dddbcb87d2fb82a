#pragma once

#include "engine/people/correspondence.h"

namespace winnow {

/// For each form, the first form of the same person. `uses` says how often each occurs. Where there is doubt, forms
/// stay apart: a role given to the wrong person is harder to notice than one that must be given twice.
std::vector<FormNumber> mergeForms(std::span<const NameForm> forms, std::span<const int> uses);

/// Whether one is the other, or lies within it, as ect.enron.com does in enron.com.
bool areOneOrganisation(const QString& domain, const QString& other);

} // namespace winnow
