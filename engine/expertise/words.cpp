#include "engine/expertise/words.h"

#include "engine/text/stem.h"
#include "engine/text/tokenizer.h"

#include <unordered_set>

namespace winnow {
namespace {

constexpr auto timeWords =
    u"january february march april june july august september october november december jan feb mar apr jun jul aug "
    u"sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri today "
    u"tomorrow yesterday tonight morning afternoon evening night noon day daily week weekly weekend month monthly "
    u"year annual quarter hour minute time date pm cst cdt est edt pst pdt spring summer fall autumn winter season "
    u"early earlier late later soon recent current previous prior past future ago next last first second third one "
    u"two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty dozen hundred thousand "
    u"million billion half decade";

constexpr auto officeWords =
    u"account address agenda announce answer assistant attach attachment attend board book business calendar call cc "
    u"center click comment committee communication company computer conference confirm contact copy cost customer "
    u"data deal department desk detail direct director discuss discussion doc document draft email employee event "
    u"fax feedback file floor folder form forward fw fwd fyi group info information internet invite issue item job "
    u"letter line link list mail manage manager meet member memo message name news note number office online order "
    u"organization page paper pdf people person phone plan presentation president price print process program "
    u"project question receive regards reply report request respond response review room schedule send sent service "
    u"session sign site staff status subject summary support system talk team telephone thank update user version "
    u"vice visit web website work write wrote written xls";

constexpr auto leisureWords =
    u"baby ball beer birthday breakfast cake car child children church club coffee college dad dinner dog drink "
    u"drive eat family flight food football friend fun game gift golf happy holiday home hotel house husband kid "
    u"life love lunch mom music party picture pizza play restaurant school sport student ticket town travel trip "
    u"university vacation weather wife win wine";

constexpr auto bioWords =
    u"academy adjunct advice advise adviser advisor area aspect associate association attorney author award bar "
    u"career chair client complex connection corporation counsel degree experience expert extensive firm focus "
    u"global graduate head inc industry institute international law lawyer lead leader legal llc llp ltd matter "
    u"national partner practice professional professor publish range rank recognize regularly represent "
    u"representation serve senior significant specialize variety";

constexpr auto businessWords =
    u"agreement application bank benefit capacity cash charge commercial commission competition deliver design "
    u"division economic element execute financial function gas implement initiative internal market measure method "
    u"model non object operate opinion option oil personal policy power private product promote public purchase "
    u"qualify rate register registration relevant research revise rule scope section source standard strategy "
    u"structure subsidiary trade train transaction transfer utility";

constexpr auto generalWords =
    u"able accept act action active actual add addition agree ahead allow alone amount appear apply appreciate "
    u"approach appropriate approve ask assist assume available avoid away back bad base became become began begin "
    u"behalf behind believe best better big bit black blue box break bring broad brought build built buy came care "
    u"carry case cause certain chance change check choose city clear close cold come common complete concern "
    u"consider contain continue correct country couple course cover create critical cut decide decision deep "
    u"describe determine develop difference different difficult due east easy effect effort end enjoy enough ensure "
    u"enter entire especially everyone everything example except exist expect explain face fact far fast feel field "
    u"figure final find fine finish fit fix follow former found free frequent front full gave general get give given "
    u"glad go goes gone good got great green grow guess guy hand handle happen hard hear heard held hello help hi "
    u"high hold hope hot idea identify immediate impact important improve include increase individual initial inside "
    u"instead interest involve join keep kept key kind knew know known large largest learn least leave left less let "
    u"level light like likely little live local location long look lost lot low made main maintain major make man "
    u"many mean mention mid middle mind miss money move multiple near necessary need never new nice north nothing "
    u"numerous obtain offer ok okay old open opportunity original outside part participate particular pass pay "
    u"perform period pick piece place please point position possible post potential pre prepare present pretty "
    u"primary probably problem proper propose provide pull purpose put quick quite raise ran reach read ready real "
    u"really reason recommend red refer reflect regard relate relationship remain remember remove require resource "
    u"respective rest result return right role run said sale save saw say see seek seem seen select sell set share "
    u"short show shown side similar simple single sit situation size small sold sorry sort south speak special "
    u"specific spend spent stand start state stay step stop story strong successful suggest sure take taken tell "
    u"term test thing think thought told took top total try turn type understand unit use usual value various view "
    u"wait walk want watch way welcome went west white whole wide wish woman women word world wrong yes";

} // namespace

bool isEverydayStem(const std::string& stem)
{
    static const auto stems = [] {
        std::unordered_set<std::string> all;
        for (const char16_t* list : {timeWords, officeWords, leisureWords, bioWords, businessWords, generalWords})
            for (const std::string& word : wordsOf(list))
                all.insert(stemOf(word));
        return all;
    }();
    return stems.contains(stem);
}

} // namespace winnow
