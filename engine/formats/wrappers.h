#pragma once

#include "engine/formats/email.h"

/// The ways in which mail hides a body or a file inside something else.
namespace winnow {

/// What a wrapper holds, if the attachment is one: the winmail.dat of the message with this subject, content that is
/// signed and not encrypted, or a signature, which holds nothing. Signatures are not verified.
std::optional<MessageParts> unwrapAttachment(const Content& attachment, const QString& subject, int depth = 0);

/// Moves the uuencoded files in the body to the attachments.
void takeUuencodedFiles(MessageParts& parts);

} // namespace winnow
