#pragma once

#include "engine/expertise/import.h"
#include "engine/expertise/staffing.h"
#include "engine/text/progress.h"

/// What the firm's directory needs from the rest of the engine: the reader, reports and the open matter.
namespace winnow {

class Matter;

/// Reads a table, or a folder of saved pages and documents. A file in the folder that has no text to read gets a
/// notice. Throws InputError, and refuses a folder that holds a matter under review.
FirmTable readFirmSource(FirmTableKind kind, const QString& path, const QStringList& moreHeadings = {},
                         const Monitor& monitor = {});

/// The ids of the attorneys who are screened from a matter. Screens are part of its work product, since the directory
/// must not show that the matter exists.
QSet<QString> screenedAttorneys(const Matter& matter);
void setScreened(Matter& matter, const QString& attorney, bool isScreened, const QString& author);

/// Saves a team and the firm's publishable experience as PDF, XLSX or CSV, by the path's suffix. It holds nothing of a
/// confidential matter, and nobody who may not be suggested.
void exportPitch(const Advisor& advisor, const TeamProposal& proposal, const QString& path);

} // namespace winnow
