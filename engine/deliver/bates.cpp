#include "engine/deliver/bates.h"

#include "engine/deliver/record.h"
#include "engine/text/error.h"

#include <QRegularExpression>
#include <map>

namespace winnow {
namespace {

bool extendsByDigits(const QString& longer, const QString& shorter)
{
    return longer.size() > shorter.size() && longer.startsWith(shorter, Qt::CaseInsensitive) &&
           std::all_of(longer.begin() + shorter.size(), longer.end(), [](QChar c) { return c.isDigit(); });
}

} // namespace

QString BatesRange::ofPage(int page) const
{
    const QString number = prefix + QString::number(first + std::min(page, pages - 1)).rightJustified(digits, '0');
    return page < pages ? number : number + '.' + QString::number(page - pages + 2).rightJustified(4, '0');
}

BatesNumbers storedBates(const Database& work)
{
    BatesNumbers given;
    Statement row = work.run("SELECT document, prefix, digits, first_number, pages FROM bates_numbers "
                             "WHERE production <> ?",
                             abandonedProduction(work));
    for (QString prefix; row.next();) {
        if (const QString read = row.text(1); read != prefix)
            prefix = read;
        given.insert(row.number(0), {prefix, row.number(2), row.wideNumber(3), row.number(4)});
    }
    return given;
}

QString lastBatesPrefix(const Database& work)
{
    return work
        .run("SELECT prefix FROM sent_items JOIN bates_numbers USING (document) "
             "ORDER BY sent_items.production DESC, position DESC LIMIT 1")
        .single<QString>()
        .value_or(QString());
}

BatesRange nextBates(const BatesNumbers& given, const QString& prefix, std::optional<qint64> start,
                     std::optional<int> digits)
{
    static const QRegularExpression sound(R"(\A[A-Za-z0-9][A-Za-z0-9_. -]{0,39}\z)");
    static const QRegularExpression device(R"(\A(con|prn|aux|nul|com\d|lpt\d) *\.)",
                                           QRegularExpression::CaseInsensitiveOption);
    if (!prefix.contains(sound) || prefix.contains(device) || prefix.contains(".."))
        throw InputError("A Bates prefix names files, so it takes 1 to 40 letters (A to Z), digits, spaces, hyphens, "
                         "underscores and single dots, and starts with a letter or digit: ACME or ACME-.");

    BatesRange next{prefix, digits.value_or(BatesRange().digits)};
    for (const BatesRange& range : given) {
        if (extendsByDigits(prefix, range.prefix) || extendsByDigits(range.prefix, prefix))
            throw InputError(QString("Numbers under %1 could be mistaken for those already given under %2.")
                                 .arg(prefix, range.prefix));
        if (range.prefix.compare(prefix, Qt::CaseInsensitive) == 0 && range.first >= next.first)
            next = {range.prefix, range.digits, range.first + range.pages};
    }
    if (digits && *digits != next.digits)
        throw InputError(QString("Numbers under %1 already have %2 digits.").arg(next.prefix).arg(next.digits));
    if (start && *start < next.first)
        throw InputError(QString("A Bates number is never used again. The next free one is %1.").arg(next.begin()));
    next.first = start.value_or(next.first);
    return next;
}

BatesRange takeBates(BatesRange& next, int pages)
{
    const BatesRange taken{next.prefix, next.digits, next.first, pages};
    next.first += pages;
    if (QString::number(next.first - 1).size() > next.digits)
        throw InputError(QString("The numbers under %1 would outgrow their %2 digits. Use another prefix.")
                             .arg(next.prefix)
                             .arg(next.digits));
    return taken;
}

std::optional<BatesRange> familyBates(const BatesNumbers& given, const QList<DocumentNumber>& members)
{
    if (!given.contains(members.first()))
        return std::nullopt;
    BatesRange whole = given[members.first()];
    std::map<qint64, int> pages;
    for (const DocumentNumber member : members)
        if (const auto range = given.find(member); range != given.end() && range->prefix == whole.prefix)
            pages[range->first] = range->pages;
    for (const auto& [first, count] : pages)
        whole.pages += first == whole.first + whole.pages ? count : 0;
    return whole;
}

} // namespace winnow
