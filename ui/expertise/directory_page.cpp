#include "ui/expertise/directory_page.h"

#include "ui/expertise/profile_text.h"
#include "ui/expertise/rich_pane.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text_table.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QSplitter>
#include <QTreeWidget>

namespace winnow::ui {
namespace {

constexpr size_t mostListed = 5000;

QComboBox* choice(const QString& name, const QStringList& items)
{
    auto* made = new QComboBox;
    made->setAccessibleName(name);
    made->addItems(items);
    made->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    made->setMinimumContentsLength(6);
    return made;
}

/// The first item of a filter stands for any value.
QString valueOf(const QComboBox* filter)
{
    return filter->currentIndex() > 0 ? filter->currentText() : QString();
}

void offer(QComboBox* filter, const QStringList& values)
{
    const QSignalBlocker quiet(filter);
    const QString any = filter->itemText(0), chosen = valueOf(filter);
    filter->clear();
    filter->addItems(QStringList{any} + values);
    filter->setCurrentIndex(int(values.indexOf(chosen)) + 1);
    filter->setEnabled(!values.isEmpty());
}

QStringList rowOf(const Advisor& advisor, int entry)
{
    const Firm& firm = advisor.firm;
    QStringList practices = firm.entry(entry).practices();
    for (const PracticeScore& likely : inferredPractices(advisor, entry))
        practices << firm.practices[likely.practice].name + " (inferred)";
    const bool hasDeparted = firm.kindOf(entry) == EntryKind::Attorney && firm.attorneys[entry].hasDeparted();
    return {firm.shownNameOf(entry) + (hasDeparted ? " (departed)" : ""), practices.join("; ")};
}

} // namespace

struct DirectoryPage::Found {
    size_t count = 0;
    std::vector<int> entries;
    QList<QStringList> rows;
    std::optional<std::pair<FirmFacets, std::vector<PracticeDepth>>> overview; ///< Only for a new advisor.
};

DirectoryPage::DirectoryPage(const FirmContext& context)
    : FirmPage(context), m_tree(new QTreeWidget), m_kind(choice("What to list", {"Attorneys", "Past matters"})),
      m_office(choice("Office", {"Any office"})), m_industry(choice("Industry", {"Any industry"})),
      m_language(choice("Language", {"Any language"})), m_list(new TextTable("Directory", {"Name", "Practices"}, 1)),
      m_profile(new RichPane("Profile", [this](const QString& verb, int number) { follow(verb, number); })),
      m_mark(new QCheckBox), m_screened(new QCheckBox("Screened from this matter"))
{
    setLayout(arrange());
    setFocusProxy(m_words);
    watch(m_searching);
    watch(m_describing);
    const auto searchAfresh = [this] {
        m_wantedId.clear();
        search();
    };
    connect(m_words, &QLineEdit::textEdited, this, searchAfresh);
    connect(m_words, &QLineEdit::returnPressed, m_list, qOverload<>(&QWidget::setFocus));
    for (const QComboBox* filter : {m_kind, m_office, m_industry, m_language})
        connect(filter, &QComboBox::activated, this, searchAfresh);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [=, this](const QTreeWidgetItem* item) {
        m_practice = item ? item->data(0, Qt::UserRole).toString() : QString();
        searchAfresh();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid())
            showProfile(m_listed, m_entries[index.row()]);
    });
    connect(m_list, &TextTable::rowOpened, m_profile, qOverload<>(&QWidget::setFocus));
    connect(m_mark, &QCheckBox::clicked, this, [this](bool on) { correct({}, on); });
    connect(m_screened, &QCheckBox::clicked, this, [this](bool on) {
        if (!attempt([&] { m_context.desk.screen(m_shown->firm.entry(m_entry).id, on); }))
            m_screened->setChecked(!on);
    });
    action(this, "Search the firm", QKeySequence::listFromString("Ctrl+F; /"), [this] {
        m_words->setFocus();
        m_words->selectAll();
    });
    action(this, "Add a practice…", {QKeySequence("Ctrl+T")}, [this] { addPractice(); });
}

