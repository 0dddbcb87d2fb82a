// winnow-reader, except that it fails on any file, attachment or entry whose name says how.

#include "engine/formats/heartbeat.h"
#include "engine/formats/serving.h"

#include <QThread>

int main(int, char** argv)
{
    return winnow::serveReader(QByteArray(argv[2]).toInt(), [](const QString& step) {
        const bool unpacking = step.contains(" @ ");
        if (step.endsWith(unpacking ? "crash-unpacking" : "crash") && (unpacking || !step.contains(" > ")))
            std::abort();
        if (unpacking)
            return;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) // No limit on memory is set then.
        if (step.endsWith("hoard"))
            std::get_new_handler()();
#endif
        for (std::vector<std::vector<char>> hoard; step.endsWith("hoard");)
            hoard.emplace_back().reserve(256 << 20);
        for (int second = 0; step.endsWith("hang") || (step.endsWith("slow") && second < 8); ++second) {
            QThread::sleep(1);
            if (step.endsWith("slow"))
                winnow::stillReading();
        }
    });
}
