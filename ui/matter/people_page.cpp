#include "ui/matter/people_page.h"

#include "engine/workbench/role_marks.h"
#include "engine/workbench/structure.h"
#include "engine/workbench/structure_fields.h"
#include "ui/matter/people_forms.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/keys.h"

#include <QComboBox>

namespace winnow::ui {
namespace {

constexpr size_t mostRows = 2000;

} // namespace

PeoplePage::PeoplePage(Workbench& workbench) : m_workbench(workbench), m_view(new QComboBox)
{
    m_view->setAccessibleName("Who is listed");
    m_view->addItems({"Everyone", "People with a role", "Likely attorneys", "Domains"});
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_forms->setFixedHeight(2 * fontMetrics().lineSpacing() + 2);
    m_forms->setAlignment(Qt::AlignTop);
    const auto chooseList = [this] {
        chooseFile(this, "Attorney list", "Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)",
                   [this](const QString& path) { importList(path); });
    };
    setRole(this, "card");
    setLayout(padded(
        column({row({title("People"), m_view, {m_filter, 1}, button("Import an attorney list…", chooseList)}, 12),
                m_count,
                {m_table, 1},
                m_forms,
                commands(),
                m_outcome}),
        16, 14));
    setFocusProxy(m_table);

    action(this, "Import an attorney list…", {QKeySequence("I")}, chooseList);
    action(this, "Find a person or domain", {QKeySequence("/")},
           [this] { m_filter->setFocus(), m_filter->selectAll(); });
    action(this, "List other people, or domains", {QKeySequence("V")},
           [this] { m_view->setCurrentIndex((m_view->currentIndex() + 1) % m_view->count()); });
    action(this, "Undo the last role", {QKeySequence("Ctrl+Z")}, [this] {
        if (!m_undoing.roles.isEmpty())
            m_outcome->attempt([&] { store(PeopleMarks(m_undoing), "The role is back as it was."); });
    });
    connect(m_view, &QComboBox::currentIndexChanged, this, &PeoplePage::refresh);
    connect(m_filter, &QLineEdit::textChanged, this, &PeoplePage::refresh);
    connect(m_filter, &QLineEdit::returnPressed, m_table, qOverload<>(&QWidget::setFocus));
    connect(m_table, &TextTable::rowOpened, this, &PeoplePage::openDocuments);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &PeoplePage::describeCurrent);
    connect(&workbench, &Workbench::peopleChanged, this, &PeoplePage::refresh);
    connect(&m_listingJob, &Job::failed, m_outcome, &Notice::warn);
    connect(&m_importing, &Job::failed, m_outcome, &Notice::warn);
}

QLayout* PeoplePage::commands()
{
    QBoxLayout* layout = row({}, 6);
    const auto add = [&](const QString& text, const QString& key, const QString& tip,
                         const std::function<void()>& run) {
        const auto guarded = [this, run] { m_outcome->attempt(run); };
        QPushButton* made = button(withKey(key, text), guarded);
        made->setToolTip(tip);
        made->setFocusPolicy(Qt::NoFocus);
        layout->addWidget(made);
        action(this, "People: " + text, {QKeySequence(key)}, guarded)->setAutoRepeat(false);
    };
    for (const PrivilegeRole role : allRoles)
        add(roleLabel(role), QString::number(int(role) + 1), roleMeaning(role), [=, this] { mark(role); });
    add("No role", "0", "Takes a role back", [this] { mark(std::nullopt); });
    add("With dates…", "D", "A role for a limited time", [this] {
        selected(false);
        askDatedRole(this, [this](const RoleMark& dated) { mark(dated.role, dated.first, dated.last); });
    });
    layout->addStretch();
    add("Merge…", "M", "Makes the selected people one", [this] { merge(); });
    add("Split…", "S", "Takes name forms from someone, to make another person", [this] {
        askSplit(this, m_listing.people, selected(true)[0],
                 [this](const PeopleMarks& marks) { store(marks, "Split."); });
    });
    return layout;
}

