// TNEF and compressed RTF: any bytes must give an item or a problem, and nothing else.

#include "engine/formats/compressed_rtf.h"
#include "engine/formats/mapi_details.h"
#include "engine/formats/mapi_people.h"
#include "engine/formats/tnef.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    using namespace winnow;
    const QByteArrayView bytes(data, qsizetype(size));
    expandRtf(bytes);
    personOfEntryId(bytes.toByteArray(), {});
    const MapiItem item = readTnef(bytes);
    expandRtf(item.properties.bytes(MapiId::CompressedRtf));
    item.properties.time(MapiId::SubmitTime);
    detailsOfItem(item);
    ExchangeAddresses known;
    learnAddresses(item, known);
    peopleOfItem(item, known);
    return 0;
}
