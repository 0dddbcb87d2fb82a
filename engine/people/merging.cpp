#include "engine/people/merging.h"

#include "engine/people/disjoint_sets.h"
#include "engine/people/personal_name.h"

#include <QHash>
#include <QMap>
#include <QSet>
#include <algorithm>

namespace winnow {
namespace {

using Forms = std::vector<FormNumber>;

/// A name or an address with more forms than this belongs to a program, and is not worth comparing pair by pair.
constexpr size_t mostForms = 300;

class FormMerger {
public:
    FormMerger(std::span<const NameForm> forms, std::span<const int> uses)
        : m_forms(forms), m_uses(uses), m_sets(forms.size()), m_hasMailbox(forms.size())
    {
        for (const NameForm& form : forms) {
            m_names.push_back(personalNameOf(form.name));
            m_accounts.push_back(form.address.isEmpty() ? QString() : form.account);
        }
    }

    std::vector<FormNumber> merged()
    {
        Forms commonestFirst(m_forms.size());
        std::iota(commonestFirst.begin(), commonestFirst.end(), 0);
        std::ranges::sort(commonestFirst, {}, [&](FormNumber form) { return std::pair(-m_uses[form], form); });

        lendAccounts();
        QHash<QString, size_t> places;
        std::vector<Forms> mailboxes;
        const auto mailbox = [&](const QString& address) -> Forms& {
            size_t& place = places[address];
            if (place == 0)
                mailboxes.resize(place = mailboxes.size() + 1);
            return mailboxes[place - 1];
        };
        for (const FormNumber form : commonestFirst) {
            const NameForm& one = m_forms[form];
            if (!one.address.isEmpty())
                mailbox(one.address).push_back(form);
            // Exchange also takes mail for an account under its own name.
            if (const QString other = m_accounts[form] + '@' + one.domain();
                !m_accounts[form].isEmpty() && other != one.address)
                mailbox(other).push_back(form);
        }
        for (const Forms& forms : mailboxes)
            mergeMailbox(forms);

        m_totals.resize(m_forms.size());
        QMap<QString, Forms> namesakes;
        for (const FormNumber form : commonestFirst)
            if (m_names[form])
                namesakes[namesakeKey(*m_names[form])].push_back(form);
        for (const FormNumber form : commonestFirst)
            m_totals[m_sets.find(form)] += m_uses[form];
        for (Forms& forms : namesakes) {
            forms.resize(std::min(forms.size(), mostForms));
            mergeNamesakes(forms);
        }
        return m_sets.labels();
    }

private:
    NameFit fit(FormNumber a, FormNumber b) const { return fitOf(*m_names[a], *m_names[b]); }

    /// A name with a middle initial means the one account of its domain that has just that name, even under an address
    /// that an export made up without the initial, and that is really a namesake's.
    void lendAccounts()
    {
        const auto keyOf = [this](size_t form) {
            const auto& name = m_names[form];
            return !name || name->middle.isEmpty() || m_forms[form].address.isEmpty()
                       ? QString()
                       : QStringList{name->given, name->middle, name->surname, m_forms[form].domain()}.join(' ');
        };
        QHash<QString, QSet<QString>> accounts;
        for (size_t form = 0; form < m_forms.size(); ++form)
            if (const QString key = keyOf(form); !key.isEmpty() && !m_accounts[form].isEmpty())
                accounts[key] << m_accounts[form];
        for (size_t form = 0; form < m_forms.size(); ++form)
            if (const auto some = accounts.value(keyOf(form)); some.size() == 1 && m_accounts[form].isEmpty())
                m_accounts[form] = *some.begin();
    }

    /// Two accounts in a directory are two people, whatever their names.
    bool join(FormNumber a, FormNumber b)
    {
        a = m_sets.find(a);
        b = m_sets.find(b);
        if (!m_accounts[a].isEmpty() && !m_accounts[b].isEmpty() && m_accounts[a] != m_accounts[b])
            return false;
        m_accounts[a] = m_accounts[b] = std::max(m_accounts[a], m_accounts[b]);
        if (a != b && !m_totals.empty())
            m_totals[a] = m_totals[b] = m_totals[a] + m_totals[b];
        m_sets.join(a, b);
        return true;
    }

    /// An address is one person's, unless it is much used under other people's names too, as a mailing list's is.
    void mergeMailbox(const Forms& forms)
    {
        Forms owner;
        Forms nameless;
        int ownerUses = 0;
        int otherUses = 0;
        for (const FormNumber form : forms) {
            const bool agrees =
                m_names[form] && owner.size() < mostForms &&
                std::ranges::none_of(owner, [&](int other) { return fit(form, other) == NameFit::Conflict; });
            if (!m_names[form])
                nameless.push_back(form);
            else if (agrees)
                owner.push_back(form);
            (agrees ? ownerUses : otherUses) += m_names[form] ? m_uses[form] : 0;
        }
        if (otherUses * 4 > ownerUses)
            return;
        if (owner.empty() && m_forms[nameless[0]].account.isEmpty())
            m_names[nameless[0]] = nameInAddress(m_forms[nameless[0]].address);
        owner.insert(owner.end(), nameless.begin(), nameless.end());
        for (const FormNumber form : owner) {
            join(owner[0], form);
            m_hasMailbox[form] = true;
        }
    }

