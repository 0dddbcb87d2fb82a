#include "engine/intake/file_intake.h"

#include "engine/intake/digest.h"
#include "engine/intake/signature.h"

#include <QSet>
#include <fstream>

namespace winnow {
namespace {

namespace fs = std::filesystem;

QByteArray signatureOf(const fs::path& path)
{
    QByteArray start(signatureLength, Qt::Uninitialized);
    std::error_code error;
    if (!fs::is_regular_file(path, error))
        return {};
    return start.left(std::ifstream(path, std::ios::binary).read(start.data(), start.size()).gcount());
}

/// A maildir's files are messages, however few headers they have.
bool isInMaildir(const fs::path& path)
{
    const fs::path folder = path.parent_path();
    std::error_code error;
    return (folder.filename() == "cur" || folder.filename() == "new") &&
           fs::is_directory(folder.parent_path() / "cur", error);
}

} // namespace

FileIntake::FileIntake(CollectionWriter& writer, const ImportPlan& plan, const Monitor& monitor, ImportResult& result)
    : m_writer(writer), m_plan(plan), m_monitor(monitor), m_result(result), m_unpacker(plan.readers),
      m_readers(plan.readers, monitor.stop)
{
}

void FileIntake::add(const SourceFile& file)
{
    const FoundItem found{{file.shownPath(), file.custodian}, {file.origin}};
    Content content{
        .name = file.name(), .type = isInMaildir(file.path) ? "message/rfc822" : "", .passwords = m_plan.passwords};
    const Loader load = [file] { return loadBytes(file); };
    if (containerKindOf(signatureOf(file.path)) != ContainerKind::None && addContainer(file.path, content, found, load))
        return;

    auto loaded = load();
    if (const auto* problem = std::get_if<Problem>(&loaded))
        return addItem(found, content, {*problem}, false);
    content.bytes = std::get<QByteArray>(std::move(loaded));
    if (looksLikeLoadFile(content.name, content.bytes))
        m_result.notices << QString("%1 looks like a load file. Inside a folder it is an ordinary document; only a "
                                    "load file that is imported by itself is read row by row.")
                                .arg(found.source.path);
    addItem({found.source, found.origin, digestOf(content.bytes)}, content, {}, true);
}

void FileIntake::add(Content content, const Source& source, const QString& origin)
{
    content.passwords = m_plan.passwords;
    const FoundItem found{source, {origin}, digestOf(content.bytes)};
    if (containerKindOf(content.bytes) == ContainerKind::None ||
        !addContainer({}, content, found, [bytes = content.bytes] { return bytes; }))
        addItem(found, content, {}, true);
}

bool FileIntake::addContainer(const fs::path& path, const Content& content, const FoundItem& file, const Loader& load)
{
    const auto ownBytes = [load] {
        const auto loaded = load();
        return std::holds_alternative<QByteArray>(loaded) ? std::get<QByteArray>(loaded) : QByteArray();
    };
    QByteArray digest = file.digest;
    QSet<QString> opened;
    qint64 entries = 0;
    const auto visit = [&](UnpackedEntry& entry) {
        if (digest.isEmpty()) {
            std::ifstream stream(path, std::ios::binary);
            digest = digestOf(stream, m_monitor.stop);
        }
        ++entries;
        FoundItem found{{file.source.path + entry.place, file.source.custodian}, {file.source.path, digest}, digest};
        if (entry.kind == UnpackedEntry::Container) {
            opened << entry.place;
            found.isContainer = true;
            return addOpened(found);
        }
        if (entry.kind == UnpackedEntry::Unopened && opened.contains(entry.place)) {
            found.source.path += unreadPart;
            entry.content = {.name = "Unread part of " + entry.content.name};
        } else if (entry.place.isEmpty()) {
            return addItem({file.source, file.origin, digest}, {ownBytes(), content.name}, entry.problems, false);
        }

        const bool hasBytes = !entry.content.bytes.isEmpty() || entry.problems.isEmpty();
        if (hasBytes)
            found.digest = digestOf(entry.content.bytes);
        found.origin.incomplete = !hasBytes || (entry.kind == UnpackedEntry::Readable && !entry.problems.isEmpty());
        // A password may come long after the source has gone back to its owner.
        if (found.origin.incomplete && entry.problems.first().reason == "encrypted")
            m_readers.then([this, origin = found.origin, ownBytes] {
                m_writer.setOrigin(origin);
                m_writer.keepContainer(ownBytes);
            });
        addItem(found, entry.content, entry.problems, hasBytes && entry.kind == UnpackedEntry::Readable);
        m_readers.then([this, name = content.name, entries] {
            m_monitor.report({QString("Importing %1, item %2").arg(name, grouped(entries - 1))});
        });
    };
    m_unpacker.unpackFile(path, content, visit, m_monitor.stop);
    return entries > 0;
}

void FileIntake::addOpened(const FoundItem& container)
{
    m_readers.then([this, container] {
        m_writer.setOrigin(container.origin);
        if (QList<Item> none; m_claims.wants(container)) {
            m_claims.take(container, none);
        } else if (m_writer.addContainer(container.source)) {
            m_writer.countFound(container.source.custodian, 1);
            ++m_result.containers;
        }
    });
}

void FileIntake::addItem(FoundItem found, Content content, const QList<Problem>& problems, bool readable)
{
    if (!m_claims.wants(found) && passOver(found))
        return;
    if (!readable) {
        Item item{
            .metadata = {.type = "other", .fileName = content.name}, .original = content.bytes, .problems = problems};
        if (!content.bytes.isEmpty())
            item.fingerprint = found.digest;
        const qint64 weight = content.bytes.size();
        return m_readers.then([this, found, family = QList{item}]() mutable { store(found, family); }, weight);
    }
    content.passwords = m_plan.passwords;
    m_readers.read(std::move(content), [this, found = std::move(found), problems](QList<Item>& family) {
        // What is lost of it may be just what sets it apart, so it is nothing's duplicate.
        if (!problems.isEmpty())
            family.first().fingerprint.clear();
        family.first().problems = problems + family.first().problems;
        store(found, family);
    });
}

void FileIntake::store(const FoundItem& found, QList<Item>& family)
{
    m_writer.setOrigin(found.origin);
    if (m_claims.wants(found)) {
        m_claims.take(found, family);
    } else if (!passOver(found)) { // One import may name a file twice.
        m_writer.countFound(found.source.custodian, family.size());
        m_writer.add(family, found.source, found.digest);
    }
    if (m_writer.isFull())
        m_writer.commit();
}

bool FileIntake::passOver(const FoundItem& found)
{
    m_writer.setOrigin(found.origin);
    const bool known = m_writer.passOver(found.source, found.digest, !m_plan.custodian.isEmpty());
    if (known && m_result.known == 0 && !m_plan.passwords.isEmpty())
        m_result.notices << "The passwords were not tried on what was imported before. Retry its exceptions for that.";
    m_result.known += known ? 1 : 0;
    return known;
}

} // namespace winnow
