#include "views/machines/discoverdialog.h"

#include "models/domain/base/shell.h"
#include "models/state/rerun/discoveries.h"
#include "models/state/rerun/machineeditor.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/machines/foundpane.h"
#include "views/machines/machineforms.h"
#include "views/machines/queuechooser.h"

namespace faultline {

DiscoverDialog::DiscoverDialog(Discoveries& discoveries, MachineEditor& machineEditor, QList<Machine> machines,
                               Machine start, QWidget* parent)
    : QDialog(parent),
      m_discoveries(discoveries),
      m_machineEditor(machineEditor),
      m_discoverer(discoveries.make(this)),
      m_machines(std::move(machines)),
      m_start(std::move(start)),
      m_host(machineforms::hostChoice(machineEditor, m_start.ssh)),
      m_sshOptions(widgets::lineField(u"sshOptions"_s, u"Such as -J gateway"_s)),
      m_setup(widgets::lineField(u"setup"_s, u"Such as module use ~/modules"_s)),
      m_error(new Banner(u"discoverError"_s, Tone::Failure)),
      m_notes(widgets::paragraph(u"discoverNotes"_s, u"muted"_s)),
      m_queue(new QueueChooser(m_discoverer)),
      m_found(new FoundPane(m_discoverer)),
      m_intro(
          widgets::hint(u"Faultline logs in with ssh, and also looks for a scheduler.\n"
                        "It builds nothing on a login node. The compilers that you tick are then tried in one job."_s)),
      m_status(widgets::paragraph(u"discoverStatus"_s, u"muted"_s)),
      m_stop(widgets::button(u"stopDiscovery"_s, u"Stop"_s, u"link"_s)),
      m_other(widgets::button(u"otherStep"_s, {})),
      m_check(widgets::button(u"saveAndCheck"_s, {}))
{
    const bool isKnown = m_machines.contains(m_start);
    setWindowTitle(isKnown ? u"Discover "_s + m_start.label() : u"Discover a Machine"_s);
    m_intro->setAlignment(Qt::AlignCenter);
    auto* body = new QVBoxLayout;
    body->setSpacing(widgets::gap);
    auto* host = new QWidget;
    host->setLayout(layOutHost());
    host->setHidden(isKnown);
    for (QWidget* part : std::initializer_list<QWidget*>{host, m_error, m_queue, m_notes}) {
        body->addWidget(part);
    }
    body->addWidget(m_found, 1);
    body->addWidget(m_intro, 1);
    QHBoxLayout* progress = widgets::row({m_status, m_stop});
    progress->setStretch(0, 1);
    body->addLayout(progress);
    auto* extras = new QWidget;
    extras->setLayout(widgets::row({m_other, m_check}));
    extras->layout()->setContentsMargins({});
    m_next = dialogs::finish(this, body, {}, extras);
    dialogs::introduce(this,
                       u"Faultline lists the compilers and GPUs that a machine has, and tries those that you tick."_s);
    resize(1120, 680);

    connect(&m_discoverer, &Discoverer::changed, this, [this] {
        if (m_discoverer.isBusy()) {
            m_error->setText({});
        }
        refresh();
    });
    connect(&m_discoverer, &Discoverer::surveyed, m_queue, &QueueChooser::showSurvey);
    connect(&m_discoverer, &Discoverer::finished, this, [this](const Result<>& outcome) {
        m_error->setText(outcome ? QString() : outcome.error().message);
        m_next->setFocus(); // It lost the focus while it was disabled.
    });
    connect(m_queue, &QueueChooser::changed, this, &DiscoverDialog::refresh);
    connect(m_found, &FoundPane::ticked, this, &DiscoverDialog::refresh, Qt::QueuedConnection);
    connect(m_stop, &QPushButton::clicked, &m_discoverer, &Discoverer::cancel);
    connect(m_other, &QPushButton::clicked, this, [this] {
        if (m_discoverer.discovery()->isTried()) {
            m_discoverer.tryTicked();
        } else {
            save({});
        }
    });
    connect(m_check, &QPushButton::clicked, this, [this] { save(m_discoverer.discovery()->releaseToCheck()); });
    refresh();
    m_host->setFocus();
    if (!m_start.name.isEmpty()) {
        survey();
    }
}

QLayout* DiscoverDialog::layOutHost()
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins({});
    for (const auto& [title, field] : {std::pair<QString, QWidget*>(u"&Host"_s, m_host),
                                       {u"ssh &options"_s, m_sshOptions},
                                       {u"Set-&up"_s, m_setup}}) {
        row->addWidget(widgets::labelFor(title, field));
        row->addWidget(field, field == m_host ? 3 : 2);
    }
    const auto noteEdit = [this] {
        m_isHostEdited = true;
        refresh();
    };
    connect(m_host, &QComboBox::currentTextChanged, this, noteEdit);
    connect(m_sshOptions, &QLineEdit::textEdited, this, noteEdit);
    connect(m_setup, &QLineEdit::textEdited, this, noteEdit);
    return row;
}

