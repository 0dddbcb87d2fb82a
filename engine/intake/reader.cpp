#include "engine/intake/reader.h"

#include "engine/intake/digest.h"
#include "engine/text/error.h"
#include "engine/text/worker.h"

#include <QDeadlineTimer>
#include <QScopeGuard>
#include <QSet>
#include <QtEndian>
#include <span>

namespace winnow {
namespace {

/// Each failure means reading the file again, so past this many the rest of it is given up.
constexpr int failedStepLimit = 100;

} // namespace

Reader::~Reader()
{
    m_process.close();
}

QList<Item> Reader::read(const Content& content, const std::stop_token& stop)
{
    QList<Item> family;
    const Listener listen = [&](ReaderSignal, QDataStream& message) { message >> family; };
    if (const auto problem = insist({.content = content}, content.bytes.size(), listen, stop)) {
        family = {unreadItem(content.name, *problem)};
        family.first().fingerprint = content.bytes.isEmpty() ? QByteArray() : digestOf(content.bytes);
    }
    family.first().original = content.bytes;
    return family;
}

void Reader::unpackFile(const std::filesystem::path& path, const Content& content,
                        const std::function<void(UnpackedEntry&)>& visit, const std::stop_token& stop)
{
    // After a failure the entries come again from the first. Only their digests are kept, as there may be millions.
    QSet<QByteArray> seen;
    const auto visitOnce = [&](UnpackedEntry& entry) {
        const qsizetype before = seen.size();
        seen << digestOf(packed(entry.kind, entry.place));
        if (seen.size() > before)
            visit(entry);
    };
    const Listener listen = [&](ReaderSignal signal, QDataStream& message) {
        if (UnpackedEntry entry; signal == ReaderSignal::Entry) {
            message >> entry;
            visitOnce(entry);
        }
    };
    const auto spelling = std::as_bytes(std::span(path.native()));
    const ReaderRequest request{true, {reinterpret_cast<const char*>(spelling.data()), std::ssize(spelling)}, content};
    std::error_code error;
    const qint64 size = path.empty() ? content.bytes.size() : qint64(std::filesystem::file_size(path, error));
    if (const auto problem = insist(request, error ? 0 : size, listen, stop)) {
        UnpackedEntry rest{UnpackedEntry::Unopened, {}, {.name = content.name}, {*problem}};
        visitOnce(rest);
    }
}

std::optional<Problem> Reader::insist(ReaderRequest request, qint64 size, const Listener& listen,
                                      const std::stop_token& stop)
{
    QSet<QString> suspects;
    while (const auto failure = ask(request, size, listen, stop)) {
        // A process may die for reasons of its own, such as what an earlier file did to it, so a fresh one decides.
        if (failure->problem.reason == "corrupt" && !suspects.contains(failure->step))
            suspects << failure->step;
        else if (failure->step.isEmpty() || request.failed.contains(failure->step) ||
                 request.failed.size() == failedStepLimit)
            return failure->problem;
        else
            request.failed.insert(failure->step, failure->problem);
    }
    return std::nullopt;
}

std::optional<Reader::Failure> Reader::ask(const ReaderRequest& request, qint64 size, const Listener& listen,
                                           const std::stop_token& stop)
{
    if (m_process.state() != QProcess::Running)
        start();
    // A process that is left in the middle of a reply is of no more use.
    QScopeGuard abandon([this] { m_process.close(); });
    m_process.write(packed(packed(request)));

    const std::chrono::seconds allowed(m_setup.patience + std::min<qint64>(size >> 20, m_setup.patience * 10LL));
    QString step;
    for (ReaderSignal signal = ReaderSignal::Step; signal != ReaderSignal::Done;) {
        throwIfStopped(stop);
        for (const QDeadlineTimer deadline(allowed); !hasMessage(); m_process.waitForReadyRead(100)) {
            throwIfStopped(stop);
            if (m_process.state() != QProcess::Running && m_process.exitCode() == readerOutOfMemory)
                return Failure{
                    step, {"over-limit", QString("Reading it took more than %1 MB of memory.").arg(m_setup.megabytes)}};
            if (m_process.state() != QProcess::Running)
                return Failure{step, {"corrupt", "The reader crashed on it."}};
            if (deadline.hasExpired())
                return Failure{
                    step,
                    {"over-limit",
                     QString("Reading it made no progress for %1.").arg(counted(allowed.count(), "second"))}};
        }
        QByteArray bytes;
        QDataStream pipe(&m_process);
        pipe >> bytes;
        QDataStream message(bytes);
        message >> signal;
        if (signal == ReaderSignal::Step)
            message >> step;
        else
            listen(signal, message);
    }
    abandon.dismiss();
    return std::nullopt;
}

void Reader::start()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("OMP_THREAD_LIMIT", "1"); // Tesseract's threads only get in each other's way.
    if (!m_setup.spool.isEmpty())
        for (const char* name : {"TMPDIR", "TMP"})
            environment.insert(name, m_setup.spool);
    m_process.setProcessEnvironment(environment);
    m_process.setStandardErrorFile(QProcess::nullDevice());

    // It greets, so that a program that cannot run at all is not taken for a crash on every file.
    for (int attempt = 0; attempt < 3; ++attempt) {
        m_process.close();
        startWorker(m_process, m_setup.program, {"read", QString::number(m_setup.megabytes)});
        for (bool alive = true; alive && !hasMessage();)
            alive = m_process.waitForReadyRead(-1);
        if (!m_process.readAll().isEmpty())
            return;
    }
    throw Error(QString("%1 does not run. Install Winnow again.").arg(m_process.program()));
}

bool Reader::hasMessage()
{
    quint32 size = 0;
    return m_process.peek(reinterpret_cast<char*>(&size), sizeof size) == sizeof size &&
           m_process.bytesAvailable() >= qint64(sizeof size) + qFromBigEndian(size);
}

} // namespace winnow
