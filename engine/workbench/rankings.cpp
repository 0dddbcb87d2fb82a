#include "engine/workbench/rankings.h"

#include "engine/text/stop_words.h"
#include "engine/workbench/seeding.h"

namespace winnow {

QList<RankingTarget> rankingTargets(const MatterState& state)
{
    QList<RankingTarget> targets;
    for (const CodingField& field : state.fields) {
        if (field.retired || field.name == flagField)
            continue;
        if (field.isLearnable())
            targets.push_back({field.name, field.positiveWord()});
        else
            for (const Choice& choice : field.choices)
                if (!choice.retired)
                    targets.push_back({field.name + ':' + choice.name, "“" + choice.label + "”"});
    }
    return targets;
}

RankingTarget rankingTarget(const MatterState& state, const QString& model)
{
    QStringList models;
    for (const RankingTarget& target : rankingTargets(state)) {
        if (target.model == model.toLower())
            return target;
        models << target.model;
    }
    throw InputError(QString("Nothing can be ranked for “%1”. The models are: %2.").arg(model, models.join(", ")));
}

QString wordFor(const MatterState& state, const QString& model)
{
    const QList<RankingTarget> targets = rankingTargets(state);
    const auto target = std::ranges::find(targets, model, &RankingTarget::model);
    return target == targets.end() ? model : target->word;
}

std::vector<Label> labelsFor(const MatterState& state, const QString& model)
{
    const CodingField& field = state.field(model.section(':', 0, 0));
    const QString choice = model.section(':', 1);
    std::vector<Label> labels = choice.isEmpty() ? state.coding.labels(field) : state.coding.labels(field, choice);
    std::erase_if(labels, [&words = state.snapshot->features().withWords()](const Label& label) {
        return label.document >= words.size() || !words.testBit(label.document);
    });
    return labels;
}

std::shared_ptr<const Ranking> learnRanking(const MatterState& state, const QString& model, const std::stop_token& stop)
{
    const std::shared_ptr<const Ranking> before = state.rankings.value(model);
    const bool sameDocuments = before && before->teaching.collection == state.snapshot->documents();
    Teaching teaching{labelsFor(state, model), state.snapshot->documents(),
                      sameDocuments ? before->teaching.seeds : seedExamples(state, model, stop)};
    if (before && before->teaching == teaching)
        return before;
    return std::make_shared<Ranking>(
        rankDocuments(state.snapshot->features(), std::move(teaching), before.get(), stop));
}

std::shared_ptr<const Ranking> rankingOf(const MatterState& state, const QString& model, const std::stop_token& stop)
{
    return state.rankings.contains(model) ? state.rankings[model] : learnRanking(state, model, stop);
}

QList<ScoreReason> reasonsFor(const Snapshot& snapshot, const Ranking& ranking, DocumentNumber document)
{
    constexpr qsizetype mostEachWay = 6;
    constexpr float leastShare = 0.15F; // Of the strongest push.
    if (document >= std::ssize(ranking.scores))
        return {};
    std::vector<WordPush> pushes = snapshot.features().pushes(ranking.model, *snapshot.index(), document);
    std::ranges::sort(pushes, std::greater(), [](const WordPush& word) { return std::abs(word.push); });

    QList<ScoreReason> raising;
    QList<ScoreReason> lowering;
    for (const auto& [token, push] : pushes) {
        QList<ScoreReason>& side = push > 0 ? raising : lowering;
        const std::string word(snapshot.index()->vocabulary()[token.word()]);
        if (std::abs(push) > leastShare * std::abs(pushes.front().push) && side.size() < mostEachWay &&
            !isStopWord(word))
            side.push_back({(token.field() == Field::From ? "from:" : "") + QString::fromStdString(word), push});
    }
    return raising + lowering;
}

} // namespace winnow
