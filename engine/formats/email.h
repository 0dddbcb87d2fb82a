#pragma once

#include "engine/formats/reading.h"

#include <QHash>

namespace winnow {

/// What a message's tree of MIME parts holds.
struct MessageParts {
    QString body;
    QList<Content> attachments;
    QString html;                        ///< The body as its sender formatted it; empty if it came only as text.
    QHash<QString, QByteArray> pictures; ///< The attachments that `html` can refer to, by Content-ID.
    QList<Problem> problems;
};

/// If the content is a message (RFC 5322, EMLX, MSG or TNEF), appends it and its attachments to `family` and returns
/// true.
bool readEmail(const Content& content, int parent, QList<Item>& family);

/// The parts of what readEmail() reads; none if the content is not a message.
MessageParts partsOfEmail(const Content& content);

} // namespace winnow