void PeoplePage::showEvent(QShowEvent* event)
{
    QFrame::showEvent(event);
    refresh();
}

PeoplePage::Listing PeoplePage::listingOf(const MatterState& state, View view, const QString& typed,
                                          const QString& directory, const std::stop_token& stop)
{
    const People& people = *state.people;
    Listing listing{state.people, view};
    std::vector<int>& places = listing.places;
    QHash<PersonNumber, QString> reasons;
    if (view == View::Domains) {
        for (int place = 0; place < std::ssize(people.domains()); ++place)
            if (people.domains()[size_t(place)].name.contains(typed.trimmed().remove('@'), Qt::CaseInsensitive))
                places.push_back(place);
        std::ranges::sort(places, {}, [&](size_t one) { return std::pair(-people.domains()[one].documents, one); });
    } else {
        places = peopleMatching(people, typed);
    }
    if (view == View::Marked)
        std::erase_if(places, [&](PersonNumber one) { return describeRole(people, one).isEmpty(); });
    if (view == View::Likely) {
        const QSet<PersonNumber> matching(places.begin(), places.end());
        places.clear();
        for (const auto& [person, reason] : suggestAttorneys(state, directory, stop))
            if (matching.contains(person)) {
                places.push_back(person);
                reasons[person] = reason;
            }
    }
    listing.total = std::ssize(places);
    places.resize(std::min(places.size(), mostRows));
    for (const int place : places) {
        if (view == View::Domains) {
            const MailDomain& domain = people.domains()[size_t(place)];
            listing.rows << QStringList{domain.name, grouped(domain.people), grouped(domain.documents),
                                        describe(domain.marks)};
        } else {
            const Person& person = people.all()[size_t(place)];
            listing.rows << QStringList{person.name, person.address, grouped(person.documents),
                                        reasons.value(place, describeRole(people, place))};
        }
    }
    return listing;
}

void PeoplePage::refresh()
{
    if (!isVisible())
        return;
    if (!m_workbench.state().people)
        return m_count->setText("Finding the people in this matter's headers…");
    m_listingJob.start([state = m_workbench.state(), view = View(m_view->currentIndex()), typed = m_filter->text(),
                        directory = m_workbench.matter().directory()](
                           const Monitor& monitor) { return listingOf(state, view, typed, directory, monitor.stop); },
                       [this](Listing listing) { display(std::move(listing)); });
}

void PeoplePage::display(Listing listing)
{
    // A mark leaves the reader where they were, and a new list starts at its top.
    const bool isSameList =
        listing.view == m_listing.view && (listing.people != m_listing.people || listing.places == m_listing.places);
    const int row = isSameList ? m_table->currentIndex().row() : 0;
    const bool isSameRows = isSameList && listing.places == m_listing.places;
    m_listing = std::move(listing);
    const bool isDomains = m_listing.view == View::Domains;
    m_table->setHeader({isDomains ? "Domain" : "Name", isDomains ? "People" : "Address", "#Documents",
                        m_listing.view == View::Likely ? "Why" : "Role"});
    m_table->setRows(m_listing.rows);
    if (!m_listing.rows.isEmpty() && (!isSameRows || row < 0))
        m_table->selectionModel()->setCurrentIndex(
            m_table->model()->index(std::clamp(row, 0, int(m_listing.rows.size()) - 1), 0),
            QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);

    const QString found = grouped(m_listing.total) +
                          (isDomains              ? " domain"
                           : m_listing.total == 1 ? " person"
                                                  : " people") +
                          (isDomains && m_listing.total != 1 ? "s" : "");
    const std::array whenEmpty{"Import mail, and the people in its headers will be listed here.",
                               "No one has a role yet. Mark someone, or import an attorney list.",
                               "No one else signs as a lawyer or is in the firm's directory.",
                               "Import mail, and the domains in its headers will be listed here."};
    m_count->setText(m_listing.total > m_listing.rows.size()
                         ? QString("%1, of which the first %2 are listed. Type a name to find the rest.")
                               .arg(found, grouped(m_listing.rows.size()))
                     : m_listing.total > 0        ? found + ". Enter opens the documents, and V changes the list."
                     : m_filter->text().isEmpty() ? whenEmpty[size_t(m_listing.view)]
                                                  : "Nothing in this list has that in it.");
    describeCurrent();
}

