#pragma once

#include "engine/store/collection_writer.h"

#include <QProcess>
#include <stop_token>

namespace winnow {

/// Reads files in the winnow-reader process, so that a parser that crashes or hangs costs one file.
class Reader {
public:
    ~Reader();

    /// The file as an item, followed by its attachments; without the top item's original, which is `bytes`.
    /// If the file makes the process hang, or crash twice, the one item has a problem that says so.
    QList<Item> read(const QByteArray& bytes, const QString& name, const std::stop_token& stop);

private:
    /// Nothing if the process dies.
    std::optional<QList<Item>> ask(const QByteArray& bytes, const QString& name, const std::stop_token& stop);

    QProcess m_process;
};

} // namespace winnow
