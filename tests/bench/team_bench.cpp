// Has many simulated reviewers code one matter on a throwaway server, which crashes midway, as some of them do.
//
//     team_bench MATTER [REVIEWERS [DOCUMENTS [MILLISECONDS]]]
//
// Each reviewer is a process with its own login and copy of the work product, and saves and leases as the window does.
// All follow one fixed order, so that they always want the same families. They read a document for MILLISECONDS.

#include "engine/store/outbox.h"
#include "engine/workbench/matter.h"
#include "engine/workbench/team.h"
#include "engine/workbench/team_desk.h"
#include "tests/support/record.h"

#include <QRandomGenerator>
#include <deque>
#include <numeric>

using namespace winnow;
using namespace winnow::test;
using namespace std::chrono_literals;

namespace {

constexpr auto leaseTerm = 60s;

/// In milliseconds, on a clock that all processes share.
double now()
{
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Writes what it is told by Winnow to a ledger, a line at a time, so that a kill loses none of it.
class SimulatedReviewer : public QObject {
public:
    SimulatedReviewer(const QString& folder, const std::vector<DocumentNumber>& tops, int reading)
        : m_families(tops), m_order(tops.size()), m_reading(reading), m_work(MatterFolder{folder}.work()),
          m_login(teamLogin(m_work.database())), m_desk(folder, nullptr, leaseTerm), m_ledger(folder + "/ledger")
    {
        std::iota(m_order.begin(), m_order.end(), 0);
        m_ledger.open(QIODevice::Append | QIODevice::Unbuffered);
        connect(&m_desk, &TeamDesk::exchanged, this, [this, folder] {
            m_work.follow();
            if (QFile::exists(folder + "/../stop"))
                QCoreApplication::quit();
        });
        connect(&m_desk, &TeamDesk::leasesChanged, this, [this] {
            if (m_work.follow(); !m_current)
                next();
        });
        next();
    }

private:
    void note(const QString& kind, const QString& detail)
    {
        m_ledger.write(QString("%1 %2 %3\n").arg(kind, detail).arg(now(), 0, 'f', 3).toUtf8());
    }

    bool isOpen(DocumentNumber document) const { return !m_work.coding().latest(document, responsiveField); }

    void next()
    {
        const auto head = std::ranges::find_if(m_order, [this](DocumentNumber one) { return isOpen(one); });
        m_order.erase(m_order.begin(), head); // As a round of ranking does.
        const std::vector<DocumentNumber> served =
            m_desk.leased({m_families, m_order, [this](DocumentNumber one) { return isOpen(one); }});
        QSet<DocumentNumber> held;
        for (const DocumentNumber document : served)
            held << m_families.top(document);
        for (const DocumentNumber family : held - m_held)
            note("took", QString::number(family));
        for (const DocumentNumber family : m_held - held)
            note("left", QString::number(family));
        m_held = held;
        m_current = served.empty() ? std::nullopt : std::optional(served.front());
        if (!m_current)
            return;
        if (m_saving)
            note("waited", QString::number(now() - *std::exchange(m_saving, {})));
        QTimer::singleShot(m_reading / 2 + QRandomGenerator::global()->bounded(m_reading + 1), this,
                           [this] { save(); });
    }

    void save()
    {
        m_saving = now();
        m_work.record(
            {{*m_current, responsiveField, *m_current % 7 ? "no" : "yes"}, {*m_current, privilegeField, "no"}},
            m_login);
        for (const Decision& decision : m_work.coding().lastSave(m_login))
            note("saved", decision.uuid);
        m_desk.send();
        next();
    }

    Families m_families;
    std::vector<DocumentNumber> m_order;
    int m_reading;
    Work m_work;
    QString m_login;
    TeamDesk m_desk;
    QFile m_ledger;
    QSet<DocumentNumber> m_held;
    std::optional<DocumentNumber> m_current;
    std::optional<double> m_saving; ///< When the save began that has yet to be followed by a document.
};

std::vector<DocumentNumber> topsIn(const QString& file)
{
    std::vector<DocumentNumber> tops;
    for (const QByteArray& top : readFile(file).trimmed().split(' '))
        tops.push_back(top.toInt());
    return tops;
}

/// The reviewers read no text, so their copy of the collection is left empty.
void seat(const QString& folder, const ServerAddress& address)
{
    createMatter(folder, {});
    fetchRecord({Database(MatterFolder{folder}.work(), workSchema()), workSchema()}, address, true, {});
    const Database server(openServer(address));
    makeCopy(Database(MatterFolder{folder}.collection(), collectionSchema()).local(), address.text(), &server);
    closeIdleConnections();
}

/// Holds the ledgers and the copies against the server. True if all is well.
bool audit(const Database& server, const QStringList& folders)
{
    QHash<QString, qint64> stored;
    for (Statement row = server.run("SELECT uuid, sequence FROM decisions"); row.next();)
        stored[row.text(0)] = row.wideNumber(1);
    const int doubled =
        server.run("SELECT count(*) - count(DISTINCT (document, field)) FROM decisions").single<int>().value();

    qint64 acknowledged = 0, lost = 0, missed = 0, late = 0, overlaps = 0;
    std::vector<double> waits;
    std::map<QString, std::vector<std::pair<double, double>>> leases;
    for (const QString& folder : folders) {
        QHash<QString, double> held;
        for (const QString& line : QString(readFile(folder + "/ledger")).split('\n', Qt::SkipEmptyParts)) {
            const QString kind = line.section(' ', 0, 0), detail = line.section(' ', 1, 1);
            const double time = line.section(' ', 2).toDouble();
            acknowledged += kind == "saved";
            lost += kind == "saved" && !stored.contains(detail);
            if (kind == "waited")
                waits.push_back(detail.toDouble());
            else if (kind == "took")
                held[detail] = time;
            for (const QString& family : kind == "killed" ? held.keys() : QStringList(kind == "left", detail))
                leases[family].emplace_back(held.take(family), time);
        }
        const Database copy(MatterFolder{folder}.work(), workSchema());
        missed += stored.size();
        qint64 highest = 0;
        for (Statement row = copy.run("SELECT uuid, reviewer <> ? FROM decisions ORDER BY sequence", teamLogin(copy));
             row.next();) {
            missed -= stored.contains(row.text(0));
            if (const qint64 number = stored.value(row.text(0)); row.number(1))
                late += number < std::exchange(highest, std::max(highest, number));
        }
    }
    for (auto& [family, spells] : leases) {
        std::ranges::sort(spells);
        for (size_t place = 1; place < spells.size(); ++place)
            overlaps += spells[place].first < spells[place - 1].second;
    }
    std::ranges::sort(waits);
    printf("save and next: median %.1f ms, 99th percentile %.1f ms\n", waits.at(waits.size() / 2),
           waits.at(waits.size() * 99 / 100));
    printf("decisions acknowledged %lld, stored %lld, lost %lld, doubled %d\n", acknowledged, qint64(stored.size()),
           lost, doubled);
    printf("arrivals out of order %lld, missed by a copy %lld\n", late, missed);
    printf("families leased %zu, to two at once %lld\n", leases.size(), overlaps);
    return lost + doubled + missed + overlaps == 0;
}

bool measure(const QString& matter, int reviewers, int documents, int reading)
{
    TestServer server({"max_connections=" + QString::number(2 * reviewers + 20)});
    const Scratch at;
    const ServerAddress lead = server.address("ann", "bench");
    const Collection collection(MatterFolder{matter}.collection());
    QFile::copy(MatterFolder{matter}.collection(), at.path("collection.db"));
    const Database work(at.path("work.db"), workSchema(), Database::Missing::Create);
    publishRecord({{work.local(), workSchema()},
                   {Database(at.path("collection.db"), collectionSchema()).local(), collectionSchema()}},
                  lead, {});
    documents = std::min(documents, collection.size());
    QByteArray tops;
    for (const DocumentNumber top : collection.families(documents))
        tops += QByteArray::number(top) + ' ';
    at.write("tops", tops);

    QStringList folders;
    for (int number = 0; number < reviewers; ++number) {
        const ServerAddress address = server.address("r" + QString::number(number), lead.database);
        logIn(address, admitMember(work, {address.login}));
        seat(folders.emplaceBack(at.path(address.login)), address);
    }
    std::deque<QProcess> processes(folders.size());
    const auto start = [&](size_t one) {
        processes[one].setProcessChannelMode(QProcess::ForwardedChannels);
        processes[one].start(QCoreApplication::applicationFilePath(),
                             {"--review", folders[qsizetype(one)], at.path("tops"), QString::number(reading)});
    };
    const auto end = [&](size_t one) {
        processes[one].waitForFinished(-1);
        QFile ledger(folders[qsizetype(one)] + "/ledger");
        ledger.open(QIODevice::Append);
        ledger.write(QString("killed - %1\n").arg(now(), 0, 'f', 3).toUtf8());
    };
    for (size_t one = 0; one < processes.size(); ++one)
        start(one);

    const Database watched(openServer(lead));
    const auto count = [&](const QString& sql) { return watched.run(sql).single<int>().value(); };
    QRandomGenerator random(1);
    int coded = 0, kills = 0, connections = 0;
    bool hasCrashed = false;
    const double began = now();
    double nearlyDone = began;
    for (const QDeadlineTimer patience(30min); coded < documents && !patience.hasExpired(); QThread::msleep(500)) {
        coded = count("SELECT count(DISTINCT document) FROM decisions");
        connections = std::max(connections, count("SELECT count(*) FROM pg_stat_activity WHERE usename LIKE 'r%'"));
        if (coded < documents * 0.95) // The last families wait for the leases of the killed to expire.
            nearlyDone = now();
        for (; kills < reviewers / 5 && coded > documents * (0.2 + 2.0 * kills / reviewers); ++kills) {
            const size_t victim = random.bounded(reviewers);
            processes[victim].kill();
            end(victim);
            start(victim);
        }
        if (coded > documents / 2 && !std::exchange(hasCrashed, true)) {
            server.stop();
            QThread::sleep(3);
            server.start();
        }
    }
    const double seconds = (now() - began) / 1000;
    QThread::sleep(3);
    at.write("stop", {});
    for (size_t one = 0; one < processes.size(); ++one)
        end(one);
    printf("%d reviewers coded %d documents in %.0f s, with %d kills, one server crash and at most %d connections\n",
           reviewers, coded, seconds, kills, connections);
    printf("decisions a second, over the first 95%%: %.0f\n", 2 * 0.95 * documents / ((nearlyDone - began) / 1000));
    return audit(watched, folders) && coded == documents;
}

} // namespace

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    if (words.value(1) == "--review") {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const SimulatedReviewer reviewer(words[2], topsIn(words[3]), words[4].toInt());
        return QCoreApplication::exec();
    }
    if (words.size() < 2)
        throw InputError("usage: team_bench MATTER [REVIEWERS [DOCUMENTS [MILLISECONDS]]]");
    return measure(words[1], words.value(2, "150").toInt(), words.value(3, "20000").toInt(),
                   words.value(4, "2000").toInt())
               ? 0
               : 1;
} catch (const std::exception& error) {
    fprintf(stderr, "%s\n", error.what());
    return 1;
}