void PeoplePage::describeCurrent()
{
    const int row = m_table->currentIndex().row();
    QStringList forms;
    if (m_listing.view != View::Domains && row >= 0 && row < std::ssize(m_listing.places))
        for (const FormNumber form : m_listing.people->all()[size_t(m_listing.places[size_t(row)])].forms)
            forms << m_listing.people->correspondence().forms[size_t(form)].written();
    m_forms->setText(forms.isEmpty() ? QString()
                                     : counted(forms.size(), "name form") + ":  " + forms.mid(0, 12).join("  ·  "));
}

std::vector<int> PeoplePage::selected(bool needsPeople) const
{
    std::vector<int> places;
    for (const QModelIndex& index : m_table->selectionModel()->selectedRows())
        places.push_back(m_listing.places[size_t(index.row())]);
    if (places.empty() || (needsPeople && m_listing.view == View::Domains))
        throw InputError(needsPeople ? "Select a person first." : "Select a person or a domain first.");
    return places;
}

void PeoplePage::mark(std::optional<PrivilegeRole> role, QDate first, QDate last)
{
    const People& people = *m_listing.people;
    const bool isDomains = m_listing.view == View::Domains;
    PeopleMarks marks, undoing;
    for (const int place : selected(false)) {
        const QString subject = isDomains ? '@' + people.domains()[size_t(place)].name : people.subjectOf(place);
        marks.roles.push_back({subject, role, first, last});
        undoing.roles << RoleMark{subject}
                      << (isDomains ? people.domains()[size_t(place)].marks : people.all()[size_t(place)].marks);
    }
    const QString who = marks.roles.size() == 1 ? marks.roles[0].subject : grouped(marks.roles.size()) + " selected";
    store(marks, QString("%1: %2. Ctrl+Z takes it back.").arg(who, describe(marks.roles.first(1))));
    m_undoing = undoing;
}

void PeoplePage::store(const PeopleMarks& marks, const QString& outcome)
{
    m_workbench.change([&](Database& work) { storePeopleMarks(work, marks, m_workbench.reviewer()); });
    m_undoing = {};
    m_outcome->inform(outcome);
}

void PeoplePage::merge()
{
    askMerger(this, m_listing.people, selected(true), [this](const PeopleMarks& marks) { store(marks, "Merged."); });
}

void PeoplePage::importList(const QString& path)
{
    if (!m_workbench.state().snapshot)
        return m_outcome->warn("The matter is still opening. Try again in a moment.");
    m_outcome->inform("Reading the list…");
    m_importing.start([path, state = m_workbench.state()](
                          const Monitor& monitor) { return readAttorneyList(path, *peopleOf(state, monitor.stop)); },
                      [this](const AttorneyList& list) {
                          m_outcome->inform({});
                          previewAttorneyList(this, list, [this, list] { store({list.marks}, describe(list)); });
                      });
}

void PeoplePage::openDocuments(int row)
{
    const int place = m_listing.places[size_t(row)];
    const QString name = m_table->cells(row)[0];
    const auto find = [place, name, people = m_listing.people, isDomain = m_listing.view == View::Domains](
                          const MatterState& state, Order order, const std::stop_token& stop) {
        DocumentSet documents = documentsNaming(*people, [&](FormNumber form) {
            return isDomain ? people->isWithin(form, name) : people->personOf(form) == place;
        });
        documents.resize(state.snapshot->size());
        return inOrder(state, documents, nullptr, order, stop);
    };
    Q_EMIT documentsWanted(find, "With " + name + " in a header");
}

} // namespace winnow::ui
