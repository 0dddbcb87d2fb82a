#include "engine/people/name_forms.h"

#include "engine/people/personal_name.h"

#include <algorithm>

namespace winnow {
namespace {

bool isInLocalPart(QChar c)
{
    return c.isLetterOrNumber() || QStringView(u"._-+'%=&$#!/").contains(c);
}

/// The first Internet address in the text; empty if it has none. Notes' "Kay Mann/Corp/Enron@ENRON" is not one.
QStringView addressIn(QStringView text)
{
    for (qsizetype at = text.indexOf(u'@'); at >= 0; at = text.indexOf(u'@', at + 1)) {
        qsizetype first = at;
        qsizetype end = at + 1;
        while (first > 0 && isInLocalPart(text[first - 1]))
            --first;
        while (first < at && text[first] == u'\'')
            ++first;
        while (end < text.size() && (text[end].isLetterOrNumber() || text[end] == u'.' || text[end] == u'-'))
            ++end;
        while (text[end - 1] == u'.')
            --end;
        if (first < at && text.sliced(at, end - at).lastIndexOf(u'.') > 1)
            return text.sliced(first, end - first);
    }
    return {};
}

/// What Exchange has wrapped in an address such as IMCEANOTES-kay+40x+2Ecom@enron.com.
QString unwrapped(QStringView address)
{
    const QStringView inner = address.first(address.indexOf(u'@'));
    QByteArray escaped = inner.sliced(inner.indexOf(u'-') + 1).toUtf8();
    return QString::fromUtf8(QByteArray::fromPercentEncoding(escaped.replace('_', '/'), '+'));
}

/// The last name in an X.500 path, unless a program made it up.
QString accountIn(QStringView text)
{
    const qsizetype last = text.lastIndexOf(u'=');
    if (last < 0 || !text.first(last).endsWith(u"/CN", Qt::CaseInsensitive))
        return {};
    QStringView account = text.sliced(last + 1);
    account = account.left(account.indexOf(u'>')).trimmed();
    return account.size() > 24 ? QString() : account.toString().simplified().toLower();
}

QString cleaned(QStringView text)
{
    QString name = text.toString();
    if (const qsizetype note = text.lastIndexOf(u'(');
        note >= 0 && text.sliced(note).startsWith(u"(E-mail", Qt::CaseInsensitive))
        name.truncate(note);
    name = std::move(name.remove('"').remove('\\')).simplified();
    if (name.size() > 1 &&
        ((name.front() == '\'' && name.back() == '\'') || (name.front() == '(' && name.back() == ')')))
        name = name.mid(1).chopped(1).trimmed();
    else if (name.startsWith('\'') && name.count('\'') == 1)
        name.remove(0, 1);
    return std::ranges::any_of(name, [](QChar c) { return c.isLetterOrNumber(); }) ? name : QString();
}

NameForm formOf(QStringView entry, bool mayUnwrap = true)
{
    const auto isBracket = [](QChar c) { return c == u'<' || c == u'['; };
    QStringView name = entry.first(std::ranges::find_if(entry, isBracket) - entry.begin());
    const QStringView bracketed = entry.sliced(name.size());
    QStringView address = addressIn(bracketed);
    const QStringView outside = addressIn(name);
    if (address.isEmpty() || (address.startsWith(u"IMCEA", Qt::CaseInsensitive) && !outside.isEmpty()))
        address = outside;

    if (!outside.isEmpty()) { // "kay@x.com (Kay Mann)", or "Kay Mann (kay@x.com)"
        const QStringView before = name.first(outside.data() - name.data());
        const QStringView after = name.sliced(before.size() + outside.size()).trimmed();
        name = after.startsWith(u'(') ? after : before.left(before.lastIndexOf(u'('));
    }
    if (name.trimmed().startsWith(u"/O=", Qt::CaseInsensitive))
        name = {};
    NameForm form{cleaned(name.left(name.indexOf(u'@'))), address.toString().toLower(), accountIn(entry)};
    if (mayUnwrap && form.address.startsWith("imcea") && form.address.contains('-')) {
        const NameForm inner = formOf(unwrapped(address), false);
        form = {form.name.isEmpty() ? inner.name : form.name, inner.address, inner.account};
    }
    if (form.name.isEmpty() && form.address.isEmpty())
        form.name = form.account.isEmpty() ? cleaned(entry.toString().remove('<').remove('>')) : form.account;
    return form;
}

/// The pieces between separators that are outside quotes and brackets.
QList<QStringView> piecesOf(QStringView list, QChar separator)
{
    QList<QStringView> pieces;
    qsizetype first = 0;
    for (qsizetype at = 0; at <= list.size(); ++at) {
        const QChar c = at < list.size() ? list[at] : separator;
        if (c == separator) {
            if (const QStringView piece = list.sliced(first, at - first).trimmed(); !piece.isEmpty())
                pieces << piece;
            first = at + 1;
        } else if (c == u'"' || c == u'<' || c == u'(' || c == u'[') {
            const QChar closing = c == u'"' ? c : c == u'(' ? u')' : QChar(c.unicode() + 2);
            at += list.mid(at + 1, 200).indexOf(closing) + 1; // One that is never closed hides nothing.
        }
    }
    return pieces;
}

/// Whether a comma between these is inside one name, as in "Mann, Kay" and "Ray Bowen, Jr.".
bool areOneName(QStringView before, QStringView after)
{
    if (std::ranges::any_of(before, [](QChar c) { return c == u'@' || c == u'>' || c == u'/' || c == u'"'; }))
        return false;
    const auto isEnd = [](QChar c) { return c == u'<' || c == u'[' || c == u'(' || c == u'/' || c == u'"'; };
    const QStringView name = after.first(std::ranges::find_if(after, isEnd) - after.begin());
    if (name.trimmed().isEmpty() || !addressIn(name).isEmpty())
        return false;
    if (!before.contains(u' '))
        return true;
    QList<QStringView> first = before.split(u' ', Qt::SkipEmptyParts);
    QList<QStringView> second = name.split(u' ', Qt::SkipEmptyParts);
    if (followsName(second.first()))
        return true;
    if (first.size() > 1)
        first.removeIf([](QStringView word) { return followsName(word) || startsSurname(word); });
    second.removeIf([](QStringView word) { return word.size() == 1 || (word.size() == 2 && word[1] == u'.'); });
    return before.count(u',') <= (followsName(before.sliced(before.lastIndexOf(u' ') + 1)) ? 1 : 0) &&
           (first.size() == 1 || second.size() <= 1);
}

void addEntry(QList<NameForm>& forms, QStringView entry)
{
    constexpr QStringView behalf = u"on behalf of ";
    if (const qsizetype at = entry.count(u' ') < 3 ? -1 : entry.indexOf(behalf, 0, Qt::CaseInsensitive); at >= 0) {
        forms << formOf(entry.sliced(at + behalf.size()));
        entry = entry.first(at);
    }
    forms << formOf(entry);
}

/// Whether the address has a word of the name in it, or is the very address.
bool belongTogether(const NameForm& addressed, const NameForm& named)
{
    if (!named.address.isEmpty())
        return named.address == addressed.address;
    const QStringView local = QStringView(addressed.address).left(addressed.address.indexOf('@'));
    QStringView first = named.name;
    first = first.left(first.indexOf(u','));
    first = first.left(first.indexOf(u'/'));
    first = first.sliced(first.lastIndexOf(u' ') + 1);
    return first.size() > 1 && local.contains(first, Qt::CaseInsensitive);
}

} // namespace

QString NameForm::written() const
{
    return name.isEmpty() ? address : address.isEmpty() ? name : name + " <" + address + '>';
}

QString NameForm::domain() const
{
    return address.sliced(address.lastIndexOf('@') + 1);
}

QList<NameForm> nameFormsIn(QStringView list)
{
    QList<NameForm> forms;
    const QList<QStringView> groups = piecesOf(list, u';');
    for (const QStringView group : groups) {
        QStringView entry;
        for (const QStringView piece : piecesOf(group, u',')) {
            // Among semicolons a comma is part of a name, unless it follows an address.
            const bool joins = !entry.isEmpty() && entry.size() < 200 &&
                               (groups.size() > 1 ? !entry.contains(u'@') : areOneName(entry, piece));
            if (!joins && !entry.isEmpty())
                addEntry(forms, entry);
            entry = joins ? QStringView(entry.begin(), piece.end()) : piece;
        }
        if (!entry.isEmpty())
            addEntry(forms, entry);
    }
    forms.removeIf([](const NameForm& form) {
        return form.address.isEmpty() &&
               (form.name.isEmpty() || form.name.startsWith("undisclosed", Qt::CaseInsensitive));
    });
    return forms;
}

QList<NameForm> withExportedNames(const QList<NameForm>& addressed, const QList<NameForm>& named)
{
    // The two are in the same order, but either may lack some. Each name looks a few addresses ahead.
    constexpr qsizetype reach = 8;
    QList<NameForm> forms;
    qsizetype next = 0;
    for (qsizetype place = 0; place < named.size(); ++place) {
        NameForm form = named[place];
        qsizetype found = next;
        const qsizetype limit = std::min(addressed.size(), next + reach);
        while (found < limit && !belongTogether(addressed[found], form))
            ++found;
        if (found == limit && addressed.size() == named.size() && next == place && form.address.isEmpty())
            found = next;
        if (found < limit) {
            forms << addressed.sliced(next, found - next);
            form.address = addressed[found].address;
            next = found + 1;
        }
        forms << form;
    }
    return forms << addressed.sliced(next);
}

} // namespace winnow
