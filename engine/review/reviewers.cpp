#include "engine/review/reviewers.h"

#include "engine/review/rules.h"

#include <algorithm>

namespace winnow {
namespace {

void putInOrder(std::vector<DocumentNumber>& documents)
{
    std::ranges::sort(documents);
    documents.erase(std::ranges::unique(documents).begin(), documents.end());
}

void timeSaves(ReviewerRecord& record, const std::vector<const Decision*>& decisions)
{
    std::chrono::milliseconds worked{};
    int moves = 0;
    for (size_t place = 1; place < decisions.size(); ++place) {
        const Decision& before = *decisions[place - 1];
        const Decision& after = *decisions[place];
        const std::chrono::milliseconds wait(before.time.msecsTo(after.time));
        if (before.action == after.action || wait.count() < 0 || wait > longestReading)
            continue;
        worked += wait;
        moves += before.document != after.document;
    }
    record.hours = std::chrono::duration<double, std::ratio<3600>>(worked).count();
    if (moves > 0 && record.hours > 0)
        record.perHour = moves / record.hours;
}

} // namespace

std::optional<double> ReviewerRecord::overturnRate() const
{
    return checked.empty() ? std::nullopt : std::optional(double(overturned.size()) / double(checked.size()));
}

QList<ReviewerRecord> reviewerRecords(const QList<CodingField>& fields, const Coding& coding)
{
    QStringList judged;
    for (const CodingField& field : fields)
        if (field.kind == FieldKind::Single && field.name != flagField)
            judged << field.name;

    QMap<QString, ReviewerRecord> records;
    QHash<QString, std::vector<const Decision*>> byHand;
    std::vector<const Decision*> calls;
    for (const Decision* decision : coding.decisions()) {
        if (decision->origin == Origin::Hand) {
            records[decision->reviewer].coded.push_back(decision->document);
            byHand[decision->reviewer].push_back(decision);
        }
        if (judged.contains(decision->field))
            calls.push_back(decision);
    }
    std::ranges::stable_sort(calls,
                             [](const Decision* one, const Decision* other) { return wasMadeBefore(*one, *other); });

    // Everyone who made the call that stands: its author, and those who have agreed with it since.
    QHash<std::pair<DocumentNumber, QString>, QList<const Decision*>> backers;
    for (const Decision* decision : calls) {
        const bool isByHand = decision->origin == Origin::Hand;
        QList<const Decision*>& earlier = backers[{decision->document, decision->field}];
        const bool changes = !earlier.isEmpty() && earlier.first()->choice != decision->choice;
        if (changes && decision->saw && decision->field == privilegeField && !isQualityCheck(*decision) &&
            earlier.first()->reviewer != decision->reviewer &&
            weakensPrivilege(earlier.first()->choice, decision->choice))
            continue; // In a team it does not stand.
        for (const Decision* call : std::as_const(earlier)) {
            if (call->reviewer != decision->reviewer && (changes || isByHand))
                records[call->reviewer].checked.push_back(decision->document);
            if (call->reviewer != decision->reviewer && changes)
                records[call->reviewer].overturned.push_back(decision->document);
        }
        if (changes)
            earlier.clear();
        if (isByHand && !decision->choice.isEmpty())
            earlier << decision;
    }
    for (auto&& [name, record] : records.asKeyValueRange()) {
        record.name = name;
        for (std::vector<DocumentNumber>* documents : {&record.coded, &record.checked, &record.overturned})
            putInOrder(*documents);
        timeSaves(record, byHand[name]);
    }
    return records.values();
}

std::vector<DocumentNumber> privilegeConflicts(const Coding& coding)
{
    struct Calls {
        QString standing;
        QHash<QString, QString> byReviewer;
    };
    QMap<DocumentNumber, Calls> documents;
    for (const Decision* decision : coding.decisions()) {
        if (decision->field != privilegeField)
            continue;
        Calls& calls = documents[decision->document];
        if (isQualityCheck(*decision) &&
            (decision->choice != calls.standing || decision->queue == conflictQueue || decision->saw))
            calls.byReviewer.clear();
        calls.standing = calls.byReviewer[decision->reviewer] = decision->choice;
    }
    std::vector<DocumentNumber> conflicts;
    for (const auto& [document, calls] : documents.asKeyValueRange()) {
        const QString now = coding.choice(document, privilegeField);
        if (std::ranges::any_of(calls.byReviewer, [&](const QString& call) { return weakensPrivilege(call, now); }))
            conflicts.push_back(document);
    }
    return conflicts;
}

QList<const CodingField*> rivalFields(const QList<CodingField>& fields, const Coding& coding, DocumentNumber document)
{
    QList<const CodingField*> rivals;
    for (const CodingField& field : fields) {
        const Decision* standing = coding.latest(document, field.name);
        if (!standing || !standing->saw)
            continue;
        const bool isCall = field.kind == FieldKind::Single && field.name != flagField;
        if (std::ranges::any_of(coding.unsettled(document, field.name), [&](const Decision* other) {
                return other->choice != standing->choice && (isCall || !standing->saw->contains(other->uuid));
            }))
            rivals << &field;
    }
    return rivals;
}

} // namespace winnow
