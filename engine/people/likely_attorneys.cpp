#include "engine/people/likely_attorneys.h"

#include "engine/people/by_name.h"

#include <map>

namespace winnow {
namespace {

using namespace std::literals;

/// From the most telling to the least. Accountants are partners in LLPs too.
constexpr std::array titles{"counsel"sv,   "attorney"sv, "esq"sv,       "solicitor"sv,
                            "barrister"sv, "lawyer"sv,   "attorneys"sv, "llp"sv};
constexpr std::array ranks{"general"sv, "senior"sv, "legal"sv, "corporate"sv, "associate"sv, "of"sv, "staff"sv};
/// Words that make a title someone else's, or part of a footer or a sentence.
constexpr std::array disqualifiers{"paralegal"sv, "secretary"sv, "to"sv,   "client"sv, "privileged"sv,
                                   "this"sv,      "is"sv,        "our"sv,  "the"sv,    "specialist"sv,
                                   "clerk"sv,     "your"sv,      "with"sv, "cc"sv};
/// The most words from a name to its title.
constexpr size_t reach = 9;

/// The place in `titles` and the words of a title that follows the name, as it would in a signature.
std::optional<std::pair<size_t, QString>> signedTitle(Tokens text, size_t title, const PersonalName& name,
                                                      const Vocabulary& vocabulary)
{
    const auto word = [&](size_t place) { return place < text.size() ? vocabulary[text[place].word()] : ""sv; };
    const auto textOf = [&](size_t place) { return QString::fromUtf8(word(place).data(), std::ssize(word(place))); };
    if (word(title + 1) == "client" || word(title + 1) == "work")
        return std::nullopt;
    for (size_t at = title; at-- > 1 && title - at <= reach;) {
        const bool isAide = word(at) == "assistant" && word(at + 1) != "general" && at + 1 != title;
        if (isAide || std::ranges::count(disqualifiers, word(at)) > 0)
            break;
        const auto startsName = [&](size_t back) { return back <= at && textOf(at - back).startsWith(name.given[0]); };
        if (word(at).size() > 1 && name.surname.endsWith(textOf(at)) && (startsName(1) || startsName(2)))
            return std::pair(size_t(std::ranges::find(titles, word(title)) - titles.begin()),
                             (std::ranges::count(ranks, word(title - 1)) ? textOf(title - 1) + ' ' : "") +
                                 textOf(title));
    }
    return std::nullopt;
}

struct Signed {
    size_t title = titles.size();
    QString words;
    int messages = 0;
};

std::map<PersonNumber, Signed> signaturesIn(const People& people, const Index& index, const std::stop_token& stop)
{
    std::vector<bool> isTitle(index.vocabulary().size());
    for (const std::string_view title : titles)
        if (const auto word = index.vocabulary().find(title))
            isTitle[*word] = true;

    std::map<PersonNumber, Signed> signatures;
    const Correspondence& mail = people.correspondence();
    for (DocumentNumber document = 0; document < mail.size(); ++document) {
        throwIfStopped(stop);
        for (const MessagePart& part : mail.parts(document)) {
            const auto named = mail.appearances(part);
            if (named.empty() || named[0].field() != Field::From)
                continue;
            const PersonNumber sender = people.personOf(named[0].form());
            const Person& person = people.all()[size_t(sender)];
            const Tokens text = tokensIn(index.tokens(document), spanOf(index.tokens(document), part));
            for (size_t at = 0; at < text.size(); ++at) {
                if (!isTitle[text[at].word()])
                    continue;
                const auto name =
                    person.name == person.address ? nameInAddress(person.address) : personalNameOf(person.name);
                if (const auto title = name ? signedTitle(text, at, *name, index.vocabulary()) : std::nullopt) {
                    Signed& signature = signatures[sender];
                    ++signature.messages;
                    if (title->first < signature.title)
                        std::tie(signature.title, signature.words) = *title;
                    break;
                }
            }
        }
    }
    return signatures;
}

} // namespace

std::vector<LikelyAttorney> likelyAttorneys(const People& people, const Index& index, const QStringList& firm,
                                            const std::stop_token& stop)
{
    std::map<PersonNumber, std::pair<int, QStringList>> found;
    for (const auto& [person, signature] : signaturesIn(people, index, stop))
        found[person] = {signature.title + 2 < titles.size() ? 2 : 1,
                         {QString("Signs “%1” on %2").arg(signature.words, counted(signature.messages, "message"))}};
    const PeopleByName byName(people);
    for (const QString& listed : firm)
        if (const auto name = personalNameOf(listed))
            for (const PersonNumber person : byName.fitting(*name, NameFit::Loose)) {
                found[person].first += 2;
                found[person].second << QString("The firm's directory has %1").arg(listed);
            }

    std::vector<LikelyAttorney> likely;
    for (const auto& [person, evidence] : found)
        if (people.all()[size_t(person)].marks.isEmpty())
            likely.push_back({person, evidence.second.join(". ")});
    std::ranges::sort(likely, {}, [&](const LikelyAttorney& one) {
        return std::tuple(-found[one.person].first, -people.all()[size_t(one.person)].documents, one.person);
    });
    return likely;
}

} // namespace winnow
