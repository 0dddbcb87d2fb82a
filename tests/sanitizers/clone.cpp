// QProcess starts a child that shares its parent's memory until it runs a program, which ends the thread sanitizer.
// Every program of that build therefore has this in place of the C library's clone().

#ifdef __SANITIZE_THREAD__
#include <cstdarg>
#include <sched.h>

extern "C" int __interceptor_clone(int (*)(void*), void*, int, void*, ...);

extern "C" int clone(int (*child)(void*), void* stack, int flags, void* argument, ...) noexcept
{
    std::va_list rest;
    va_start(rest, argument);
    int* descriptor = va_arg(rest, int*);
    va_end(rest);
    return __interceptor_clone(child, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, descriptor, nullptr, nullptr);
}
#endif
