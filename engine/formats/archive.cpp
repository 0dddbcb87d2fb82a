#include "engine/formats/archive.h"

#include "engine/formats/entry_names.h"
#include "engine/formats/heartbeat.h"
#include "engine/intake/sources.h"
#include "engine/text/decode.h"

#include <QFileInfo>
#include <QSet>
#include <QTemporaryFile>
#include <archive.h>
#include <archive_entry.h>
#include <clocale>
#include <map>

namespace winnow {
namespace {

/// A container within an archive goes to a temporary file once it is this large.
constexpr qint64 spoolingSize = 64 << 20;

const Problem overBudget{"over-limit", "The archive unpacks to far more than its own size, so unpacking stopped here."};

/// One pass of libarchive over a device.
class ArchivePass {
public:
    ArchivePass(QIODevice& file, ContainerKind kind, const QStringList& passwords) : m_file(file)
    {
        // libarchive gives names in the locale's encoding, and drops those that it cannot.
        [[maybe_unused]] static const bool utf8 = std::ranges::any_of(
            std::array{"C.UTF-8", "UTF-8", ".UTF8"}, [](const char* name) { return std::setlocale(LC_CTYPE, name); });
        const std::map<ContainerKind, std::vector<int (*)(archive*)>> supports{
            {ContainerKind::Zip, {archive_read_support_format_zip}},
            {ContainerKind::Archive,
             {archive_read_support_format_7zip, archive_read_support_format_rar, archive_read_support_format_rar5,
              archive_read_support_format_tar}},
            {ContainerKind::Compressed,
             {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
              archive_read_support_filter_zstd, archive_read_support_filter_lz4, archive_read_support_filter_compress,
              archive_read_support_format_tar, archive_read_support_format_raw, archive_read_support_format_empty}}};
        for (const auto support : supports.at(kind))
            support(get());
        archive_read_set_options(get(), "tar:read_concatenated_archives");
        for (const QString& password : passwords)
            archive_read_add_passphrase(get(), password.toUtf8());

        file.seek(0);
        archive_read_set_callback_data(get(), this);
        archive_read_set_read_callback(get(), [](archive*, void* data, const void** bytes) -> la_ssize_t {
            auto& self = *static_cast<ArchivePass*>(data);
            *bytes = self.m_buffer.data();
            return self.m_file.read(self.m_buffer.data(), self.m_buffer.size());
        });
        archive_read_set_seek_callback(get(), [](archive*, void* data, la_int64_t offset, int whence) -> la_int64_t {
            QIODevice& device = static_cast<ArchivePass*>(data)->m_file;
            const qint64 from = whence == SEEK_END ? device.size() : whence == SEEK_CUR ? device.pos() : 0;
            return offset >= -from && offset <= device.size() - from && device.seek(from + offset) ? device.pos()
                                                                                                   : ARCHIVE_FATAL;
        });
        m_opened = archive_read_open1(get()) == ARCHIVE_OK;
    }

    archive* get() const { return m_archive.get(); }
    int next(archive_entry*& entry) { return m_opened ? archive_read_next_header(get(), &entry) : ARCHIVE_FATAL; }
    bool is(int format) const { return (archive_format(get()) & ARCHIVE_FORMAT_BASE_MASK) == format; }

    /// libarchive crashes if this is asked of an archive that it could not open.
    bool hasEncryption() const { return m_opened && archive_read_has_encrypted_entries(get()) > 0; }

    Problem damage(const QString& what) const
    {
        const QString cause = QString::fromUtf8(archive_error_string(get())).simplified();
        return {"corrupt", cause.isEmpty() ? what + '.' : QString("%1 (%2).").arg(what, cause)};
    }

