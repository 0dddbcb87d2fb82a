#include "engine/terms/comparison.h"
#include "ui/terms/detail.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text_table.h"

#include <QComboBox>

namespace winnow::ui {
namespace {

/// Compares two versions of the list, and can name one or go back to it.
class VersionsDetail : public Detail {
public:
    explicit VersionsDetail(Workbench& workbench) : m_workbench(workbench)
    {
        for (const auto& [box, name] : {std::pair{m_from, "From version"}, {m_to, "To version"}}) {
            box->setAccessibleName(name);
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            connect(box, &QComboBox::activated, this, [this] { compareChosen(); });
        }
        const auto chooser = [this](const QString& name, QComboBox* box) {
            QLabel* side = caption(name);
            side->setMinimumWidth(40);
            return row({side,
                        {box, 1},
                        button(
                            "Name…", [=, this] { rename(box); }, "link"),
                        button(
                            "Restore", [=, this] { restore(box); }, "link")},
                       4);
        };
        m_changes->setFixedHeight(4 * fontMetrics().height() + 24);
        QWidget* content =
            holding(column({chooser("From", m_from), chooser("To", m_to), m_error, m_changes, {m_terms, 1}}, 6));
        content->setFocusProxy(m_from);
        setContent(content);
        connect(m_changes, &TextTable::rowOpened, this, [this](int row, int column) {
            const QString which = m_changes->cells(row).first() +
                                  QString(" from version %1 to %2").arg(numberIn(m_from)).arg(numberIn(m_to));
            Q_EMIT opened(m_found->lines[size_t(row)], m_found->documents[size_t(row)][size_t(std::max(column - 1, 0))],
                          which);
        });
    }

private:
    /// Gains, then losses: each with the version that hits them, and as all, responsive and privileged documents.
    struct Found {
        Comparison comparison;
        std::array<ReportLine, 2> lines;
        std::array<std::array<DocumentSet, 3>, 2> documents;
    };

    static int numberIn(const QComboBox* box) { return box->currentData().toInt(); }
    const Database& work() const { return m_workbench.matter().work().database(); }

    void refresh() override
    {
        const TermList& list = line().run().list;
        const bool same = list.id == std::exchange(m_list, list.id);
        const int from = same ? numberIn(m_from) : 1;
        const int to = same && m_to->currentIndex() > 0 ? numberIn(m_to) : list.version;
        m_error->inform({});
        m_error->attempt([&] {
            const QList<TermVersion> versions = versionsOf(work(), list.id);
            for (const auto& [box, number] : {std::pair{m_from, from}, {m_to, to}}) {
                box->clear();
                for (const TermVersion& one : versions)
                    box->addItem(QString("%1. %2 (%3, %4)")
                                     .arg(QString::number(one.number), one.note.left(90), one.reviewer,
                                          one.time.toTimeZone(line().run().state.zone).toString("MMM d, h:mm AP")),
                                 one.number);
                box->setCurrentIndex(box->findData(number));
            }
        });
        compareChosen();
    }

    void compareChosen()
    {
        std::array lists{line().run().list, line().run().list};
        if (!m_error->attempt([&] {
                lists[0].terms = termsOf(work(), m_list, numberIn(m_to));
                lists[1].terms = termsOf(work(), m_list, numberIn(m_from));
            }))
            return present({}, true);
        m_job.start([line = line(), lists](const Monitor& monitor) { return find(line.run(), lists, monitor.stop); },
                    [this](Found found) { display(std::move(found)); });
    }

    static Found find(const TermRun& shown, const std::array<TermList, 2>& lists, const std::stop_token& stop)
    {
        const MatterState& state = shown.state;
        const auto later = std::make_shared<const TermRun>(runList(state, lists[0], shown.scope, &shown, stop));
        const auto earlier = std::make_shared<const TermRun>(runList(state, lists[1], shown.scope, &shown, stop));
        const auto split = [&](const DocumentSet& all) {
            const auto coded = [&](const QString& field) {
                return all & Judged(state.coding, state.field(field), int(all.size())).positive;
            };
            return std::array{all, coded(responsiveField), coded(privilegeField)};
        };
        const Comparison change = compare(earlier->report, later->report);
        return {change,
                {{{later, ReportLine::anyTerm}, {earlier, ReportLine::anyTerm}}},
                {split(change.gained), split(change.lost)}};
    }

    void display(Found found)
    {
        m_found = std::move(found);
        QList<QStringList> changes{{"Gained"}, {"Lost"}};
        for (int row = 0; row < 2; ++row)
            for (const DocumentSet& documents : m_found->documents[size_t(row)])
                changes[row] << grouped(documents.count(true));
        m_changes->setRows(changes);

        QList<QStringList> terms;
        const Comparison& change = m_found->comparison;
        for (const auto& [name, texts] :
             {std::pair{"Taken out", change.removed}, {"Put in", change.added}, {"Faulty", change.failed}})
            for (const QString& text : texts)
                terms << QStringList{name, text.left(300)};
        m_terms->setRows(terms);
        present("Every change to the list is kept as a version. Restoring one makes it the next.", true);
    }

    void rename(const QComboBox* box)
    {
        askText(this, "Name this version", "For example, “As received” or “Our second proposal”.", {},
                [this, list = m_list, version = numberIn(box)](const QString& note) {
                    m_workbench.change([&](Database& work) { storeNote(work, list, version, note); });
                });
    }

    void restore(const QComboBox* box)
    {
        m_error->attempt([&] {
            TermList list = line().run().list;
            list.terms = termsOf(work(), m_list, numberIn(box));
            const QString note = QString("Restored version %1").arg(numberIn(box));
            m_workbench.change([&](Database& work) { storeVersion(work, list, note, m_workbench.reviewer()); });
        });
    }

    Workbench& m_workbench;
    int m_list = 0;
    std::optional<Found> m_found;
    QComboBox* m_from = new QComboBox;
    QComboBox* m_to = new QComboBox;
    Notice* m_error = new Notice;
    TextTable* m_changes =
        new TextTable("Gained and lost", {{}, "#Documents", "#Coded responsive", "#Coded privileged"}, 0);
    TextTable* m_terms = new TextTable("Changed terms", {"Change", "Term"}, 1);
};

} // namespace

Detail* versionsDetail(Workbench& workbench)
{
    return new VersionsDetail(workbench);
}

} // namespace winnow::ui
