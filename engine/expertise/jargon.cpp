#include "engine/expertise/jargon.h"

#include "engine/text/stem.h"
#include "engine/text/tokenizer.h"

#include <unordered_map>

namespace winnow {
namespace {

struct Field {
    const char16_t* names;
    /// Only words whose stems seldom mean anything else: not "suit", "security", "option" or "will".
    const char16_t* terms;
};

constexpr Field fields[] = {
    {u"litigation", u"litigation lawsuit sue sued plaintiff defendant court judge jury verdict deposition subpoena "
                    u"interrogatories affidavit testify testimony arbitration mediation injunction counterclaim "
                    u"summons appellate tort negligence punitive spoliation dispute breach allege allegation"},
    {u"restructuring bankruptcy", u"bankruptcy bankrupt insolvency insolvent debtor creditor receivership workout "
                                  u"prepetition postpetition forbearance executory"},
    {u"derivatives", u"derivatives isda swap swaption cftc hedging counterparty counterparties repo collateral"},
    {u"finance financing lending", u"loan lender borrower revolver lien guaranty guarantor promissory refinancing "
                                   u"indebtedness syndicated covenant"},
    {u"offerings securities", u"ipo prospectus underwriter indenture debenture noteholder issuer"},
    {u"mergers acquisitions", u"merger acquisition divestiture takeover earnout buyout diligence"},
    {u"corporate", u"bylaws proxy fiduciary shareholder stockholder quorum dissolution"},
    {u"antitrust", u"antitrust monopoly monopolize cartel collusion anticompetitive hsr ftc"},
    {u"investigations criminal", u"indictment prosecutor bribery fcpa whistleblower fbi doj laundering kickback fraud"},
    {u"tax", u"tax taxable taxation taxpayer irs depreciation vat"},
    {u"patent intellectual", u"patent trademark copyright infringement uspto inventor licensee licensor"},
    {u"employment labor", u"harassment discrimination retaliation severance overtime fmla eeoc osha nlrb noncompete "
                          u"grievance layoff"},
    {u"compensation", u"erisa pension severance vesting 401k"},
    {u"estate", u"landlord tenant easement deed sublease leasehold mortgage foreclosure"},
    {u"environmental", u"environmental epa contamination remediation pollution emissions hazardous superfund "
                       u"groundwater wetlands"},
    {u"insurance", u"policyholder reinsurance subrogation"},
    {u"privacy", u"gdpr hipaa ccpa ransomware cybersecurity"},
    {u"immigration", u"immigration uscis deportation h1b"},
    {u"trusts probate", u"probate executor testamentary bequest"},
    {u"energy", u"ferc cpuc puc ratemaking"},
};

} // namespace

const std::vector<std::string>& fieldWordsOf(const std::string& stem)
{
    static const auto namesByStem = [] {
        std::unordered_map<std::string, std::vector<std::string>> all;
        for (const Field& field : fields)
            for (const std::string& term : wordsOf(field.terms))
                for (const std::string& name : wordsOf(field.names))
                    all[stemOf(term)].push_back(name);
        return all;
    }();
    static const std::vector<std::string> none;
    const auto found = namesByStem.find(stem);
    return found == namesByStem.end() ? none : found->second;
}

} // namespace winnow