    Problem encryption() const
    {
        return {"encrypted", is(ARCHIVE_FORMAT_ZIP) ? "The archive needs a password."
                                                    : "The archive is encrypted, and Winnow decrypts only ZIP. Unpack "
                                                      "it with its password and import the files."};
    }

private:
    QIODevice& m_file;
    QByteArray m_buffer{64 << 10, Qt::Uninitialized};
    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(), archive_read_free};
    bool m_opened = false;
};

QStringList namesInZip(QIODevice& file)
{
    QByteArrayList names;
    ArchivePass pass(file, ContainerKind::Zip, {});
    archive_entry* entry = nullptr;
    for (int status = 0; (status = pass.next(entry)) != ARCHIVE_EOF && status != ARCHIVE_FATAL;) {
        names << archive_entry_pathname(entry);
        if (names.size() % 1000 == 0)
            stillReading();
    }
    return decodeEntryNames(names);
}

/// Office Open XML, OpenDocument, EPUB and iWork.
bool isPackedDocument(const QStringList& names)
{
    return names.contains("[Content_Types].xml", Qt::CaseInsensitive) || names.contains("Index/Document.iwa") ||
           (names.contains("mimetype") && (names.contains("content.xml") || names.contains("META-INF/container.xml")));
}

void discard(QByteArray& bytes, QTemporaryFile& spool)
{
    bytes.clear();
    if (spool.isOpen())
        spool.remove();
}

/// Gets out the bytes of the entry at which the pass stands; into `spool`, if they are those of a large container.
std::optional<Problem> extract(ArchivePass& pass, UnpackingBudget& budget, QByteArray& bytes, QTemporaryFile& spool)
{
    const Problem tooLarge{"over-limit",
                           QString("The file is larger than %1 MB, so it was not copied.").arg(fileSizeLimit >> 20)};
    std::array<char, 4096> piece{}; // Small, since the piece in which damage is met is lost.
    qint64 size = 0;
    bool written = true;
    la_ssize_t count = 0;
    while (written && (count = archive_read_data(pass.get(), piece.data(), piece.size())) > 0) {
        if ((size + count) >> 22 != size >> 22)
            stillReading();
        size += count;
        if ((budget.bytes -= count) < 0) {
            discard(bytes, spool);
            return overBudget;
        }
        if (spool.isOpen()) {
            written = spool.write(piece.data(), count) == count;
        } else if (size > fileSizeLimit) {
            bytes.clear();
            if (pass.is(ARCHIVE_FORMAT_ZIP)) // In other formats the way to the next entry leads through this one.
                return tooLarge;
        } else if (bytes.append(piece.data(), count); size > spoolingSize && size - count <= spoolingSize &&
                                                      budget.spools && containerKindOf(bytes) != ContainerKind::None) {
            written = spool.open() && spool.write(std::exchange(bytes, {})) == size;
        }
    }
    if (!written || (spool.isOpen() && !spool.flush())) {
        const QString cause = spool.errorString();
        discard(bytes, spool);
        return Problem{"unreadable", QString("There was no room to unpack it: %1.").arg(cause)};
    }
    if (count < 0)
        return pass.damage("The archive is damaged or cut short in this file");
    return size > fileSizeLimit && !spool.isOpen() ? std::optional(tooLarge) : std::nullopt;
}

void visitEntry(ArchivePass& pass, archive_entry* header, ContainerEntry entry, UnpackingBudget& budget,
                const EntryVisitor& visit)
{
    QTemporaryFile spool;
    const bool encrypted = archive_entry_is_encrypted(header) != 0;
    const char* target = archive_entry_symlink(header) ? archive_entry_symlink(header) : archive_entry_hardlink(header);
    std::optional<Problem> problem;
    if (target && archive_entry_size(header) == 0)
        problem = {"unsupported", QString("This is a link to %1, which is not followed.").arg(decodeText(target))};
    else if (encrypted && !pass.is(ARCHIVE_FORMAT_ZIP))
        problem = pass.encryption();
    else
        problem = extract(pass, budget, entry.content.bytes, spool);

    // A wrong password may show only as damage.
    if (problem && encrypted && problem->reason == "corrupt") {
        problem = pass.encryption();
        discard(entry.content.bytes, spool);
    }
    if (problem)
        entry.problems << *problem;
    if (spool.isOpen())
        entry.file = spool.fileName();
    visit(entry);
}

} // namespace

bool readArchive(QIODevice& file, ContainerKind kind, const Content& about, UnpackingBudget& budget,
                 const EntryVisitor& visit, const EntryFilter& wanted)
{
    const QStringList names = kind == ContainerKind::Zip ? namesInZip(file) : QStringList();
    if (isPackedDocument(names))
        return false;

    ArchivePass pass(file, kind, about.passwords);
    QSet<QString> places;
    std::optional<Problem> rest;
    archive_entry* header = nullptr;
    for (int number = 0, status = 0; (status = pass.next(header)) != ARCHIVE_EOF; ++number) {
        if ((budget.bytes -= UnpackingBudget::entryCost) < 0) {
            rest = overBudget;
            break;
        }
        if (status == ARCHIVE_FATAL || status == ARCHIVE_RETRY) {
            const bool sealed = !pass.is(ARCHIVE_FORMAT_ZIP) && pass.hasEncryption();
            rest = sealed ? pass.encryption() : pass.damage("The archive is damaged or cut short");
            if (status == ARCHIVE_FATAL)
                break;
            continue;
        }
        if (archive_entry_filetype(header) == AE_IFDIR && archive_entry_size(header) == 0)
            continue;

        QString name =
            number < names.size() ? names[number] : decodeEntryNames({archive_entry_pathname(header)}).first();
        if (name.isEmpty() || (pass.is(ARCHIVE_FORMAT_RAW) && name == "data")) // That is libarchive's word for none.
            name = QFileInfo(about.name).completeBaseName();
        QString place = name.isEmpty() ? "(no name)" : name;
        if (places.contains(place))
            place += QString(" (entry %1)").arg(number + 1);
        places << place;
        if (wanted(place))
            visitEntry(pass, header,
                       {place, {.name = name.replace('\\', '/').section('/', -1), .passwords = about.passwords}},
                       budget, visit);
    }
    if (rest)
        visit({.problems = {*rest}});
    return true;
}

} // namespace winnow
