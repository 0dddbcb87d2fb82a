// winnow-reader: parses the files that an import sends it, one at a time, until its input ends.

#include "engine/formats/reading.h"
#include "engine/intake/reader_protocol.h"

#include <QtEndian>
#include <cstdio>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#endif

using namespace winnow;

int main()
{
#ifdef Q_OS_WIN
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    // C's streams wait for a whole message, where QFile would return what a pipe happens to hold.
    for (quint32 size = 0; std::fread(&size, sizeof size, 1, stdin) == 1;) {
        QByteArray request(qFromBigEndian(size), Qt::Uninitialized);
        if (std::fread(request.data(), request.size(), 1, stdin) != 1)
            return 1;
        Content content;
        unpack(request, content.name, content.bytes);
        QList<Item> family;
        readContent(content, -1, family);
        const QByteArray reply = packed(packed(family));
        if (std::fwrite(reply.data(), reply.size(), 1, stdout) != 1 || std::fflush(stdout) != 0)
            return 1;
    }
}
