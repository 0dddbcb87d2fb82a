#pragma once

#include "engine/deliver/bates.h"

/// PDFs that are drawn from plain text alone, so that nothing can lie under a black box or in their metadata. They need
/// a QGuiApplication, for its fonts.
namespace winnow {

/// How many pages redactedPdf() makes of a text.
int pagesOfRedacted(const QString& text);

/// The text on stamped pages, with each redactionMark as a black box.
QByteArray redactedPdf(const QString& text, const BatesRange& bates);

/// What a slip sheet says.
QString slipSheetText(const BatesRange& bates);
QByteArray slipSheetPdf(const BatesRange& bates);

} // namespace winnow
