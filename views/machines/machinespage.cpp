#include "views/machines/machinespage.h"

#include "models/state/machinelist.h"
#include "models/state/rerun/connectiontests.h"
#include "models/state/rerun/machineeditor.h"
#include "views/common/dialogs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/machines/discoverdialog.h"
#include "views/machines/machineforms.h"
#include "views/machines/machinepane.h"
#include "views/machines/machinesdialog.h"

#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

namespace faultline {
namespace {

constexpr int machineFactsRole = Qt::UserRole;

/// Draws a machine like a finding in the Triage page's list: its name, over a line of facts.
class MachineDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colors& colors = Theme::colors();
        const QRect& rect = option.rect;
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(rect, colors.selection);
            painter->fillRect(rect.left(), rect.top(), 3, rect.height(),
                              option.widget->hasFocus() ? colors.accent : colors.faint);
        }
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, colors.line);
        const QRect body = rect.adjusted(widgets::margin, widgets::gap, -widgets::gap, -widgets::gap);
        const auto draw = [&](int role, const QFont& font, const QColor& color, Qt::AlignmentFlag edge) {
            painter->setFont(font);
            painter->setPen(color);
            painter->drawText(body, int(edge) | Qt::TextSingleLine,
                              QFontMetrics(font).elidedText(index.data(role).toString(), Qt::ElideRight, body.width()));
        };
        painter->save();
        draw(Qt::DisplayRole, option.font, colors.text, Qt::AlignTop);
        draw(machineFactsRole, Theme::smaller(option.font), colors.muted, Qt::AlignBottom);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {1, 2 * (option.fontMetrics.height() + widgets::gap + 1)};
    }
};

} // namespace

MachinesPage::MachinesPage(MachineList& machines, MachineEditor& machineEditor, ConnectionTests& tests,
                           Discoveries& discoveries, QWidget* parent)
    : QWidget(parent),
      m_machines(machines),
      m_machineEditor(machineEditor),
      m_discoveries(discoveries),
      m_list(new QListWidget),
      m_addMenu(new QMenu(this)),
      m_remove(widgets::button(u"removeMachine"_s, u"Remove…"_s, u"link"_s)),
      m_empty(new QWidget),
      m_pane(new MachinePane(machineEditor, tests))
{
    m_list->setObjectName(u"machineList"_s);
    m_list->setAccessibleName(u"Machines"_s);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setItemDelegate(new MachineDelegate(m_list));
    setFocusProxy(m_list);
    QPushButton* addLocal = widgets::button(u"addThisComputer"_s, u"Add this computer…"_s, u"primary"_s);
    QPushButton* addHost = widgets::button(u"addHost"_s, u"Add a host…"_s);
    widgets::fillEmptyPage(
        m_empty, u"No machine yet"_s,
        u"A machine builds and runs your programs. It is this computer, or a host that ssh can reach."_s,
        {addLocal, addHost});
    m_empty->findChild<QLabel*>()->setObjectName(u"noMachines"_s);
    QPushButton* add = widgets::button(u"addMachine"_s, u"Add"_s, u"menu"_s);
    QPushButton* asText = widgets::button(u"machinesAsText"_s, u"Edit the file as text…"_s, u"link"_s);
    auto* left = new QWidget;
    QVBoxLayout* column = widgets::stack(left);
    column->addWidget(widgets::bar({widgets::heading(u"Machines"_s), nullptr, add, m_remove}));
    column->addWidget(m_list, 1);
    column->addWidget(widgets::bar({asText, nullptr}));
    auto* right = new QWidget;
    widgets::fillWithBase(right);
    QVBoxLayout* details = widgets::stack(right);
    details->setContentsMargins(2 * widgets::margin, widgets::margin, 2 * widgets::margin, widgets::margin);
    details->addWidget(m_empty);
    details->addWidget(m_pane);
    widgets::stack(this)->addWidget(widgets::splitter(Qt::Horizontal, {left, right}, {280, 1160}));

    connect(add, &QPushButton::clicked, this,
            [=, this] { readOffers([=, this] { m_addMenu->popup(add->mapToGlobal(add->rect().bottomLeft())); }); });
    connect(addLocal, &QPushButton::clicked, this, &MachinesPage::discoverThisComputer);
    connect(addHost, &QPushButton::clicked, this, [this] { discover({}); });
    connect(m_remove, &QPushButton::clicked, this, &MachinesPage::remove);
    connect(asText, &QPushButton::clicked, this, [this] { dialogs::open(new MachinesDialog(m_machineEditor, this)); });
    connect(m_list, &QListWidget::currentRowChanged, this, &MachinesPage::showMachine);
    connect(m_pane, &MachinePane::editRequested, this, [this] {
        const Machine machine = m_listed.value(m_list->currentRow());
        edit(machine, machine.name);
    });
    connect(&machines, &MachineList::changed, this, &MachinesPage::listMachines);
    connect(m_pane, &MachinePane::discoveryRequested, this, [this] { discover(m_listed.value(m_list->currentRow())); });
    connect(m_addMenu, &QMenu::aboutToShow, this, &MachinesPage::offerMachines);
    listMachines();
}

