#pragma once

#include "engine/formats/reading.h"

#include <gmime/gmime.h>

namespace winnow {

struct Unreference {
    void operator()(void* object) const { g_object_unref(object); }
};

template <typename T>
using Owned = std::unique_ptr<T, Unreference>;

/// What a message's tree of MIME parts holds.
struct MessageParts {
    QString body;
    QList<Content> attachments;
};

MessageParts readParts(GMimeObject* root);

} // namespace winnow
