#pragma once

#include "app/cli/command.h"

namespace winnow::cli {

QList<Command> peopleCommands();
QList<Command> threadCommands();

/// Adds a document's thread, near-duplicates and participants to what `show` prints.
void addStructure(QJsonObject& object, const Matter& matter, const Document& shown);

/// If the decisions, which all make one choice, code documents privileged, says which have a third party on them.
void warnOfThirdParties(const Matter& matter, const QList<Decision>& decisions);

} // namespace winnow::cli
