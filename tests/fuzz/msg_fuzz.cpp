// MSG files, and mail with its wrappers and uuencoded files: reading never throws or crashes.

#include "engine/formats/email.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    winnow::partsOfEmail({QByteArray(data, qsizetype(size))});
    return 0;
}
