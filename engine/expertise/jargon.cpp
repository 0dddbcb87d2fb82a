#include "engine/expertise/jargon.h"

#include "engine/text/tokenizer.h"

#include <unordered_map>

namespace winnow {
namespace {

struct Field {
    const char16_t* names;
    /// Only words that seldom mean anything else: not "suit", "security", "option" or "will".
    const char16_t* terms;
};

constexpr Field fields[] = {
    {u"litigation",
     u"litigation litigate lawsuit sue suing plaintiff defendant court judge jury verdict deposition subpoena "
     u"interrogatories affidavit testify testified testimony arbitrator arbitration mediation injunction counterclaim "
     u"summons appellate tort negligence punitive spoliation dispute breach allege allegation"},
    {u"restructuring bankruptcy",
     u"bankruptcy bankruptcies bankrupt insolvency insolvent debtor creditor receivership workout "
     u"prepetition postpetition forbearance executory"},
    {u"derivatives", u"derivative isda swap swaption cftc netting hedging counterparty counterparties repo collateral"},
    {u"finance financing lending",
     u"loan lender borrower revolver lien guaranty guaranties guarantor promissory refinancing "
     u"indebtedness syndicated covenant"},
    {u"offerings securities", u"ipo prospectus underwriter indenture debenture noteholder issuer"},
    {u"mergers acquisitions", u"merger acquisition divestiture takeover earnout loi buyout diligence"},
    {u"corporate", u"bylaws proxy fiduciary shareholder stockholder quorum dissolution"},
    {u"contracts", u"nda redline blackline indemnity indemnities indemnify indemnification majeure novation addendum"},
    {u"antitrust", u"antitrust monopoly monopolize cartel collusion anticompetitive hsr ftc"},
    {u"investigations criminal", u"indictment prosecutor bribery fcpa whistleblower fbi doj laundering kickback fraud"},
    {u"tax", u"tax taxable taxation taxpayer irs depreciation vat"},
    {u"patent intellectual", u"patent trademark copyright infringe infringement uspto inventor licensee licensor"},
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

const std::vector<std::string>& fieldWordsOf(const std::string& word)
{
    static const auto namesByTerm = [] {
        std::unordered_map<std::string, std::vector<std::string>> all;
        for (const Field& field : fields)
            for (const std::string& term : wordsOf(field.terms))
                for (const std::string& name : wordsOf(field.names))
                    all[term].push_back(name);
        return all;
    }();
    static const std::vector<std::string> none;
    // Not by stem, which would take "sever" for "severance" and "negligible" for "negligence".
    for (const std::string_view ending : {"", "s", "es", "d", "ed", "ing"})
        if (word.ends_with(ending))
            if (const auto found = namesByTerm.find(word.substr(0, word.size() - ending.size()));
                found != namesByTerm.end())
                return found->second;
    return none;
}

} // namespace winnow
