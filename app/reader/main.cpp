// winnow-reader read MEGABYTES: parses the files that an import sends it, one at a time, until its input ends.
// winnow-reader view MEGABYTES: draws one page, grid or formatted message for the window.

#include "engine/formats/serving.h"

int main(int argc, char** argv)
{
    if (argc == 3 && QByteArray(argv[1]) == "read")
        return winnow::serveReader(QByteArray(argv[2]).toInt());
    if (argc == 3 && QByteArray(argv[1]) == "view")
        return winnow::serveRendition(QByteArray(argv[2]).toInt());
    return 2;
}
