#include "engine/occurrence/trainer.h"

#include "engine/occurrence/packing.h"
#include "engine/text/error.h"
#include "engine/text/worker.h"

#include <cmath>

namespace winnow {
namespace {

constexpr int millisecondsBetweenStopChecks = 20;

Error failureOf(QProcess& process)
{
    const QString message = QString::fromUtf8(process.readAllStandardError()).trimmed();
    return Error("Cannot train the occurrence model: " +
                 (message.isEmpty() ? "winnow-trainer ended unexpectedly." : message));
}

} // namespace

Trained runTrainer(const Examples& examples, const QStringList& options, const std::stop_token& stop)
{
    const std::string request = pack(examples.words, examples.windowStarts, examples.documentStarts, examples.positive,
                                     examples.heldOutFrom, examples.embedding);

    // Some BLAS libraries start a thread for each core as they load, before the trainer can say otherwise.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"})
        environment.insert(name, "1");
    QProcess process;
    process.setProcessEnvironment(environment);
    startWorker(process, "winnow-trainer", QStringList{QString::number(request.size())} + options);

    // Its input stays open: the trainer takes the end of it to mean that this process has died.
    process.write(request.data(), qint64(request.size()));
    while (process.state() != QProcess::NotRunning) {
        if (stop.stop_requested())
            process.kill();
        process.waitForFinished(millisecondsBetweenStopChecks);
    }
    throwIfStopped(stop);

    Trained trained;
    Network& network = trained.network;
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0 ||
        !unpack(process.readAllStandardOutput().toStdString(), network.embedding, network.filters, network.output,
                network.biases, trained.logOdds))
        throw failureOf(process);
    return trained;
}

OccurrenceModel foldChecked(WordRows rows, Trained trained, const CodedOccurrences& first, int radius)
{
    std::optional model = OccurrenceModel::fold(std::move(rows), std::move(trained.network), radius);
    // They differ if the trainer is from another version or its weights are not numbers.
    const auto agree = [&](Span occurrence, float expected) {
        return std::abs(model->logOdds(first.tokens, occurrence) - expected) < 1e-2F;
    };
    if (!model || !std::ranges::equal(first.occurrences, trained.logOdds, agree))
        throw Error("Cannot use the occurrence model that winnow-trainer made. Install Winnow again.");
    return std::move(*model);
}

} // namespace winnow
