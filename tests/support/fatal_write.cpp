// Preloaded into a program, it kills it just before its change to a file whose number is WINNOW_FATAL_WRITE, counting
// from 1. With 0 it only counts, and prints "writes: N" at the end. A kill between two changes leaves the files as a
// kill just before the second does, so these moments stand for all others.

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/stat.h>

namespace {

std::atomic<long> writes = 0;
long fatal = 0;

[[gnu::constructor]] void begin()
{
    const char* number = std::getenv("WINNOW_FATAL_WRITE");
    fatal = number ? std::strtol(number, nullptr, 10) : 0;
    unsetenv("LD_PRELOAD"); // Its workers are left to notice that it has gone.
}

[[gnu::destructor]] void end()
{
    if (fatal == 0)
        std::fprintf(stderr, "writes: %ld\n", writes.load());
}

bool isFile(int descriptor)
{
    struct stat about{};
    return fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode);
}

template <typename Result, typename... Arguments>
Result change(const char* function, bool counts, Arguments... arguments)
{
    if (counts && ++writes == fatal)
        std::raise(SIGKILL);
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, function))(arguments...);
}

} // namespace

// Each takes the name of one of the C library's functions, without clashing with its declaration.
ssize_t onWrite(int file, const void* bytes, size_t size) asm("write");
ssize_t onWriteAt(int file, const void* bytes, size_t size, off64_t at) asm("pwrite64");
int onTruncate(int file, off64_t size) asm("ftruncate64");
int onSync(int file) asm("fdatasync");
int onUnlink(const char* path) asm("unlink");
int onRename(const char* from, const char* to) asm("rename");
int onRenameAt(int folder, const char* from, int toFolder, const char* to, unsigned flags) asm("renameat2");

ssize_t onWrite(int file, const void* bytes, size_t size)
{
    return change<ssize_t>("write", isFile(file), file, bytes, size);
}

ssize_t onWriteAt(int file, const void* bytes, size_t size, off64_t at)
{
    return change<ssize_t>("pwrite64", size > 1, file, bytes, size,
                           at); // SQLite grows its shared memory by single bytes.
}

int onTruncate(int file, off64_t size)
{
    return change<int>("ftruncate64", true, file, size);
}

int onSync(int file)
{
    return change<int>("fdatasync", true, file);
}

int onUnlink(const char* path)
{
    return change<int>("unlink", true, path);
}

int onRename(const char* from, const char* to)
{
    return change<int>("rename", true, from, to);
}

int onRenameAt(int folder, const char* from, int toFolder, const char* to, unsigned flags)
{
    return change<int>("renameat2", true, folder, from, toFolder, to, flags);
}
