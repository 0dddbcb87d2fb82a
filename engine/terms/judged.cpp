#include "engine/terms/judged.h"

#include "engine/text/wording.h"

#include <cmath>

namespace winnow {

Judged::Judged(const Coding& coding, const CodingField& field, int size)
    : positive(size), negative(size), word(field.positiveWord())
{
    for (const Decision& decision : coding.standing(field.name))
        if (const Choice* choice = field.choice(decision.choice); choice && decision.document < size)
            (choice->positive ? positive : negative).setBit(decision.document);
}

Estimate::Estimate(const Sample& sample, const Judged& judged)
    : drawn(int(sample.documents.size())), population(sample.population)
{
    const DocumentSet documents = setOf(sample.documents, judged.positive.size());
    positive = int((documents & judged.positive).count(true));
    coded = int((documents & judged.coded()).count(true));
    interval = {exactInterval(positive, drawn, population).low,
                exactInterval(positive + drawn - coded, drawn, population).high};
}

QString Estimate::summary() const
{
    // The ends are rounded outward, so that what is shown is never narrower than what was found.
    const auto percent = [](double tenths) { return QString::number(tenths / 10) + '%'; };
    const QString range = percent(std::floor(1000.0 * interval.low / population)) + " to " +
                          percent(std::ceil(1000.0 * interval.high / population));
    return isComplete() ? percent(std::round(1000.0 * positive / drawn)) + " (" + range + ')' : "no estimate yet";
}

QString describe(const Sample& sample, const Estimate& estimate)
{
    return QString("Sample %1, %2 of %3%4: %5")
        .arg(QString::number(sample.id), grouped(estimate.drawn), counted(estimate.population, "document"),
             estimate.isComplete() ? QString() : ", " + grouped(estimate.coded) + " coded so far", estimate.summary());
}

} // namespace winnow
