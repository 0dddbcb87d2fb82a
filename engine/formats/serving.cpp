#include "engine/formats/serving.h"

#include "engine/formats/heartbeat.h"
#include "engine/formats/reading.h"
#include "engine/formats/rendering.h"
#include "engine/formats/steps.h"
#include "engine/formats/unpacking.h"
#include "engine/intake/rendition_protocol.h"

#include <QFile>
#include <QtEndian>
#include <cstdio>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <csignal>
#include <sys/prctl.h>
#endif

namespace winnow {
namespace {

void confine([[maybe_unused]] int megabytes)
{
#ifdef Q_OS_WIN
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    limits.ProcessMemoryLimit = size_t(megabytes) << 20;
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
#elif !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // A sanitizer reserves terabytes.
    const rlimit memory{rlim_t(megabytes) << 20, rlim_t(megabytes) << 20};
    setrlimit(RLIMIT_DATA, &memory);
    const rlimit none{}; // A core dump would put the client's documents outside the matter.
    setrlimit(RLIMIT_CORE, &none);
#endif
#ifdef Q_OS_LINUX
    prctl(PR_SET_PDEATHSIG, SIGKILL); // Or one that hangs would outlive an import that is killed.
#endif
    std::set_new_handler([] { std::_Exit(readerOutOfMemory); });
}

/// Standard output, for replies alone: whatever a library prints there goes to standard error instead.
std::FILE* takeOutput()
{
    const int output = dup(fileno(stdout));
    dup2(fileno(stderr), fileno(stdout));
#ifdef Q_OS_WIN
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(output, _O_BINARY);
#endif
    return fdopen(output, "wb");
}

template <typename... Values>
void send(std::FILE* output, ReaderSignal signal, const Values&... values)
{
    const QByteArray message = packed(signal, values...);
    const quint32 size = qToBigEndian(quint32(message.size()));
    if (std::fwrite(&size, sizeof size, 1, output) != 1 ||
        std::fwrite(message.data(), size_t(message.size()), 1, output) != 1 || std::fflush(output) != 0)
        std::_Exit(1);
}

/// C's streams wait for a whole message, where QFile would return what a pipe happens to hold.
std::optional<ReaderRequest> receive()
{
    quint32 size = 0;
    if (std::fread(&size, sizeof size, 1, stdin) != 1)
        return std::nullopt;
    QByteArray message(qFromBigEndian(size), Qt::Uninitialized);
    if (std::fread(message.data(), size_t(message.size()), 1, stdin) != 1)
        return std::nullopt;
    ReaderRequest request;
    unpack(message, request);
    return request;
}

std::filesystem::path pathOf(const QByteArray& spelling)
{
    using Unit = std::filesystem::path::value_type;
    return std::basic_string_view(reinterpret_cast<const Unit*>(spelling.data()),
                                  size_t(spelling.size()) / sizeof(Unit));
}

} // namespace

int serveReader(int megabytes, const std::function<void(const QString&)>& observe)
{
    confine(megabytes);
    std::FILE* const output = takeOutput();
    stillReading = [output] { send(output, ReaderSignal::Step, currentStep()); };
    stillReading();
    try {
        while (const std::optional<ReaderRequest> request = receive()) {
            watchSteps(request->failed, [&](const QString& step) {
                stillReading();
                observe(step);
            });
            observe(request->content.name);
            QList<Item> family;
            if (request->unpacks)
                unpackContainer(pathOf(request->path), request->content,
                                [&](const UnpackedEntry& entry) { send(output, ReaderSignal::Entry, entry); });
            else
                readContent(request->content, -1, family);
            send(output, ReaderSignal::Done, family);
        }
    } catch (const std::bad_alloc&) {
        return readerOutOfMemory;
    }
    return 0;
}

int serveRendition(int megabytes)
{
    confine(megabytes);
    QFile input;
    QFile output;
    if (!output.open(takeOutput(), QIODevice::WriteOnly) || !input.open(stdin, QIODevice::ReadOnly))
        return 1;
    RenditionRequest request;
    unpack(input.readAll(), request);
    const QByteArray reply = packed(renditionOf(request));
    return output.write(reply) == reply.size() && output.flush() ? 0 : 1;
}

} // namespace winnow
