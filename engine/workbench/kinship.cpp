#include "engine/workbench/kinship.h"

#include "engine/workbench/structure.h"

namespace winnow {
namespace {

/// How many documents are listed on either side of the open one.
constexpr qsizetype reach = 25;

KinList listOf(const MatterState& state, const Collection& collection, std::span<const DocumentNumber> group,
               DocumentNumber open, const std::function<QString(DocumentNumber)>& noteOn)
{
    if (group.size() < 2)
        return {};
    KinList list{.total = int(group.size())};
    const Correspondence& mail = state.people->correspondence();
    const qsizetype place = std::ranges::find(group, open) - group.begin();
    for (qsizetype i = std::max<qsizetype>(place - reach, 0);
         i < std::min<qsizetype>(place + reach + 1, std::ssize(group)); ++i) {
        const DocumentNumber number = group[size_t(i)];
        const MessagePart& own = mail.parts(number)[0];
        QString title;
        if (const auto named = mail.appearances(own); !named.empty() && named[0].field() == Field::From)
            title = state.people->all()[size_t(state.people->personOf(named[0].form()))].name;
        else
            title = collection.document(number, Collection::Text::Without).metadata.title();
        if (own.time != MessagePart::noTime)
            title.prepend(QDateTime::fromSecsSinceEpoch(own.time, state.zone).toString("MMM d  "));
        list.rows.push_back({number, title, noteOn(number)});
    }
    return list;
}

} // namespace

std::shared_ptr<const Kinship> kinshipOf(const MatterState& state, const Collection& collection,
                                         const Document& document)
{
    const auto kin = std::make_shared<Kinship>();
    if (isMail(document.metadata))
        kin->quotations = quotedMessages(document.text);
    if (!state.people)
        return kin;
    const Structure& structure = *state.snapshot->structure();
    const Threads& threads = structure.threads;
    const NearDuplicates& duplicates = structure.duplicates;
    const DocumentNumber number = document.number;
    kin->warning = thirdPartyWarning(*state.people, document);
    kin->participants = state.people->participants(number);
    if (document.family != number)
        kin->carriers.own = state.people->participants(document.family).own;
    kin->thread = listOf(state, collection, threads.groups.of(number), number,
                         [&](DocumentNumber one) { return threads.isInclusive(one) ? "● " : "○ "; });
    kin->similar = listOf(state, collection, duplicates.groups.of(number), number,
                          [&](DocumentNumber one) { return QString("%1%  ").arg(duplicates.likeness[size_t(one)]); });
    if (!threads.isInclusive(number))
        kin->heldBy = threads.inclusiveFor(number);
    return kin;
}

QString thirdPartyWarning(const People& people, const Document& document)
{
    Participants participants = people.participants(document.number);
    if (document.family != document.number)
        participants.own.people << people.participants(document.family).own.people;
    return thirdPartyWarning(participants);
}

} // namespace winnow
