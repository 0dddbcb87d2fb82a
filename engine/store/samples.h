#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

namespace winnow {

/// Documents drawn at random from a population, to be coded. A sample never changes once it is drawn.
struct Sample {
    int id = 0;
    QString name;  ///< What it is a sample of, in words.
    QString query; ///< The search that gave its population.
    QString field; ///< The coding that it estimates.
    int population = 0;
    quint32 seed = 0;
    QString reviewer;
    QDateTime time;
    std::vector<DocumentNumber> documents; ///< In the order drawn.
};

/// Oldest first.
QList<Sample> samples(const Database& work);

/// Records the sample, with a saved search by which reviewers find what is left of it to code. Returns its id.
int storeSample(Database& work, const Sample& sample);

/// Finds the documents of a sample that are still to be coded.
QString uncodedQuery(int sample, const QString& field);

} // namespace winnow
