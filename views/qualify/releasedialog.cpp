#include "views/qualify/releasedialog.h"

#include "views/common/dialogs.h"
#include "views/common/formdialog.h"
#include "views/common/widgets.h"
#include "views/qualify/newrelease.h"
#include "views/qualify/suitefields.h"
#include "views/qualify/ticklist.h"
#include "views/rerun/planpreview.h"
#include "views/rerun/runoptionsbox.h"

#include <QCheckBox>

namespace faultline {
namespace {

constexpr int findingsRow = 0;
constexpr int firstSuiteRow = 1;

QStringList labelsOfReleases(const QList<Toolchain>& releases)
{
    QStringList labels;
    std::ranges::transform(releases, std::back_inserter(labels), &Toolchain::label);
    return labels;
}

QString suiteLabel(const SuiteSource& source, const TestSuitePtr& tests)
{
    const QString part = source.only.isEmpty() ? QString() : u", only "_s + source.only.join(u' ');
    return tests ? u"%1 (%2%3)"_s.arg(tests->label(), source.place(), part)
                 : u"%1 (%2%3)"_s.arg(source.folder.section(u'/', -1), source.place(), part);
}

} // namespace

ReleaseDialog::ReleaseDialog(SuiteRuns& runs, MachineEditor& machineEditor, const Toolchain& wanted, QWidget* parent)
    : QDialog(parent),
      m_runs(runs),
      m_machineEditor(machineEditor),
      m_release(widgets::choice(u"release"_s, u"The release to check"_s)),
      m_older(widgets::choice(u"releaseBefore"_s, u"The release to compare it with"_s)),
      m_jobs(makeJobCountField()),
      m_targets(new TickList(u"checkTargets"_s, u"Targets"_s)),
      m_contents(new TickList(u"checkContents"_s, u"What to run"_s)),
      m_onlyMissing(new QCheckBox(u"Skip what &has a result with the new release"_s)),
      m_preview(new PlanPreview)
{
    setObjectName(u"releaseDialog"_s);
    setWindowTitle(u"Check a Release"_s);
    auto* body = new QHBoxLayout;
    body->setSpacing(2 * widgets::margin);
    body->addLayout(makeChoices(), 2);
    body->addWidget(m_preview, 3);
    m_launch = dialogs::finish(this, body, u"Launch"_s);
    dialogs::introduce(
        this,
        u"Can you move to this release? Faultline runs your findings and suites with it, and reports what changed."_s);
    resize(1120, 620);

    connect(m_release, &QComboBox::activated, this, &ReleaseDialog::showRelease);
    connect(m_older, &QComboBox::activated, this, &ReleaseDialog::plan);
    connect(m_jobs, &QComboBox::activated, this, &ReleaseDialog::plan);
    connect(m_targets, &QListWidget::itemChanged, this, &ReleaseDialog::plan);
    connect(m_contents, &QListWidget::itemChanged, this, [this] {
        m_suiteErrors.clear();
        plan();
    });
    connect(m_onlyMissing, &QCheckBox::toggled, this, &ReleaseDialog::plan);
    showPlan({.advice = u"Looking at the machines…"_s}, false);
    readOffer(wanted);
}

QLayout* ReleaseDialog::makeChoices()
{
    QPushButton* addRelease = widgets::button(u"addRelease"_s, u"Add another…"_s, u"link"_s);
    QPushButton* add = widgets::button(u"addSuite"_s, u"&Add a test suite…"_s, u"link"_s);
    QPushButton* remove = widgets::button(u"removeSuite"_s, u"Remove"_s, u"link"_s);
    for (QPushButton* button : {addRelease, add, remove}) {
        button->setAutoDefault(false);
    }
    remove->setEnabled(false);
    m_onlyMissing->setObjectName(u"onlyMissing"_s);
    m_release->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_form = widgets::form();
    m_form->addRow(widgets::labelFor(u"&Release"_s, m_release), widgets::row({m_release, addRelease}));
    m_form->addRow(u"Compare &with"_s, m_older);
    m_form->addRow(u"&Jobs"_s, m_jobs);
    auto* layout = new QVBoxLayout;
    layout->setSpacing(widgets::gap);
    layout->addLayout(m_form);
    layout->addWidget(widgets::labelFor(u"On these &targets"_s, m_targets));
    layout->addWidget(m_targets, 1);
    layout->addLayout(widgets::row({widgets::labelFor(u"R&un"_s, m_contents), nullptr, add, remove}));
    layout->addWidget(m_contents, 1);
    layout->addWidget(m_onlyMissing);
    layout->addWidget(
        widgets::hint(u"The earlier release is run only where it has no result. The report opens at the end."_s));

    connect(addRelease, &QPushButton::clicked, this, [this] {
        askForNewRelease(m_machineEditor, m_offer.machines, pairing().newer.family, this,
                         [this](const Toolchain& added) { readOffer(added); });
    });
    connect(add, &QPushButton::clicked, this, &ReleaseDialog::askForSuite);
    connect(remove, &QPushButton::clicked, this, &ReleaseDialog::removeSuite);
    connect(m_contents, &QListWidget::currentRowChanged, remove,
            [remove](int row) { remove->setEnabled(row >= firstSuiteRow); });
    return layout;
}

void ReleaseDialog::readOffer(const Toolchain& wanted)
{
    m_runs.readOffer(this, [this, wanted](const Result<SuiteRuns::Offer>& offer) {
        if (!offer) {
            showPlan({.error = offer.error().message}, false);
            return;
        }
        m_offer = *offer;
        if (m_contents->count() == 0) {
            m_contents->add(u"The whole catalog: "_s + counted(offer->findings, u"finding"), offer->findings > 0);
            for (const SuiteSource& source : offer->recentSuites) {
                addSuite(source, nullptr);
            }
        }
        m_releases = releasesOn(offer->machines);
        const Toolchain chosen =
            m_releases.contains(wanted) ? wanted : likeliestRelease(offer->machines, offer->withResults, wanted.family);
        widgets::showChoice(m_release, labelsOfReleases(m_releases), chosen.label());
        showRelease();
    });
}

void ReleaseDialog::showRelease()
{
    const Toolchain release = m_releases.value(m_release->currentIndex());
    m_earlier = releasesBefore(release, m_offer.machines, m_offer.withResults);
    m_older->clear();
    m_older->addItems(m_earlier.isEmpty() ? QStringList{u"Nothing earlier to compare with"_s}
                                          : labelsOfReleases(m_earlier));
    const QList<Toolchain> oldestFirst(m_earlier.rbegin(), m_earlier.rend());
    m_older->setCurrentText(releaseBefore(release, oldestFirst).label());
    m_older->setEnabled(!m_earlier.isEmpty());
    m_places = placesFor(release, m_offer.machines);
    m_targets->clear();
    for (const CheckPlace& place : std::as_const(m_places)) {
        m_targets->add(u"%1 on %2"_s.arg(place.target, place.machine), true);
    }
    plan();
}

void ReleaseDialog::addSuite(const SuiteSource& source, const TestSuitePtr& tests)
{
    const auto isSame = [&](const Suite& suite) {
        return suite.source.place() == source.place() && suite.source.command == source.command;
    };
    const int index = int(std::ranges::find_if(m_suites, isSame) - m_suites.begin());
    if (index == m_suites.size()) {
        m_suites.emplace_back();
        m_contents->add({}, false);
    }
    m_suites[index] = {source, tests};
    m_contents->setLabel(firstSuiteRow + index, suiteLabel(source, tests));
    m_contents->setTicked(firstSuiteRow + index, tests != nullptr);
}

void ReleaseDialog::askForSuite()
{
    auto* dialog = new FormDialog(u"Add a Test Suite"_s, u"Add"_s, this);
    auto* fields = new SuiteFields;
    const int selected = m_contents->currentRow() - firstSuiteRow;
    fields->offer(m_offer.machines, selected < 0 ? QList<SuiteSource>() : QList{m_suites[selected].source});
    dialog->form().addRow(fields);
    dialog->present([this, dialog, fields](const FormDialog::Done& done) {
        const Result<SuiteSource> source = fields->source();
        if (!source) {
            done(fail(source));
            return;
        }
        m_runs.readSuite(*source, dialog, [this, done](const Result<TestSuitePtr>& suite) {
            done(suite.transform([this](const TestSuitePtr& tests) {
                addSuite(tests->source, tests);
                plan();
            }));
        });
    });
}

void ReleaseDialog::removeSuite()
{
    const int row = m_contents->currentRow();
    m_runs.forgetSuite(m_suites.takeAt(row - firstSuiteRow).source);
    delete m_contents->takeItem(row);
    plan();
}

bool ReleaseDialog::hasTickedSuites()
{
    bool hasAll = true;
    for (int row = firstSuiteRow; Suite & suite : m_suites) {
        if (!m_contents->isTicked(row++) || suite.tests) {
            continue;
        }
        hasAll = false;
        if (std::exchange(suite.isBeingRead, true)) {
            continue;
        }
        const auto handleSuite = [this, source = suite.source](const Result<TestSuitePtr>& read) {
            if (std::ranges::contains(m_suites, source, &Suite::source)) {
                m_suiteErrors << (read ? QStringList() : QStringList{read.error().message});
                addSuite(source, read.value_or(nullptr));
                plan();
            }
        };
        // The reply may come at once, and would change the list under this loop.
        QMetaObject::invokeMethod(
            this, [this, handleSuite, source = suite.source] { m_runs.readSuite(source, this, handleSuite); },
            Qt::QueuedConnection);
    }
    return hasAll;
}

Pairing ReleaseDialog::pairing() const
{
    return {m_earlier.value(m_older->currentIndex()), m_releases.value(m_release->currentIndex())};
}

void ReleaseDialog::plan()
{
    const int number = ++m_planNumber;
    const QList<CheckPlace> places = m_targets->tickedAmong(m_places);
    ReleaseOrder order{.pairing = pairing(),
                       .machines = limitedTo(places, m_offer.machines),
                       .withFindings = m_contents->isTicked(findingsRow),
                       .onlyMissing = m_onlyMissing->isChecked(),
                       .jobs = m_jobs->currentIndex()};
    m_form->setRowVisible(m_jobs, std::ranges::any_of(order.machines, [](const Machine& machine) {
                              return !machine.targets.isEmpty() && machine.scheduler != SchedulerKind::Direct;
                          }));
    if (m_releases.isEmpty()) {
        showPlan({.error = u"No machine has a compiler. Add one on the Machines page."_s}, false);
        return;
    }
    if (!hasTickedSuites()) {
        showPlan({.advice = u"Reading the test suites…"_s}, false);
        return;
    }
    for (int row = firstSuiteRow; const Suite& suite : std::as_const(m_suites)) {
        if (m_contents->isTicked(row++)) {
            order.suites << suite.tests;
        }
    }
    if (places.isEmpty() || (!order.withFindings && order.suites.isEmpty())) {
        showPlan(
            {.advice = places.isEmpty() ? u"Tick a target."_s : u"Tick the catalog or a test suite, or add one."_s},
            false);
        return;
    }
    showPlan({.advice = u"Planning…"_s}, false);
    m_runs.planCheck(order, this, [this, number](const LaunchPlan& made) {
        if (number == m_planNumber) {
            showPlan(made, made.error.isEmpty());
        }
    });
}

void ReleaseDialog::showPlan(const LaunchPlan& plan, bool isReady)
{
    m_plan = plan;
    m_plan.error = (m_suiteErrors + QStringList{plan.error}).join(u'\n').trimmed();
    m_preview->showPlan(m_plan);
    showLaunchButton(*m_launch, plan);
    if (isReady && plan.jobs.isEmpty()) {
        m_launch->setText(u"Show the report"_s);
        m_launch->setEnabled(true);
    }
}

void ReleaseDialog::accept()
{
    QDialog::accept();
    m_runs.launchCheck(pairing(), m_plan.jobs);
}

} // namespace faultline