bool DiscoverDialog::hasSurvey() const
{
    return m_discoverer.discovery() && !m_isHostEdited;
}

void DiscoverDialog::survey()
{
    Machine machine = m_start;
    if (!m_machines.contains(m_start)) {
        machine = machines::entryFor(m_host->currentText().trimmed(), m_machines);
        machine.sshOptions = shell::split(m_sshOptions->text());
        machine.setup = m_setup->text().trimmed();
    }
    m_isHostEdited = false;
    m_discoverer.forget();
    m_discoveries.survey(m_discoverer, machine, this);
}

void DiscoverDialog::refresh()
{
    const bool isBusy = m_discoverer.isBusy();
    const Discovery* found = hasSurvey() ? m_discoverer.discovery() : nullptr;
    for (QWidget* field : std::initializer_list<QWidget*>{m_host, m_sshOptions, m_setup, m_queue, m_next}) {
        field->setEnabled(!isBusy);
    }
    m_intro->setHidden(found);
    m_queue->setVisible(found);
    m_found->setVisible(found);
    m_stop->setVisible(isBusy);
    m_other->hide();
    m_check->hide();
    m_notes->hide();
    m_status->setText(isBusy ? m_discoverer.status().trimmed() + u'…' : QString());
    if (!found) {
        m_next->setText(u"Discover"_s);
        return;
    }
    m_found->refresh();
    QStringList notes = found->notes();
    if (!found->profile().key.isEmpty()) {
        notes.prepend(found->profile().standing());
    }
    widgets::showText(m_notes, notes.join(u'\n'));

    const qsizetype ticked = std::ranges::count_if(found->candidates(), [&](const Candidate& candidate) {
        return candidate.isTicked && !found->entriesOf(candidate).isEmpty();
    });
    const qsizetype added = found->addedTo(found->machine()).installs.size() - found->machine().installs.size();
    const std::optional<Toolchain> release = found->isTried() ? found->releaseToCheck() : std::nullopt;
    m_next->setText(found->isTried() ? u"Save"_s : u"Try "_s + counted(ticked, u"compiler"));
    m_other->setText(found->isTried() ? u"Try again"_s : u"Save without trying"_s);
    m_other->setVisible(!isBusy && ticked > 0);
    m_check->setText(widgets::escapeMnemonics(u"Save and check %1…"_s.arg(release.value_or(Toolchain()).label())));
    m_check->setVisible(!isBusy && release);
    if (!isBusy && found->isTried()) {
        m_status->setText(ticked == 0 ? u"Tick the targets and the compilers that you want."_s
                          : added > 0 ? u"Save adds what works, and leaves out the rest."_s
                                      : u"There is no new compiler that works, so Save adds none."_s);
    }
}

void DiscoverDialog::accept()
{
    if (m_discoverer.isBusy()) {
        return;
    }
    if (!hasSurvey()) {
        survey();
    } else if (m_discoverer.discovery()->isTried()) {
        save({});
    } else {
        m_discoverer.tryTicked();
    }
}

void DiscoverDialog::save(const std::optional<Toolchain>& releaseToCheck)
{
    const Discovery& found = *m_discoverer.discovery();
    m_machineEditor.saveDiscovery(found, this, [=, this, name = found.machine().name](const Result<>& result) {
        if (!result) {
            m_error->setText(result.error().message);
        } else if (isVisible()) {
            QDialog::accept();
            emit saved(name);
            if (releaseToCheck) {
                emit checkRequested(*releaseToCheck);
            }
        }
    });
}

} // namespace faultline
