#pragma once

#include "engine/repetition/threads.h"

namespace winnow {

/// The first form of the person who sent it; -1 if it names no sender.
FormNumber senderOf(const Correspondence& mail, const MessagePart& part);

/// The first form of each person in the fields from `first` to `last`, in order and once each.
std::vector<FormNumber> peopleIn(const Correspondence& mail, const MessagePart& part, Field first, Field last);

/// Whether nothing would be lost by reading `later` alone, in which `quotation` is where `earlier` is quoted.
bool holdsWhole(const ThreadEvidence& evidence, DocumentNumber later, const MessagePart& quotation,
                DocumentNumber earlier);

} // namespace winnow
