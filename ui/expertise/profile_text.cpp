#include "ui/expertise/profile_text.h"

#include "engine/expertise/corpus.h"
#include "engine/expertise/profile.h"
#include "ui/expertise/rich_pane.h"

namespace winnow::ui {
namespace {

using namespace rich;

constexpr qsizetype longestText = 20'000;

QString linkTo(const Firm& firm, int entry)
{
    return link("open", entry, firm.shownNameOf(entry));
}

QString secrecyOf(const PastMatter& matter)
{
    return matter.isPublishable() ? styled("good", "Publishable") : styled("muted", "Confidential");
}

QString matterLines(const Firm& firm, const std::vector<int>& matters, size_t most, const char* look)
{
    QString html;
    for (const int matter : std::span(matters).first(std::min(most, matters.size())))
        html += paragraph(dotted({linkTo(firm, firm.entryOfMatter(matter)), secrecyOf(firm.matters[matter])}), look);
    if (matters.size() > most)
        html += paragraph(styled("muted", "and " + counted(qint64(matters.size() - most), "more matter")), look);
    return html;
}

QString barsOn(const Advisor& advisor, int attorney)
{
    const Attorney& who = advisor.firm.attorneys[attorney];
    return dotted({styled("alarm", who.hasDeparted() ? "Departed" : ""),
                   styled("alarm", advisor.screened.contains(who.id) ? "Screened from this matter" : "")});
}

QString factsOf(const Advisor& advisor, int entry)
{
    const Firm& firm = advisor.firm;
    const auto muted = [](const QStringList& parts) { return styled("muted", parts.join(", ")); };
    const FirmEntry& own = firm.entry(entry);
    if (firm.kindOf(entry) == EntryKind::Matter)
        return paragraph(dotted({secrecyOf(firm.matterAt(entry)), muted({firm.matterAt(entry).client}),
                                 muted(own.industries), muted(own.offices), muted({own.id})}));
    const Attorney& who = firm.attorneys[entry];
    return paragraph(dotted({barsOn(advisor, entry), muted({who.position}), muted(own.offices), muted(who.languages),
                             muted({who.email}), muted(own.industries)}));
}

QString supportText(const Firm& firm, const SupportedPractice& practice)
{
    QString html;
    for (const QString& sentence : practice.sentences)
        html += paragraph(text("“" + sentence + "”"), "quote");
    html += matterLines(firm, practice.matters, 3, "detail");
    return html.isEmpty() ? paragraph("No sentence or matter points to it.", "quote") : html;
}

QString practicesText(const Advisor& advisor, int entry)
{
    QString recorded, inferred, rejected;
    for (const SupportedPractice& each : practicesWithSupport(advisor, entry)) {
        const QString name = styled("strong", advisor.firm.practices[each.practice].name);
        const QString accept = link("accept", each.practice, "Accept"),
                      reject = link("reject", each.practice, "Reject"), undo = link("undo", each.practice, "Undo");
        const QString support = supportText(advisor.firm, each);
        if (each.standing == TagStanding::Recorded)
            recorded += paragraph(dotted({name, reject}), "lead") + support;
        else if (each.standing == TagStanding::Accepted)
            recorded += paragraph(dotted({name, styled("good", "Accepted by staff"), undo}), "lead") + support;
        else if (each.standing == TagStanding::Inferred)
            inferred += paragraph(dotted({"<i>" + name + "</i>", accept, reject}), "lead") + support;
        else
            rejected += paragraph(dotted({"<s>" + name + "</s>", undo}));
    }
    return section("Recorded practices") + (recorded.isEmpty() ? paragraph(styled("muted", "None.")) : recorded) +
           (inferred.isEmpty() ? inferred : section("Inferred practices, not recorded") + inferred) +
           (rejected.isEmpty() ? rejected : section("Rejected by staff") + rejected);
}

QString ownText(const Firm& firm, int entry)
{
    const bool isAttorney = firm.kindOf(entry) == EntryKind::Attorney;
    const QString own = isAttorney ? firm.attorneys[entry].bio : firm.matterAt(entry).narrative;
    const QString shown = own.size() > longestText ? own.left(longestText) + "…" : own;
    return own.isEmpty() ? own : section(isAttorney ? "Biography" : "Narrative") + paragraph(text(shown));
}

} // namespace

QString profileText(const Advisor& advisor, int entry)
{
    const Firm& firm = advisor.firm;
    QString html = title(firm.shownNameOf(entry)) + factsOf(advisor, entry);
    QStringList people;
    if (firm.kindOf(entry) == EntryKind::Matter) {
        for (const int attorney : advisor.corpus->teams[entry - firm.attorneys.size()])
            people << linkTo(firm, attorney) + (firm.attorneys[attorney].hasDeparted() ? " (departed)" : "");
        return html + ownText(firm, entry) + (people.isEmpty() ? "" : section("Team") + paragraph(dotted(people))) +
               practicesText(advisor, entry);
    }
    for (const int other : similarAttorneys(advisor, entry, 5))
        people << linkTo(firm, other);
    const std::vector<int>& matters = advisor.corpus->mattersOf[entry];
    return html + practicesText(advisor, entry) +
           (people.isEmpty() ? "" : section("Similar attorneys") + paragraph(dotted(people))) + ownText(firm, entry) +
           (matters.empty() ? "" : section("Past matters") + matterLines(firm, matters, 50, ""));
}

QString questionText(const Advisor& advisor, const TagQuestion& question)
{
    const Firm& firm = advisor.firm;
    const QString practice = firm.practices[question.practice].name;
    const QStringList recorded = firm.entry(question.entry).practices();
    QString html =
        title(question.isDoubtful ? "Is the tag “" + practice + "” right?" : "Add the tag “" + practice + "”?") +
        paragraph(linkTo(firm, question.entry), "lead") + factsOf(advisor, question.entry) +
        paragraph(text(recorded.isEmpty() ? "No practice is recorded." : "Recorded: " + recorded.join("; ")));
    for (const SupportedPractice& each : practicesWithSupport(advisor, question.entry)) {
        if (each.practice == question.practice)
            html += section("What points to " + practice) + supportText(firm, each);
        else if (question.isDoubtful && each.standing == TagStanding::Inferred)
            html += section("It reads more like " + firm.practices[each.practice].name) + supportText(firm, each);
    }
    return html + ownText(firm, question.entry);
}

QString proposalText(const Advisor& advisor, const TeamProposal& proposal)
{
    const Firm& firm = advisor.firm;
    const auto namesOf = [&](const std::vector<int>& practices) {
        QStringList names;
        for (const int practice : practices)
            names << firm.practices[practice].name;
        return names.join("; ");
    };
    QStringList practices;
    for (const PracticeScore& likely : proposal.practices)
        practices << styled("strong", firm.practices[likely.practice].name);
    QString html =
        section("Practice areas") +
        paragraph(practices.isEmpty() ? "No practice area stands out. Say more about the work." : dotted(practices));
    if (!proposal.uncovered.empty())
        html += paragraph(styled("alarm", "There is nobody to suggest for " + namesOf(proposal.uncovered) + '.'));

    if (!proposal.team.empty())
        html += section("Suggested team");
    for (size_t place = 0; place < proposal.team.size(); ++place) {
        const SuggestedAttorney& member = proposal.team[place];
        const Attorney& who = firm.attorneys[member.attorney];
        const QString covers = namesOf(proposal.covers[place]);
        html += paragraph(dotted({QString::number(place + 1) + ". <b>" + linkTo(firm, member.attorney) + "</b>",
                                  styled("muted", who.position), styled("muted", who.offices.join(", ")),
                                  styled("good", covers.isEmpty() ? covers : "Covers " + covers)}),
                          "lead") +
                paragraph(dotted(text(reasonFor(firm, member)).split("<br>")), "quote");
    }
    std::vector<int> matters;
    std::ranges::transform(proposal.matters, std::back_inserter(matters), &SimilarMatter::matter);
    return html + section("Closest past matters") +
           (matters.empty() ? paragraph("None is close.") : matterLines(firm, matters, matters.size(), ""));
}

} // namespace winnow::ui