QLayout* DirectoryPage::arrange()
{
    m_tree->setAccessibleName("Practice tree");
    m_tree->setHeaderLabels({"Practice area", "People"});
    m_tree->setIndentation(14);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    m_mark->setAccessibleName("Departed or publishable");
    m_screened->setAccessibleName("Screened");
    m_controls = holding(
        padded(row({button("Add a practice…", [this] { addPractice(); }), Stretch(), m_screened, m_mark}, 14), 10, 6));
    m_controls->hide();

    auto* panes = new QSplitter;
    panes->addWidget(card(padded(row({m_tree}), 6, 6)));
    panes->addWidget(card(padded(
        column({row({{m_words, 5}, {m_kind, 2}}), row({m_office, m_industry, m_language}), m_count, {m_list, 1}}), 10,
        10)));
    panes->addWidget(card(padded(column({{m_profile, 1}, m_controls}, 0), 4, 4)));
    panes->setHandleWidth(8);
    panes->setChildrenCollapsible(false);
    panes->setSizes({2400, 3400, 4200});
    return row({panes});
}

EntryKind DirectoryPage::kind() const
{
    return m_kind->currentIndex() == 0 ? EntryKind::Attorney : EntryKind::Matter;
}

void DirectoryPage::clearSearch()
{
    m_words->clear();
    m_practice.clear();
    for (QComboBox* filter : {m_office, m_industry, m_language})
        filter->setCurrentIndex(0);
    m_counted = nullptr;
}

void DirectoryPage::showEntry(EntryKind kind, const QString& id)
{
    clearSearch();
    m_kind->setCurrentIndex(int(kind));
    m_wantedId = id;
    search();
    m_list->setFocus();
}

void DirectoryPage::showPractice(const QString& name)
{
    clearSearch();
    m_kind->setCurrentIndex(0);
    m_practice = name;
    m_wantedId.clear();
    search();
    m_list->setFocus();
}

void DirectoryPage::refresh(const AdvisorPointer&)
{
    search();
}

void DirectoryPage::search()
{
    const AdvisorPointer advisor = m_context.desk.advisor();
    if (!advisor)
        return;
    if (std::ranges::count(advisor->firm.practices, m_practice, &Practice::name) == 0)
        m_practice.clear();
    const FirmSearch wanted{
        kind(), m_words->text(), m_practice, valueOf(m_office), valueOf(m_industry), valueOf(m_language)};
    m_searching.start(
        [advisor, wanted, id = m_wantedId, isNew = advisor != m_counted](const Monitor&) {
            Found found{.entries = searchFirm(*advisor, wanted)};
            found.count = found.entries.size();
            // The chosen entry stays in the list, however far down it is.
            const auto chosen = std::ranges::find(found.entries, advisor->firm.find(wanted.kind, id).value_or(-1));
            if (chosen != found.entries.end() && size_t(chosen - found.entries.begin()) >= mostListed)
                found.entries[mostListed - 1] = *chosen;
            found.entries.resize(std::min(found.count, mostListed));
            for (const int entry : found.entries)
                found.rows << rowOf(*advisor, entry);
            if (isNew)
                found.overview = {facetsOf(advisor->firm), depthOf(*advisor)};
            return found;
        },
        [this, advisor](Found found) { list(advisor, std::move(found)); });
}

void DirectoryPage::list(const AdvisorPointer& advisor, Found found)
{
    if (found.overview) {
        const auto& [facets, depth] = *found.overview;
        offer(m_office, facets.offices);
        offer(m_industry, facets.industries);
        offer(m_language, facets.languages);
        fillTree(advisor->firm, depth);
        m_counted = advisor;
    }
    const QString noun = kind() == EntryKind::Attorney ? "attorney" : "past matter";
    m_count->setText(counted(qint64(found.count), noun) + (m_practice.isEmpty() ? "" : " in " + m_practice) +
                     (found.count > mostListed ? ". Search to see past the first " + grouped(mostListed) + '.' : ""));
    const auto chosen =
        std::ranges::find(found.entries, m_wantedId, [&](int each) { return advisor->firm.entry(each).id; });
    const int row = chosen == found.entries.end() ? 0 : int(chosen - found.entries.begin());
    m_listed = advisor;
    m_entries = std::move(found.entries);
    m_list->selectionModel()->clear();
    m_list->setRows(std::move(found.rows));
    m_list->setCurrentIndex(m_list->model()->index(row, 0));
    if (m_entries.empty()) {
        m_describing.cancel();
        m_shown = nullptr;
        m_controls->hide();
        m_profile->display(
            rich::paragraph(rich::styled("muted", "No " + noun + " matches. Try fewer words or filters.")));
    }
}

