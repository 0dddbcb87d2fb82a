#pragma once

#include "engine/store/collection.h"

namespace winnow::test {

/// Writes `count` documents of invented mail, as FOLDER/CUSTODIAN/mail.mbox. No two are alike, and the same source and
/// seed give the same bytes. The words, lengths, subjects and names are drawn from the emails of `source`.
///
/// The mail has threads that quote their history, attachments and revised drafts of them, signatures and footers. The
/// people and the vocabulary grow without end, as about the 2/3 power of the count (Heaps' law).
/// Throws InputError if `source` has no email with text.
void generateMail(const Collection& source, const QString& folder, int count, quint64 seed);

} // namespace winnow::test
