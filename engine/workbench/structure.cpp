#include "engine/workbench/structure.h"

#include "engine/intake/digest.h"
#include "engine/occurrence/packing.h"
#include "engine/text/file.h"
#include "engine/workbench/lookups.h"

#include <future>

namespace winnow {
namespace {

/// Changes with the way that the structure is found or laid out, so that an old one is never used.
constexpr int method = 2;

QString fileOf(const MatterFolder& folder)
{
    return folder.derived() + "/structure.kept";
}

/// The file holds this, and then the content. Stored documents change only with the folder.
QByteArray sealOf(const MatterFolder& folder, int size, QByteArrayView content)
{
    return digestOfAll({QByteArray::number(method), Collection(folder.collection()).history(), QByteArray::number(size),
                        digestOf(content)});
}

void keep(const Snapshot& snapshot, const Structure& structure)
{
    const auto& [mail, threads, duplicates] = structure;
    std::vector<char> forms;
    for (const NameForm& form : mail.forms)
        for (const QString& piece : {form.name, form.address, form.account})
            std::ranges::copy(piece.toUtf8() + '\n', std::back_inserter(forms));
    const std::string content = pack(forms, mail.uses, mail.merged, mail.partEnds, mail.allParts, mail.allAppearances,
                                     threads.groups.heads(), threads.groups.members(), threads.heldBy,
                                     duplicates.groups.heads(), duplicates.groups.members(), duplicates.likeness);
    saveFile(fileOf(snapshot.folder()),
             sealOf(snapshot.folder(), snapshot.size(), content).append(QByteArrayView(content)));
}

std::shared_ptr<const Structure> kept(const MatterFolder& folder, int size)
{
    QFile file(fileOf(folder));
    if (!file.open(QIODevice::ReadOnly))
        return nullptr;
    const QByteArray seal = file.read(digestOf({}).size());
    const QByteArray content = file.readAll();
    const auto structure = std::make_shared<Structure>();
    auto& [mail, threads, duplicates] = *structure;
    std::vector<char> forms;
    std::array<std::vector<DocumentNumber>, 4> groups;
    if (seal != sealOf(folder, size, content) ||
        !unpack({content.data(), size_t(content.size())}, forms, mail.uses, mail.merged, mail.partEnds, mail.allParts,
                mail.allAppearances, groups[0], groups[1], threads.heldBy, groups[2], groups[3], duplicates.likeness))
        return nullptr;
    const QStringList pieces = QString::fromUtf8(forms.data(), std::ssize(forms)).split('\n');
    for (qsizetype i = 0; i + 2 < pieces.size(); i += 3)
        mail.forms.push_back({pieces[i], pieces[i + 1], pieces[i + 2]});
    threads.groups = {std::move(groups[0]), std::move(groups[1])};
    duplicates.groups = {std::move(groups[2]), std::move(groups[3])};
    return structure;
}

/// Each attachment's name and bytes, in order. None if any of them has no bytes to compare.
std::optional<QList<QByteArray>> attachmentsOf(const Snapshot& snapshot, const Collection& collection,
                                               DocumentNumber top)
{
    QList<QByteArray> digests;
    for (const DocumentNumber member : snapshot.families().members(top).mid(1)) {
        const Document attachment = collection.document(member, Collection::Text::Without);
        const QByteArray bytes = originalOrNothing(collection, attachment);
        if (bytes.isEmpty())
            return std::nullopt;
        digests << digestOfAll({attachment.metadata.fileName.toUtf8(), bytes});
    }
    std::ranges::sort(digests);
    return digests;
}

std::shared_ptr<const Structure> found(const Snapshot& snapshot, const Monitor& monitor)
{
    const Index& index = *snapshot.index();
    std::future duplicates = std::async(std::launch::async, [&] {
        return findNearDuplicates(index, *snapshot.boilerplate(monitor.stop), monitor.stop);
    });

    const Collection collection = snapshot.collection();
    ReplyHeaders headers;
    Correspondence mail =
        readCorrespondence(collection, snapshot.size(), monitor, [&](const Document& one) { headers.add(one); });
    const auto unread = unreadIn(collection);
    const auto keepsAttachments = [&](DocumentNumber earlier, DocumentNumber later) {
        if (snapshot.families().members(later).size() < snapshot.families().members(earlier).size())
            return false;
        const auto needed = attachmentsOf(snapshot, collection, earlier);
        if (!needed || unread.contains(earlier))
            return false;
        const auto held = needed->isEmpty() ? needed : attachmentsOf(snapshot, collection, later);
        return held && std::ranges::includes(*held, *needed);
    };
    Threads threads = findThreads({index, snapshot.families(), mail, headers, keepsAttachments}, monitor.stop);
    return std::make_shared<Structure>(Structure{std::move(mail), std::move(threads), duplicates.get()});
}

} // namespace

std::shared_ptr<const Structure> openStructure(const Snapshot& snapshot, const Monitor& monitor)
{
    auto structure = kept(snapshot.folder(), snapshot.size());
    if (!structure) {
        structure = found(snapshot, monitor);
        try {
            keep(snapshot, *structure);
        } catch (const Error&) {
            return structure; // Keeping it only saves time, and coding must go on.
        }
    }
    return structure;
}

std::shared_ptr<const People> peopleOf(const MatterState& state, const std::stop_token& stop)
{
    if (state.people)
        return state.people;
    return peopleOf(state, state.snapshot->structure({stop}));
}

std::shared_ptr<const People> peopleOf(const MatterState& state, const std::shared_ptr<const Structure>& structure)
{
    return std::make_shared<People>(std::shared_ptr<const Correspondence>(structure, &structure->correspondence),
                                    state.peopleMarks, state.zone);
}

std::shared_ptr<const Structure> keptStructure(const Matter& matter)
{
    return kept(matter.folder(), matter.collection().size());
}

std::vector<SharedPassage> repeatersOf(const MatterState& state, const DocumentSet& sources, const DocumentSet& among,
                                       const std::stop_token& stop)
{
    const Index& index = *state.snapshot->index();
    const auto& [mail, threads, duplicates] = *state.snapshot->structure({stop});
    const auto boilerplate = state.snapshot->boilerplate(stop);
    std::vector<SharedPassage> repeaters = sharedPassages({index, mail, threads, *boilerplate}, sources, among, stop);

    DocumentSet others = among;
    for (const SharedPassage& passage : repeaters)
        others.clearBit(passage.document);
    for (const auto group : duplicates.groups.all()) {
        std::vector<DocumentNumber> withheld;
        std::ranges::copy_if(group, std::back_inserter(withheld), [&](int one) { return sources.testBit(one); });
        for (const DocumentNumber member : group)
            if (const auto source = std::ranges::find_if(withheld, [&](int one) { return one != member; });
                source != withheld.end() && others.testBit(member))
                repeaters.push_back({member, *source, {0, -1}});
    }
    std::ranges::sort(repeaters, {}, &SharedPassage::document);
    return repeaters;
}

} // namespace winnow
