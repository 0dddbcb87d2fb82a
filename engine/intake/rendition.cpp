#include "engine/intake/rendition.h"

#include "engine/intake/rendition_protocol.h"
#include "engine/text/error.h"
#include "engine/text/worker.h"

#include <QDeadlineTimer>
#include <QScopeGuard>

namespace winnow {

Rendition requestRendition(const RenditionRequest& request, const std::stop_token& stop)
{
    constexpr int megabytes = 4096;
    constexpr std::chrono::seconds allowed(60);
    QProcess reader;
    const auto ending = qScopeGuard([&] { reader.close(); });
    reader.setStandardErrorFile(QProcess::nullDevice());
    startWorker(reader, "winnow-reader", {"view", QString::number(megabytes)});
    reader.write(packed(request));
    reader.closeWriteChannel();
    for (const QDeadlineTimer deadline(allowed); reader.state() != QProcess::NotRunning; reader.waitForFinished(20)) {
        throwIfStopped(stop);
        if (deadline.hasExpired())
            throw Error(QString("Drawing it took more than %1 seconds.").arg(allowed.count()));
    }
    if (reader.exitStatus() != QProcess::NormalExit || reader.exitCode() != 0)
        throw Error("The reader crashed on this file, or ran out of memory.");

    Rendition rendition;
    unpack(reader.readAll(), rendition);
    for (RawPicture& picture : rendition.pictures)
        if (picture.width < 0 || picture.pixels.size() != qint64(picture.width) * picture.height * 4)
            picture = {};
    return rendition;
}

} // namespace winnow
