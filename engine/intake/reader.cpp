#include "engine/intake/reader.h"

#include "engine/intake/content.h"
#include "engine/intake/reader_protocol.h"
#include "engine/text/error.h"
#include "engine/text/worker.h"

#include <QDeadlineTimer>
#include <QtEndian>

namespace winnow {

Reader::~Reader()
{
    m_process.close();
}

QList<Item> Reader::read(const QByteArray& bytes, const QString& name, const std::stop_token& stop)
{
    // A process may die for reasons of its own, such as what an earlier file did to it, so a fresh one decides.
    for (int attempt = 0; attempt < 2; ++attempt)
        if (auto family = ask(bytes, name, stop))
            return std::move(*family);
    return {unreadItem(name, {"corrupt", "The reader crashed on this file."})};
}

std::optional<QList<Item>> Reader::ask(const QByteArray& bytes, const QString& name, const std::stop_token& stop)
{
    if (m_process.state() != QProcess::Running) {
        m_process.setStandardErrorFile(QProcess::nullDevice());
        startWorker(m_process, "winnow-reader");
    }
    m_process.write(packed(packed(name, bytes)));

    const std::chrono::seconds allowed(60 + (bytes.size() >> 20));
    const QDeadlineTimer deadline(allowed);
    const auto replied = [this] {
        quint32 size = 0;
        return m_process.peek(reinterpret_cast<char*>(&size), sizeof size) == sizeof size &&
               m_process.bytesAvailable() >= qint64(sizeof size) + qFromBigEndian(size);
    };
    while (!replied()) {
        throwIfStopped(stop);
        if (m_process.state() != QProcess::Running) {
            m_process.close();
            return std::nullopt;
        }
        if (deadline.hasExpired()) {
            m_process.close();
            return QList{unreadItem(
                name, {"over-limit", QString("Reading it took more than %1 seconds.").arg(allowed.count())})};
        }
        m_process.waitForReadyRead(100);
    }

    QByteArray reply;
    QList<Item> family;
    unpack(m_process.readAll(), reply);
    unpack(reply, family);
    return family;
}

} // namespace winnow
