#include "engine/formats/binary.h"
#include "engine/formats/compound.h"
#include "engine/formats/office_art.h"

#include <QRegularExpression>

namespace winnow {
namespace {

using namespace binary;

/// Takes the file out of what Windows' Object Packager makes. Other programs' data is the file already.
void openPackage(QByteArrayView data, Content& content)
{
    constexpr int embedded = 3;
    const qint64 labelEnd = data.indexOf('\0', 2);
    const qint64 pathEnd = data.indexOf('\0', labelEnd + 1);
    if (u16(data, 0) != 2 || labelEnd < 0 || pathEnd < 0 || u16(data, pathEnd + 3) != embedded) {
        content.bytes = data.toByteArray();
        return;
    }
    const qint64 sizeAt = pathEnd + 9 + u32(data, pathEnd + 5);
    const QByteArrayView file = slice(data, sizeAt + 4, u32(data, sizeAt));
    QString path = decodeCodePage(data.sliced(labelEnd + 1, pathEnd - labelEnd - 1), 1252);
    if (const QByteArrayView wide = from(data, sizeAt + 4 + file.size());
        wide.size() > 4 && u32(wide, 0) > 0 && u32(wide, 0) * 2 + 4 <= wide.size())
        path = utf16(wide, 4, u32(wide, 0));
    static const QRegularExpression folders(R"(^.*[\\/])");
    content.name = Prose(path.remove(folders)).text().trimmed();
    content.bytes = file.toByteArray();
}

/// The wrapping of OLE 1, which RTF still uses: the class, two more names, and the data.
void openFirstVersion(QByteArrayView bytes, Content& content)
{
    qint64 at = 8;
    for (int name = 0; name < 3; ++name)
        at += 4 + u32(bytes, at);
    openPackage(slice(bytes, at + 4, u32(bytes, at)), content);
}

void openCompound(const CompoundFolder& folder, Content& content)
{
    if (folder.has("\1Ole10Native"))
        return openPackage(from(folder.stream("\1Ole10Native"), 4), content);
    for (const char* name : {"Package", "package_stream", "EmbeddedOdf", "CONTENTS"})
        if (const QByteArray file = folder.stream(name);
            file.startsWith("PK\3\4") || file.startsWith("%PDF") || file.startsWith("BM") || isCompoundFile(file))
            content.bytes = file;
}

} // namespace

Content withoutOleWrapper(const Content& content)
{
    Content inner = content;
    try {
        if (inner.bytes.startsWith(QByteArrayView("\1\5\0\0\2\0\0\0", 8)))
            openFirstVersion(content.bytes, inner);
        if (isCompoundFile(inner.bytes))
            openCompound(CompoundFolder(inner.bytes), inner);
    } catch (const InputError&) {
        return inner; // Whatever reads it next says what is wrong with it.
    }
    return inner;
}

} // namespace winnow