    /// Whether the address is an employer's, made from the name alone. A number suggests that a namesake came first.
    bool isPlain(FormNumber form) const
    {
        static const QSet<QString> open{"aol", "gmail", "gmx", "hotmail", "icloud", "live", "msn", "outlook", "yahoo"};
        const PersonalName& name = *m_names[form];
        const QString local = m_forms[form].address.section('@', 0, 0).remove('\'').remove('-');
        return (local.contains(name.surname.left(4)) || local.contains(name.surname.right(4)) ||
                local.startsWith(name.given + '.')) &&
               std::ranges::none_of(local, [](QChar c) { return c.isDigit(); }) &&
               !open.contains(m_forms[form].domain().section('.', 0, 0));
    }

    /// The mailbox that a name without one must mean: nine in ten of its uses, with no rival in its own organisation.
    std::optional<FormNumber> leaderOf(const Forms& candidates)
    {
        QMap<FormNumber, FormNumber> people;
        for (const FormNumber form : candidates)
            people.insert(m_sets.find(form), people.value(m_sets.find(form), form));
        if (people.isEmpty())
            return std::nullopt;
        const FormNumber leader = std::ranges::max(people, {}, [&](FormNumber form) { return totalOf(form); });
        int rivals = 0;
        for (const FormNumber other : std::as_const(people)) {
            const bool isColleague = areOneOrganisation(m_forms[leader].domain(), m_forms[other].domain());
            if (other != leader && isColleague && fit(leader, other) == NameFit::Conflict)
                return std::nullopt;
            rivals += other == leader ? 0 : totalOf(other);
        }
        return rivals * 9 <= totalOf(leader) ? std::optional(leader) : std::nullopt;
    }

    std::optional<FormNumber> mailboxFor(FormNumber form, const Forms& mailboxes)
    {
        // Outlook quotes a colleague by the directory's name for them, to the letter.
        Forms listed;
        std::ranges::copy_if(mailboxes, std::back_inserter(listed), [&](FormNumber other) {
            return !m_forms[other].account.isEmpty() && m_forms[other].name == m_forms[form].name;
        });
        if (m_forms[form].address.isEmpty() && m_forms[form].name.contains(',') && !listed.empty())
            return leaderOf(listed);

        const PersonalName& name = *m_names[form];
        Forms same;
        Forms loose;
        for (const FormNumber other : mailboxes) {
            if (!m_forms[form].address.isEmpty() &&
                !areOneOrganisation(m_forms[form].domain(), m_forms[other].domain()))
                continue;
            // A middle name is often given just to tell someone from a namesake who goes without.
            const bool saysMore = !name.middle.isEmpty() && m_names[other]->middle.isEmpty();
            if (const NameFit how = fit(form, other); how == NameFit::Same)
                same.push_back(other);
            else if (how == NameFit::Loose && !saysMore)
                loose.push_back(other);
        }
        const auto leader = leaderOf(same.empty() ? loose : same);
        // An outsider who happens to have just this name must not take it from someone far commoner.
        const bool isDwarfed = leader && std::ranges::any_of(loose, [&](FormNumber other) {
                                   return totalOf(other) > 9 * totalOf(*leader) &&
                                          !areOneOrganisation(m_forms[other].domain(), m_forms[*leader].domain());
                               });
        return isDwarfed ? std::nullopt : leader;
    }

    void mergeNamesakes(const Forms& forms)
    {
        Forms mailboxes;
        Forms names;
        for (const FormNumber form : forms)
            (m_hasMailbox[form] ? mailboxes : names).push_back(form);
        const auto joinToFirst = [&](FormNumber form, const Forms& earlier, auto mayJoin) {
            for (const FormNumber other : earlier)
                if (other == form ||
                    (fit(form, other) == NameFit::Same &&
                     (m_names[form]->qualifier == m_names[other]->qualifier || m_forms[form].name.isEmpty()) &&
                     mayJoin(other) && join(form, other)))
                    break;
        };
        for (const FormNumber form : mailboxes)
            joinToFirst(form, mailboxes, [&](FormNumber other) {
                return isPlain(form) && isPlain(other) &&
                       areOneOrganisation(m_forms[form].domain(), m_forms[other].domain());
            });

        Forms unplaced;
        std::vector<std::pair<FormNumber, FormNumber>> placed;
        for (const FormNumber form : names) {
            if (const auto mailbox = mailboxFor(form, mailboxes))
                placed.emplace_back(form, *mailbox);
            else
                unplaced.push_back(form);
        }
        for (const auto& [form, mailbox] : placed)
            join(form, mailbox);
        for (const FormNumber form : unplaced)
            joinToFirst(form, unplaced,
                        [&](FormNumber other) { return m_forms[form].address == m_forms[other].address; });
    }

    int totalOf(FormNumber form) { return m_totals[m_sets.find(form)]; }

    std::span<const NameForm> m_forms;
    std::span<const int> m_uses;
    std::vector<std::optional<PersonalName>> m_names;
    DisjointSets m_sets;
    std::vector<bool> m_hasMailbox;
    std::vector<QString> m_accounts; ///< By set, as are the totals of uses.
    std::vector<int> m_totals;
};

} // namespace

bool areOneOrganisation(const QString& domain, const QString& other)
{
    return domain == other || domain.endsWith('.' + other) || other.endsWith('.' + domain);
}

std::vector<FormNumber> mergeForms(std::span<const NameForm> forms, std::span<const int> uses)
{
    return FormMerger(forms, uses).merged();
}

} // namespace winnow
