#include "engine/workbench/passages.h"

#include "engine/search/query.h"

#include <QRegularExpression>

namespace winnow {

QString partName(Field field)
{
    static const QList<SearchField> parts = textFields();
    return std::ranges::find(parts, std::optional(field), &SearchField::text)->name;
}

TextRange passageIn(const Document& document, const QString& part, qsizetype begin, qsizetype end)
{
    const auto field = std::ranges::find(allFields, part, partName);
    if (field == allFields.end())
        return {};
    const qsizetype size = textOf(document, *field).size();
    return {*field, std::min(begin, size), std::min(end, size)};
}

std::vector<TextRange> sentencesOf(const Document& document)
{
    std::vector<TextRange> sentences;
    for (const Field field : {Field::Subject, Field::FileName, Field::Body}) {
        const QString& text = textOf(document, field);
        for (Tokenizer words(text); words.next();) {
            if (words.breakBefore() != Break::None) {
                const qsizetype taken =
                    !sentences.empty() && sentences.back().field == field ? sentences.back().end : 0;
                qsizetype begin = words.begin();
                while (begin > taken && !text[begin - 1].isSpace()) // An opening quote, or a currency's sign.
                    --begin;
                sentences.push_back({field, begin, begin});
            }
            qsizetype& end = sentences.back().end = words.end();
            while (end < text.size() && text[end].isPunct())
                ++end;
        }
    }
    return sentences;
}

QList<TextRange> findPassages(const Document& document, const QString& words)
{
    QStringList parts = words.simplified().split(' ', Qt::SkipEmptyParts);
    std::ranges::transform(parts, parts.begin(), [](const QString& part) { return QRegularExpression::escape(part); });
    const QRegularExpression form(parts.join("[\\s>]+"), QRegularExpression::CaseInsensitiveOption |
                                                             QRegularExpression::UseUnicodePropertiesOption);
    QList<TextRange> found;
    for (const Field field : allFields)
        for (auto matches = form.globalMatch(textOf(document, field)); !parts.isEmpty() && matches.hasNext();) {
            const QRegularExpressionMatch match = matches.next();
            found.push_back({field, match.capturedStart(), match.capturedEnd()});
        }
    if (found.isEmpty())
        throw InputError(QString("%1 does not have the words “%2”.").arg(document.id, words.left(200)));
    return found;
}

TextRange findPassage(const Document& document, const QString& words)
{
    const QList<TextRange> found = findPassages(document, words);
    if (found.size() > 1)
        throw InputError(
            QString("%1 has the words “%2” more than once. Give more of them.").arg(document.id, words.left(200)));
    return found.front();
}

PassageNote noteOn(DocumentNumber document, const TextRange& passage, const QString& text, const QString& reviewer)
{
    return {document, partName(passage.field), passage.begin, passage.end, text, reviewer};
}

} // namespace winnow