void MachinesPage::showEvent(QShowEvent*)
{
    readOffers([] {});
}

void MachinesPage::readOffers(const std::function<void()>& next)
{
    m_machineEditor.findSshHosts(this, [this](const QStringList& hosts) { m_hosts = hosts; });
    m_machineEditor.readProfiles(this, [this, next](const QList<Profile>& profiles) {
        m_profiles = profiles;
        showMachine();
        next();
    });
}

void MachinesPage::listMachines()
{
    const QString chosen = m_listed.value(m_list->currentRow()).name;
    const QSignalBlocker quiet(m_list);
    m_listed = m_machines.all();
    m_list->clear();
    for (const Machine& machine : std::as_const(m_listed)) {
        (new QListWidgetItem(machine.label(), m_list))
            ->setData(machineFactsRole, u"%1 · %2"_s.arg(counted(machine.installs.size(), u"toolchain"),
                                                         counted(machine.targets.size(), u"target")));
        if (machine.name == chosen || m_list->count() == 1) {
            m_list->setCurrentRow(m_list->count() - 1);
        }
    }
    showMachine();
}

void MachinesPage::showMachine()
{
    const bool any = m_list->currentRow() >= 0;
    const Machine machine = m_listed.value(m_list->currentRow());
    m_pane->showMachine(machine, machine.profile.isEmpty() ? Profile() : profileOf(machine, m_profiles));
    m_pane->setVisible(any);
    m_empty->setHidden(any);
    m_remove->setEnabled(any);
}

void MachinesPage::offerMachines()
{
    qDeleteAll(m_addMenu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    m_addMenu->clear();
    m_addMenu->addAction(u"A host…"_s, this, [this] { discover({}); });
    m_addMenu->addAction(u"This computer…"_s, this, &MachinesPage::discoverThisComputer);
    QMenu* centres = m_addMenu->addMenu(u"A centre"_s);
    for (const Profile& profile : std::as_const(m_profiles)) {
        centres->addAction(widgets::escapeMnemonics(profile.title) + u'…', this, [this, profile] { addFrom(profile); });
    }
    centres->addSeparator();
    centres->addAction(u"From a profile's file…"_s, this, [this] {
        dialogs::chooseFiles(this, u"Open a Profile"_s, QFileDialog::ExistingFile, u"Profiles (*.json)"_s,
                             [this](const QStringList& paths) {
                                 m_machineEditor.installProfile(paths.value(0), this, [this](const Profile& profile) {
                                     readOffers([this, profile] { addFrom(profile); });
                                 });
                             });
    });
    m_addMenu->addAction(u"By hand…"_s, this, [this] { edit({}, {}); });
    m_addMenu->addSeparator();
    for (const QString& host : std::as_const(m_hosts)) {
        m_addMenu->addAction(widgets::escapeMnemonics(host) + u'…', this, [this, host] { discover({.ssh = host}); });
    }
}

void MachinesPage::discover(const Machine& start)
{
    auto* dialog = new DiscoverDialog(m_discoveries, m_machineEditor, m_listed, start, this);
    connect(dialog, &DiscoverDialog::saved, this, &MachinesPage::select);
    connect(dialog, &DiscoverDialog::checkRequested, this, &MachinesPage::checkRequested);
    dialogs::open(dialog);
}

void MachinesPage::discoverThisComputer()
{
    const auto local = std::ranges::find(m_listed, QString(), &Machine::ssh);
    discover(local == m_listed.end() ? machines::entryFor({}, m_listed) : *local);
}

void MachinesPage::addFrom(const Profile& profile)
{
    const QStringList sentences{profile.standing(), profile.advice,
                                u"Nothing runs until you ask. Once it is saved, read the set-up of its toolchains."_s};
    edit(profile.machine, {}, (sentences + profile.machine.warnings).join(u' ').simplified());
}

void MachinesPage::edit(const Machine& start, const std::optional<QString>& before, const QString& hint)
{
    machineforms::editMachine(
        m_machineEditor, start, before, this, [this](const QString& name) { select(name); }, hint);
}

void MachinesPage::select(const QString& name)
{
    m_list->setCurrentRow(int(std::ranges::find(m_listed, name, &Machine::name) - m_listed.begin()));
}

void MachinesPage::remove()
{
    const QString name = m_listed.value(m_list->currentRow()).name;
    if (!m_machineEditor.checkRemovable(name)) {
        return;
    }
    dialogs::confirm(this, u"Remove Machine"_s,
                     u"Remove %1 with its targets and toolchains? Its runs stay."_s.arg(name),
                     [this, name] { m_machineEditor.removeMachine(name); });
}

} // namespace faultline
