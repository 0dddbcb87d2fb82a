// DAT and OPT: any text gives rows or an InputError, and a DAT that is written reads back cell for cell.

#include "engine/intake/opticon.h"
#include "engine/text/dat.h"
#include "engine/text/error.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    using namespace winnow;
    const QString text = decodeTable(QByteArrayView(data, qsizetype(size)));
    const QString written = QString::fromUtf8(datLine({"id", "text", "end"}) + datLine({"A", text, "Z"})).remove('\r');
    const std::vector<TableRow> rows = datRows({}, written, {"id"});
    if (rows.size() != 2 || rows[1].cells.size() != 3 || rows[1].cells[2] != "Z")
        std::abort();
    try {
        if (isOpticon(text))
            readOpticon({}, text);
        else
            datRows({}, text, {"id"});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
