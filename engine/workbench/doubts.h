#pragma once

#include "engine/workbench/quality.h"

/// The calls that the models doubt.
namespace winnow {

/// "Coded not privileged by Ann", or "Privilege was left blank by Ann".
QString describeCall(const MatterState& state, DocumentNumber document, const QString& field);

/// Calls that look like the opposite call to a ranking that has not seen them.
QualityFindings disputedCalls(const MatterState& state, const CodingField& field, const std::stop_token& stop);

/// Documents coded not privileged in which an occurrence of a privilege term scores 50 or more.
QualityFindings missedOccurrences(const MatterState& state, const std::stop_token& stop);

} // namespace winnow
