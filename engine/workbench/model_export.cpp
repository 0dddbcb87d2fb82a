#include "engine/workbench/model_export.h"

#include "engine/learn/sampling.h"
#include "engine/store/events.h"
#include "engine/text/file.h"
#include "engine/text/stem.h"
#include "engine/text/stop_words.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/rankings.h"

#include <QSet>
#include <unordered_set>

namespace winnow {
namespace {

/// Few enough that the lead can read them all.
constexpr size_t mostRankingWords = 300;
constexpr size_t mostOccurrenceWords = 2000;

/// A word is rare unless it is in this many documents, and after this many different words. Quoting a message again
/// and again adds to the first count, but not to the second.
constexpr int leastDocuments = 10;
constexpr qsizetype leastContexts = 5;

const QSet<QString> numberWords = [] {
    const QStringList words =
        QString("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
                "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand "
                "million billion trillion")
            .split(' ');
    return QSet(words.begin(), words.end());
}();

/// How a word is written in running text.
struct WordHabit {
    int documents = 0; ///< That have it in lower case.
    DocumentNumber latest = -1;
    int lower = 0;
    int capitalised = 0; ///< Anywhere but at the start of a sentence.
    QSet<WordId> contexts;
};

void observe(const Document& document, const Vocabulary& vocabulary, std::unordered_map<WordId, WordHabit>& habits)
{
    const QStringView text = QStringView(document.text).left(20'000);
    const auto isJoined = [&](qsizetype mark, qsizetype beyond) { // As in an address or a path.
        return mark >= 0 && mark < text.size() &&
               (QStringView(u"@/\\=").contains(text[mark]) ||
                (text[mark] == '.' && beyond >= 0 && beyond < text.size() && text[beyond].isLetter()));
    };
    WordId previous = 0;
    for (Tokenizer words(text); words.next();) {
        const WordId word = vocabulary.find(words.word()).value_or(0);
        WordHabit& habit = habits[word];
        const QStringView written = text.sliced(words.begin(), words.end() - words.begin());
        if (isJoined(words.begin() - 1, words.begin() - 2) || isJoined(words.end(), words.end() + 1)) {
            ++habit.capitalised;
        } else if (std::ranges::all_of(written, [](QChar letter) { return letter.isLower(); })) {
            ++habit.lower;
            habit.documents += std::exchange(habit.latest, document.number) != document.number ? 1 : 0;
            if (habit.contexts.size() < leastContexts)
                habit.contexts << previous;
        } else if (words.breakBefore() == Break::None && written.back().isLower()) {
            ++habit.capitalised;
        }
        previous = word;
    }
}

QString textOf(const Snapshot& snapshot, WordId word)
{
    return QString::fromStdString(std::string(snapshot.index()->vocabulary()[word]));
}

PortableModel portableOccurrences(const Snapshot& snapshot, const OccurrenceModel& model,
                                  std::span<const WordId> shareable)
{
    PortableModel portable{.network = model.network()};
    std::vector<float>& embedding = portable.network->embedding;
    embedding.assign(vectorWidth, 0);
    for (const WordId word : shareable)
        if (const size_t row = rowOf(model.rows(), Token(word, {}, {}));
            row != blankRow && portable.words.size() < mostOccurrenceWords) {
            portable.words.push_back({textOf(snapshot, word)});
            std::ranges::copy(std::span(model.network().embedding).subspan(row * vectorWidth, vectorWidth),
                              std::back_inserter(embedding));
        }
    return portable;
}

PortableModel nonEmpty(PortableModel model)
{
    if (model.words.empty())
        throw InputError("No word is left that is common enough to leave this matter.");
    return model;
}

} // namespace

std::vector<WordId> shareableWords(const Snapshot& snapshot, const Monitor& monitor)
{
    constexpr size_t mostRead = 10'000;
    const Vocabulary& vocabulary = snapshot.index()->vocabulary();
    std::vector<DocumentNumber> read = drawAtRandom(snapshot.documents(), mostRead, 0);
    std::ranges::sort(read);
    std::unordered_map<WordId, WordHabit> habits;
    qint64 done = 0;
    for (const Collection collection = snapshot.collection(); const DocumentNumber document : read) {
        throwIfStopped(monitor.stop);
        monitor.report({"Looking for names and rare words", done++, std::ssize(read)});
        observe(collection.document(document), vocabulary, habits);
    }
    for (DocumentNumber document = 0; document < snapshot.size(); ++document)
        for (const Field field : {Field::From, Field::To, Field::Cc, Field::Bcc})
            for (const Tokens all = snapshot.index()->tokens(document);
                 const Token token : tokensIn(all, spanOf(all, field)))
                habits.erase(token.word());

    std::vector<std::pair<int, WordId>> common;
    for (const auto& [word, habit] : habits)
        if (habit.documents >= leastDocuments && habit.contexts.size() >= leastContexts &&
            habit.capitalised * 3 <= habit.lower && !numberWords.contains(textOf(snapshot, word)))
            common.emplace_back(-habit.documents, word);
    std::ranges::sort(common);
    std::vector<WordId> words;
    for (std::unordered_set<std::string> stems; const auto& [documents, word] : common)
        if (stems.insert(stemOf(vocabulary[word])).second)
            words.push_back(word);
    return words;
}

PortableModel portableRanking(const Snapshot& snapshot, std::vector<Label> labels, const DocumentSet& collection,
                              std::span<const WordId> shareable, const std::stop_token& stop)
{
    const Ranking ranking = rankDocuments(snapshot.features(), {std::move(labels), collection}, nullptr, stop);
    if (ranking.scores.empty())
        throw InputError("There is no ranking to export until a document is coded positive.");
    PortableModel model;
    for (const WordId word : shareable)
        if (const std::string text(snapshot.index()->vocabulary()[word]); !isStopWord(text))
            model.words.push_back({textOf(snapshot, word), ranking.model.weights[Features::ofWord(text)]});
    std::erase_if(model.words, [](const PortableWord& word) { return word.weight == 0; });
    std::ranges::sort(model.words, {}, [](const PortableWord& word) { return -std::abs(word.weight); });
    model.words.resize(std::min(model.words.size(), mostRankingWords));
    return nonEmpty(std::move(model));
}

PortableModel portableModel(const MatterState& state, const QString& model, SeedKind kind, const Monitor& monitor)
{
    const Snapshot& snapshot = *state.snapshot;
    if (kind == SeedKind::RankingModel)
        return portableRanking(snapshot, labelsFor(state, model), snapshot.documents(),
                               shareableWords(snapshot, monitor), monitor.stop);
    if (model.contains(':'))
        throw InputError("Only a whole field, such as privilege, has an occurrence model.");
    MatterState unseeded = state;
    unseeded.seeds.clear();
    const auto scores = learnFromMarks(unseeded, model, monitor.stop);
    if (!scores->model)
        throw InputError("There is no occurrence model to export. " + whatIsNeeded(*scores, state.field(model)));
    return nonEmpty(portableOccurrences(snapshot, *scores->model, shareableWords(snapshot, monitor)));
}

PortableModel without(PortableModel model, const QStringList& words)
{
    for (const QString& word : words) {
        const auto found = std::ranges::find(model.words, word.toLower(), &PortableWord::word);
        if (found == model.words.end())
            throw InputError(QString("The model does not hold the word “%1”.").arg(word));
        if (model.network) {
            const auto row =
                model.network->embedding.begin() + (found - model.words.begin() + 1) * qsizetype(vectorWidth);
            model.network->embedding.erase(row, row + vectorWidth);
        }
        model.words.erase(found);
    }
    return nonEmpty(std::move(model));
}

void exportModel(const PortableModel& model, const QString& name, const QString& path, Database& work,
                 const QString& reviewer)
{
    Transaction transaction(work);
    logEvent(
        work, reviewer, "export",
        QString("Exported the %1 for %2, with %3, to %4.")
            .arg(model.network ? "occurrence model" : "ranking", name, counted(std::ssize(model.words), "word"), path));
    saveFile(path, bytesOf(model));
    transaction.commit();
}

} // namespace winnow
