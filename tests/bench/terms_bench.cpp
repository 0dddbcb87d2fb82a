// Times counts beside notmuch, and a long term list, on terms drawn from a matter's own text.
//
//   NOTMUCH_CONFIG=FILE terms_bench MATTER [SEED]
//
// notmuch must have indexed the mail that the matter imported. Both sides' times include opening their index.

#include "engine/search/parser.h"
#include "engine/text/file.h"
#include "engine/text/stop_words.h"
#include "engine/workbench/term_run.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <random>

using namespace winnow;

namespace {

constexpr int termCount = 300;

/// Runs of words as they stand in the collection, each starting with one that a lawyer might search for.
class Passages {
public:
    Passages(const Index& index, unsigned seed) : m_index(index), m_random(seed) {}

    QStringList next()
    {
        constexpr size_t length = 12;
        while (true) {
            const Tokens tokens = m_index.tokens(int(m_random() % size_t(m_index.size())));
            const auto first = size_t(spanOf(tokens, Field::Body).first);
            if (tokens.size() <= first + length)
                continue;
            QStringList words;
            for (const Token token : tokens.subspan(first + m_random() % (tokens.size() - first - length), length))
                words << QString::fromUtf8(QByteArrayView(m_index.vocabulary()[token.word()]));
            if (words[0].size() > 5 && !isStopWord(words[0].toStdString()))
                return words;
        }
    }

private:
    const Index& m_index;
    std::mt19937 m_random;
};

double secondsOf(const std::function<void()>& work)
{
    double best = std::numeric_limits<double>::max();
    for (int attempt = 0; attempt < 3; ++attempt) {
        QElapsedTimer timer;
        timer.start();
        work();
        best = std::min(best, double(timer.nsecsElapsed()) / 1e9);
    }
    return best;
}

void runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        throw Error(program + " failed: " + process.readAllStandardError());
}

QStringList termsLike(const QString& form, Passages& passages)
{
    QStringList terms;
    while (terms.size() < termCount) {
        const QStringList words = passages.next();
        QString term = QString(form).replace("{prefix}", words[0].left(5));
        for (int place = 0; place < words.size(); ++place)
            term.replace(QString("{%1}").arg(place), words[place]);
        terms << term;
    }
    return terms;
}

void measure(const QString& path, unsigned seed)
{
    const Matter matter(path);
    const MatterState state = MatterState::of(matter, std::make_shared<Snapshot>(matter.folder()));
    Passages passages(*state.snapshot->index(), seed);
    const QTemporaryDir scratch;
    const QString file = scratch.filePath("terms.txt");

    for (const auto& [kind, form] :
         {std::pair{"words", R"("{0}")"}, {"prefixes", "{prefix}*"}, {"phrases", R"("{0} {1}")"}}) {
        const QStringList terms = termsLike(form, passages);
        saveFile(file, terms.join('\n').toUtf8());
        const double theirs = secondsOf([&] { runProgram("notmuch", {"count", "--batch", "--input=" + file}); });
        const double ours = secondsOf([&] {
            const Snapshot snapshot(matter.folder());
            for (const QString& term : terms)
                search(Matcher(snapshot.index(), {parseQuery(term)})).count(true);
        });
        std::printf("%d %s: %.3f s, notmuch %.3f s, %.1fx\n", termCount, kind, ours, theirs, theirs / ours);
    }

    QStringList lines;
    for (const char* form :
         {"{prefix}*", R"("{0} {1}")", R"({prefix}* W/10 ("{4}" OR "{7} {8}"))",
          R"(({prefix}* W/5 "{3}") W/15 ("{9}" OR "{11}*"))", R"("{0}" NOT W/10 "{5} {6}" AND "{10}")"})
        lines += termsLike(form, passages).first(termCount / 5);
    saveFile(file, lines.join('\n').toUtf8());
    const QString cli = QCoreApplication::applicationDirPath() + "/winnow-cli";
    std::printf("a report on %d lines, by winnow-cli: %.3f s\n", termCount,
                secondsOf([&] { runProgram(cli, {"terms", path, file}); }));

    TermList list{.field = responsiveField};
    std::ranges::transform(lines, std::back_inserter(list.terms), [](const QString& line) { return Term{line}; });
    const TermRun before = runList(state, list, {});
    list.terms[termCount / 2].text += " AND NOT " + passages.next().first();
    std::printf("one of them edited: %.3f s\n", secondsOf([&] { runList(state, list, {}, &before); }));
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        measure(QCoreApplication::arguments().value(1), QCoreApplication::arguments().value(2).toUInt());
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
