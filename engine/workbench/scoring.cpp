#include "engine/workbench/scoring.h"

#include "engine/intake/digest.h"
#include "engine/occurrence/training.h"
#include "engine/text/file.h"

namespace winnow {
namespace {

/// The model's file starts with a digest of the labels that it was trained on.
OccurrenceModel modelFor(std::span<const CodedOccurrences> examples, const QByteArray& labels, const QString& path,
                         const std::stop_token& stop)
{
    const QByteArray digest = digestOf(labels);
    if (QFile file(path); file.open(QIODevice::ReadOnly) && file.read(digest.size()) == digest)
        if (auto model = OccurrenceModel::load(file.readAll()))
            return std::move(*model);
    OccurrenceModel model = trainOccurrenceModel(examples, stop);
    saveFile(path, digest + model.save());
    return model;
}

} // namespace

std::shared_ptr<const PrivilegeScores> learnPrivilege(const MatterState& state, const std::stop_token& stop)
{
    const Matcher& matcher = state.snapshot->privilegeMatcher();
    const DocumentSet hits = search(matcher, stop);
    Scan scan(matcher, stop);
    const auto occurrencesOf = [&](DocumentNumber document) { return scan.load(document), scan.occurrences(0); };

    auto learned = std::make_shared<PrivilegeScores>();
    std::vector<CodedOccurrences> examples;
    QByteArray labels;
    for (const auto [document, positive] : state.labels(privilegeField)) {
        if (!hits.testBit(document))
            continue;
        examples.push_back({matcher.index().tokens(document), occurrencesOf(document), positive});
        labels += QByteArray::number(document) + (positive ? '+' : '-');
        ++(positive ? learned->privileged : learned->notPrivileged);
    }
    if (std::min(learned->privileged, learned->notPrivileged) < examplesNeeded)
        return learned;

    learned->model = modelFor(examples, labels, state.snapshot->folder().derived() + "/privilege.model", stop);
    learned->scores.assign(size_t(hits.size()), -1);
    for (const DocumentNumber document : membersOf(hits))
        for (float& best = learned->scores[size_t(document)]; const Span occurrence : occurrencesOf(document))
            best = std::max(best, learned->model->score(matcher.index().tokens(document), occurrence));
    return learned;
}

QString whatIsNeeded(const PrivilegeScores& scores)
{
    QStringList needs;
    if (scores.privileged < examplesNeeded)
        needs << QString("%1 more as privileged").arg(examplesNeeded - scores.privileged);
    if (scores.notPrivileged < examplesNeeded)
        needs << QString("%1 more as not privileged").arg(examplesNeeded - scores.notPrivileged);
    return QString("Not scored yet. Among documents with a privilege term, code %1.").arg(needs.join(" and "));
}

std::shared_ptr<const PrivilegeScores> privilegeOf(const MatterState& state, const std::stop_token& stop)
{
    return state.privilege ? state.privilege : learnPrivilege(state, stop);
}

} // namespace winnow
