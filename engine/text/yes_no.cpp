#include "engine/text/yes_no.h"

#include <QRegularExpression>

namespace winnow {

std::optional<bool> yesOrNo(const QString& cell)
{
    // No more than two decimals, since 1.000 is a thousand in much of the world.
    static const QRegularExpression answer(R"(\A(?:(y|yes|true|x)|n|no|false|(?:(1)|0)(?:[.,]00?)?(?:e\+?0+)?)\z)");
    const QRegularExpressionMatch match =
        answer.match(cell.normalized(QString::NormalizationForm_KC).trimmed().toLower());
    return match.hasMatch() ? std::optional(match.hasCaptured(1) || match.hasCaptured(2)) : std::nullopt;
}

} // namespace winnow
