// winnow-trainer SIZE [DROPOUT EPOCHS] reads packed Examples of SIZE bytes from standard input and writes what it
// Trained to standard output, or a sentence to standard error. With the two settings it follows the paper's recipe.
// It ends at once if its input is closed, as happens when its parent dies.

#include "app/trainer/fit.h"
#include "engine/occurrence/packing.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <thread>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/resource.h>
#endif

namespace {

using namespace winnow;

void prepareProcess()
{
#ifdef _WIN32
    SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#else
    setpriority(PRIO_PROCESS, 0, 10);
#endif
}

Examples readExamples(std::size_t size)
{
    std::string bytes(size, '\0');
    Examples examples;
    if (std::fread(bytes.data(), 1, size, stdin) != size ||
        !unpack(bytes, examples.words, examples.windowStarts, examples.documentStarts, examples.positive,
                examples.heldOutFrom, examples.embedding))
        throw std::runtime_error("the examples did not arrive whole.");
    return examples;
}

void endWhenInputCloses()
{
    std::thread([] {
        std::getchar();
        std::_Exit(EXIT_FAILURE);
    }).detach();
}

void answer(const Trained& trained)
{
    const Network& network = trained.network;
    const std::string bytes = pack(network.embedding, network.filters, network.output, network.biases, trained.logOdds);
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
        throw std::runtime_error("the model could not be handed back.");
}

} // namespace

// Leaves by _Exit, since an ordinary exit may wait for the thread that is reading standard input.
int main(int argc, char** argv)
{
    try {
        if (argc != 2 && argc != 4)
            throw std::runtime_error("winnow-trainer is started by Winnow, not by hand.");
        prepareProcess();
        const Examples examples = readExamples(std::stoull(argv[1]));
        endWhenInputCloses();
        answer(argc == 2 ? fit(examples) : fitAsPublished(examples, std::stod(argv[2]), std::stoi(argv[3])));
        std::_Exit(EXIT_SUCCESS);
    } catch (const std::exception& error) {
        // libtorch follows the first line with a stack trace.
        std::fwrite(error.what(), 1, std::strcspn(error.what(), "\n"), stderr);
        std::fflush(stderr);
        std::_Exit(EXIT_FAILURE);
    }
}
