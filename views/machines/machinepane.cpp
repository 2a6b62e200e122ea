#include "views/machines/machinepane.h"

#include "models/domain/base/shell.h"
#include "models/domain/planning/presets.h"
#include "models/state/rerun/connectiontests.h"
#include "models/state/rerun/machineeditor.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/machines/entrytable.h"
#include "views/machines/machineforms.h"
#include "views/machines/testpane.h"

#include <QMenu>

namespace faultline {

MachinePane::MachinePane(MachineEditor& machineEditor, ConnectionTests& tests, QWidget* parent)
    : QWidget(parent),
      m_machineEditor(machineEditor),
      m_name(widgets::heading({}, 1.3)),
      m_summary(widgets::paragraph(u"machineSummary"_s, u"muted"_s)),
      m_warnings(new Banner(u"machineWarnings"_s, Tone::Warning)),
      m_targets(new EntryTable(u"Target"_s, u"The hardware that programs run on. Each is a column of the matrix."_s,
                               {u"Name"_s, u"Device"_s, u"Variables"_s, u"Flags"_s, u"Launcher"_s})),
      m_toolchains(
          new EntryTable(u"Toolchain"_s, u"The compiler releases. Each is a row of the matrix."_s,
                         {u"Name"_s, u"Compilers"_s, u"OpenMP"_s, u"OpenACC"_s, u"Builds for"_s, u"Set-up"_s})),
      m_test(new TestPane(tests))
{
    QPushButton* edit = widgets::button(u"editMachine"_s, u"Edit…"_s);
    QPushButton* test = widgets::button(u"testConnection"_s, u"Test connection"_s, u"primary"_s);
    test->setToolTip(u"Logs in, then runs one small job that tries each compiler and device"_s);
    QPushButton* discover = widgets::button(u"discoverMachine"_s, u"Discover…"_s);
    discover->setToolTip(u"Lists the compilers and GPUs that it has now, and shows which are new"_s);
    QPushButton* share = widgets::button(u"saveProfile"_s, u"Save as a profile…"_s, u"link"_s);
    share->setToolTip(u"Writes a file for colleagues, without your login name and project"_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(widgets::gap);
    layout->addLayout(widgets::row({m_name, nullptr, share, edit, discover, test}));
    layout->addWidget(m_summary);
    layout->addWidget(m_warnings);
    layout->addWidget(m_targets, 2);
    layout->addWidget(m_toolchains, 3);
    layout->addWidget(m_test, 4);
    layout->addStretch();

    connect(edit, &QPushButton::clicked, this, &MachinePane::editRequested);
    connect(discover, &QPushButton::clicked, this, &MachinePane::discoveryRequested);
    connect(share, &QPushButton::clicked, this, [this] {
        dialogs::chooseFileToWrite(this, u"Save as a Profile"_s, u"Profiles (*.json)"_s, m_machine.name + u".json"_s,
                                   [this](const QString& path) { m_machineEditor.writeProfile(m_machine, path); });
    });
    connect(test, &QPushButton::clicked, m_test, &TestPane::start);
    connect(&m_targets->addMenu(), &QMenu::aboutToShow, this, &MachinePane::offerTargets);
    connect(&m_toolchains->addMenu(), &QMenu::aboutToShow, this, &MachinePane::offerToolchains);
    connect(m_targets, &EntryTable::editRequested, this, [this](int row) {
        machineforms::editTarget(m_machineEditor, m_machine, m_machine.targets[row], m_machine.targets[row].name, this);
    });
    connect(m_toolchains, &EntryTable::editRequested, this, [this](int row) {
        machineforms::editInstall(m_machineEditor, m_machine, m_machine.installs[row], m_machine.installs[row], this);
    });
    connect(m_targets, &EntryTable::removalRequested, this, &MachinePane::removeTarget);
    connect(m_toolchains, &EntryTable::removalRequested, this, &MachinePane::removeToolchain);
}

void MachinePane::showEvent(QShowEvent*)
{
    m_machineEditor.readCatalog(this,
                                [this](const Result<Catalog>& catalog) { m_catalog = catalog.value_or(Catalog()); });
}

void MachinePane::showMachine(const Machine& machine, const Profile& profile)
{
    m_machine = machine;
    m_name->setText(machine.name);
    m_summary->setText(
        u"%1 · %2 · jobs in %3"_s.arg(
            machine.ssh.isEmpty() ? u"This computer"_s
                                  : u"ssh "_s + shell::joined(machine.sshOptions + QStringList{machine.ssh}),
            shell::joined(QStringList{labelOf(machine.scheduler)} + machine.schedulerOptions), machine.workdir) +
        (profile.key.isEmpty() ? QString() : u'\n' + profile.standing()));
    m_warnings->setText(
        machine.targets.isEmpty() || machine.installs.isEmpty()
            ? u"This machine can run nothing yet. Each pair of a target and a toolchain is a cell that it can run."_s
            : machine.warnings.join(u'\n'));
    QList<QStringList> targets;
    for (const MachineTarget& target : machine.targets) {
        const QString unset = target.unset.isEmpty() ? QString() : u"\nunset "_s + target.unset.join(u' ');
        targets << QStringList{target.name, target.device ? u"required"_s : u"none"_s,
                               (machineforms::linesOf(target.env) + unset).trimmed(),
                               machineforms::linesOf(target.flags), target.launcher};
    }
    m_targets->setRows(targets);
    QList<QStringList> toolchains;
    for (const Install& install : machine.installs) {
        QStringList compilers = install.compilers.values();
        compilers.replaceInStrings(QRegularExpression(u"^.*/"_s), QString());
        toolchains << QStringList{install.toolchain.label(),
                                  compilers.join(u", "_s),
                                  install.flags[Model::OpenMp],
                                  install.flags[Model::OpenAcc],
                                  install.targets ? install.targets->join(u", "_s) : u"all"_s,
                                  install.setup};
    }
    m_toolchains->setRows(toolchains);
    m_test->showMachine(machine);
}

void MachinePane::offerTargets()
{
    QMenu& menu = m_targets->addMenu();
    const auto offer = [&](const QString& title, const MachineTarget& target) {
        menu.addAction(widgets::escapeMnemonics(title), this,
                       [this, target] { machineforms::editTarget(m_machineEditor, m_machine, target, {}, this); });
    };
    menu.clear();
    offer(u"A GPU…"_s, {.device = true});
    offer(u"The CPU…"_s, {.name = u"CPU"_s});
    menu.addSeparator();
    QStringList offered;
    for (const CatalogTarget& known : std::as_const(m_catalog.targets)) {
        if (!m_machine.targetNamed(known.target.name) && !offered.contains(known.target.name)) {
            offered << known.target.name;
            offer(known.target.name + u", from the checkout…"_s, presets::target(known));
        }
    }
}

void MachinePane::offerToolchains()
{
    QMenu& menu = m_toolchains->addMenu();
    const auto offer = [&](QMenu& into, const QString& title, const Install& install) {
        into.addAction(widgets::escapeMnemonics(title) + u'…', this,
                       [this, install] { machineforms::editInstall(m_machineEditor, m_machine, install, {}, this); });
    };
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    for (const QString& family : presets::families()) {
        offer(menu, family, presets::install({family, {}}, {}));
    }
    menu.addSeparator();
    if (const int row = m_toolchains->currentRow(); row >= 0) {
        offer(menu, u"A copy of "_s + m_machine.installs[row].toolchain.label(), m_machine.installs[row]);
    }
    if (const QList<presets::Offer> known = presets::offers(m_catalog, m_machine); !known.isEmpty()) {
        QMenu* fromCatalog = menu.addMenu(u"From the checkout"_s);
        for (const presets::Offer& each : known) {
            offer(*fromCatalog, each.title, each.install);
        }
    }
    menu.addAction(u"Discover what the machine has…"_s, this, &MachinePane::discoveryRequested);
}

void MachinePane::removeTarget(int row)
{
    const QString name = m_machine.targets[row].name;
    dialogs::confirm(this, u"Remove Target"_s, u"Remove %1 from %2? Its runs stay."_s.arg(name, m_machine.name),
                     [this, name] { m_machineEditor.removeTarget(m_machine.name, name); });
}

void MachinePane::removeToolchain(int row)
{
    const Install install = m_machine.installs[row];
    dialogs::confirm(this, u"Remove Toolchain"_s,
                     u"Remove %1 from %2? Its runs stay."_s.arg(install.toolchain.label(), m_machine.name),
                     [this, install] { m_machineEditor.removeInstall(m_machine.name, install); });
}

} // namespace faultline
