#pragma once

#include "engine/intake/import.h"
#include "engine/intake/reader_protocol.h"

#include <QProcess>

namespace winnow {

/// Reads files in a winnow-reader process, so that a parser that crashes, hangs or runs out of memory costs one item:
/// the attachment or entry that it was reading, which then has a problem that says so.
class Reader {
public:
    explicit Reader(ReaderSetup setup = {}) : m_setup(std::move(setup)) {}
    ~Reader();

    /// The content as an item, followed by its attachments.
    QList<Item> read(const Content& content, const std::stop_token& stop);

    /// Visits, once each, a container and all that it holds; nothing, if it is no container. The file at `path` is
    /// read in place of the content's bytes, unless `path` is empty.
    void unpackFile(const std::filesystem::path& path, const Content& content,
                    const std::function<void(UnpackedEntry&)>& visit, const std::stop_token& stop);

private:
    using Listener = std::function<void(ReaderSignal, QDataStream&)>;
    struct Failure {
        QString step;
        Problem problem;
    };

    /// Asks until the reply is whole. Returns the problem if the file itself, and not a step in it, is what fails.
    std::optional<Problem> insist(ReaderRequest request, qint64 size, const Listener& listen,
                                  const std::stop_token& stop);
    std::optional<Failure> ask(const ReaderRequest& request, qint64 size, const Listener& listen,
                               const std::stop_token& stop);
    void start();
    bool hasMessage();

    ReaderSetup m_setup;
    QProcess m_process;
};

} // namespace winnow
