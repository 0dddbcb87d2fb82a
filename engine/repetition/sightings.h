#pragma once

#include "engine/index/index.h"
#include "engine/repetition/fingerprint.h"

namespace winnow {

/// The fewest unrelated messages that boilerplate is found under.
inline constexpr int unrelatedNeeded = 5;

/// One place where a sentence stands.
struct Sighting {
    Fingerprint sentence = 0;
    /// How the message that it is part of opens. A document holds its own message and each one that it quotes, so
    /// every copy and quotation of a message has the same opening.
    Fingerprint opening = 0;
    Fingerprint subject = 0; ///< The document's, as is the sender.
    Fingerprint sender = 0;
    DocumentNumber document = 0;
    bool isQuoted = false;       ///< Its message is beneath a quoted header.
    bool isWholeMessage = false; ///< Its message has said nothing rare before it.
};

/// The sentences of the body, in order.
std::vector<Span> sentencesOf(Tokens tokens);

Fingerprint senderOf(Tokens tokens);

/// Where each sentence that is common enough to be boilerplate closes a message, by sentence and then by document.
std::vector<Sighting> sightingsIn(const Index& index, const std::stop_token& stop);

} // namespace winnow
