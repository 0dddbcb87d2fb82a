#pragma once

#include "engine/formats/email.h"

#include <gmime/gmime.h>

namespace winnow {

struct Unreference {
    void operator()(void* object) const { g_object_unref(object); }
};

template <typename T>
using Owned = std::unique_ptr<T, Unreference>;

/// Must come before any other use of GMime, and costs nothing the second time.
void startGMime();

/// Null if there is no message at all. Damage is added to `problems`.
Owned<GMimeMessage> parseMessage(const QByteArray& bytes, QList<Problem>& problems);

MessageParts readParts(GMimeObject* root);

/// Adds what is another form of the same message: its attachments, and the lines of its body that say something new.
void addAlternative(MessageParts& whole, const MessageParts& other);

} // namespace winnow