void DirectoryPage::fillTree(const Firm& firm, const std::vector<PracticeDepth>& depth)
{
    const QSignalBlocker quiet(m_tree);
    m_tree->clear();
    QHash<QString, QTreeWidgetItem*> items{{{}, new QTreeWidgetItem(m_tree, {"All practice areas"})}};
    for (const bool isTop : {true, false}) {
        for (int number = 0; number < firm.practices.size(); ++number) {
            const auto& [name, description, group] = firm.practices[number];
            if (group.isEmpty() != isTop)
                continue;
            QTreeWidgetItem* item = items[name] =
                new QTreeWidgetItem(isTop ? m_tree->invisibleRootItem() : items.value(group),
                                    {name, grouped(depth[number].recorded + depth[number].inferred)});
            item->setData(0, Qt::UserRole, name);
            item->setToolTip(0, plainTip((name + '\n' + description).trimmed()));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    QTreeWidgetItem* all = m_tree->takeTopLevelItem(0);
    m_tree->sortItems(0, Qt::AscendingOrder);
    m_tree->insertTopLevelItem(0, all);
    m_tree->expandAll();
    m_tree->setCurrentItem(items.value(m_practice));
}

void DirectoryPage::showProfile(const AdvisorPointer& advisor, int entry)
{
    m_wantedId = advisor->firm.entry(entry).id;
    m_describing.start([advisor, entry](const Monitor&) { return profileText(*advisor, entry); },
                       [this, advisor, entry](const QString& html) {
                           const bool isSame = std::exchange(m_entry, entry) == entry;
                           const bool isAttorney = advisor->firm.kindOf(entry) == EntryKind::Attorney;
                           m_shown = advisor;
                           m_profile->display(html, isSame ? RichPane::Place::Kept : RichPane::Place::Top);
                           m_mark->setText(isAttorney ? "Departed" : "Publishable");
                           m_mark->setChecked(advisor->firm.entry(entry).isMarked());
                           m_screened->setChecked(advisor->screened.contains(advisor->firm.entry(entry).id));
                           m_screened->setVisible(isAttorney && m_context.desk.hasMatter());
                           m_controls->show();
                       });
}

void DirectoryPage::follow(const QString& verb, int number)
{
    if (!m_shown)
        return;
    if (verb == "open")
        return openEntry(m_shown->firm, number);
    correct(m_shown->firm.practices.value(number).name,
            verb == "undo" ? std::nullopt : std::optional(verb == "accept"));
}

void DirectoryPage::correct(const QString& practice, std::optional<bool> verdict)
{
    const FirmCorrection correction{m_shown->firm.kindOf(m_entry), m_shown->firm.entry(m_entry).id, practice, verdict};
    if (!attempt([&] { m_context.desk.correct(correction); }))
        m_mark->setChecked(m_shown->firm.entry(m_entry).isMarked());
}

void DirectoryPage::addPractice()
{
    if (!m_shown)
        return;
    const Firm& firm = m_shown->firm;
    QStringList names;
    for (const Practice& practice : firm.practices)
        if (!firm.entry(m_entry).practices().contains(practice.name))
            names << practice.name;
    names.sort(Qt::CaseInsensitive);
    if (names.isEmpty())
        return m_context.failure.inform("It has every practice area already.");
    QComboBox* practices = choice("Practice to add", names);
    openForm(this, "Add a practice", column({label(firm.shownNameOf(m_entry)), practices}), "Add",
             [this, practices, kind = firm.kindOf(m_entry), id = firm.entry(m_entry).id] {
                 m_context.desk.correct({kind, id, practices->currentText(), true});
             });
    practices->setFocus();
}

} // namespace winnow::ui
