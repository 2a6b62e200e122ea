#include "views/tickets/bundlepanel.h"

#include "models/state/tickets/bundletester.h"
#include "views/code/codeview.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QDialogButtonBox>

namespace faultline {
namespace {

/// Returns the name of the tone in resources/style.qss.
QString toneOfProof(tickets::Proof::State state)
{
    using enum tickets::Proof::State;
    switch (state) {
    case ShowsBug: return u"good"_s;
    case LacksBug:
    case Undecided: return u"failure"_s;
    default: return u"quiet"_s;
    }
}

} // namespace

BundlePanel::BundlePanel(BundleTester& tester, QWidget* parent)
    : QWidget(parent),
      m_tester(tester),
      m_test(widgets::button(u"testBundle"_s, u"&Test the bundle"_s)),
      m_machine(widgets::choice(u"bundleMachine"_s, u"The machine to test the bundle on"_s)),
      m_cancel(widgets::button(u"cancelBundleTest"_s, u"Cancel the test"_s, u"link"_s)),
      m_output(widgets::button(u"showBundleOutput"_s, u"Show its output"_s, u"link"_s)),
      m_outcome(widgets::paragraph(u"bundleOutcome"_s))
{
    m_test->setToolTip(u"Unpack it in an empty folder on the machine, and run its script in a clean environment"_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(widgets::gap / 2);
    layout->addLayout(widgets::row({m_test, m_machine, nullptr, m_cancel, m_output}));
    layout->addWidget(m_outcome);

    connect(m_test, &QPushButton::clicked, this, &BundlePanel::test);
    connect(m_cancel, &QPushButton::clicked, &tester, &BundleTester::cancel);
    connect(m_output, &QPushButton::clicked, this, &BundlePanel::showOutput);
    connect(&tester, &BundleTester::changed, this, &BundlePanel::showState);
    connect(&tester, &BundleTester::approvalNeeded, this, &BundlePanel::askForApproval);
    showState();
}

bool BundlePanel::hasMachine() const
{
    return m_machine->count() > 0;
}

void BundlePanel::test()
{
    m_tester.test(m_machine->currentText());
}

void BundlePanel::showState()
{
    const QStringList machines = m_tester.machineNames();
    const tickets::Proof& proof = m_tester.proof();
    const bool isBusy = m_tester.isBusy();
    const QString problem = m_tester.problem();
    widgets::offer(m_machine, machines, machines.value(0));
    m_machine->setVisible(machines.size() > 1);
    m_machine->setEnabled(!isBusy);
    m_test->setEnabled(!isBusy && !machines.isEmpty());
    m_cancel->setVisible(isBusy);
    m_output->setVisible(!isBusy && !proof.output.isEmpty());
    widgets::showText(m_outcome, isBusy ? m_tester.progress() : (proof.text + u' ' + problem).trimmed());
    widgets::restyle(m_outcome, "tone", isBusy ? u"quiet"_s : toneOfProof(proof.state));
}

void BundlePanel::showOutput()
{
    auto* dialog = new QDialog(this);
    dialog->setWindowTitle(u"What the Bundle Printed"_s);
    auto* output = new CodeView(u"bundleOutput"_s);
    output->setAccessibleName(dialog->windowTitle());
    output->setText(m_tester.proof().output, {});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(output);
    layout->addWidget(buttons);
    dialog->resize(800, 480);
    dialogs::open(dialog);
}

void BundlePanel::askForApproval(const QString& machine, const QString& commands)
{
    auto* dialog = new QDialog(this);
    dialog->setWindowTitle(u"Test the Bundle"_s);
    auto* shown = new CodeView(u"bundleCommands"_s);
    shown->setAccessibleName(u"The bundle's commands"_s);
    shown->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    shown->setText(commands, u"Bash"_s);
    auto* body = new QVBoxLayout;
    body->addWidget(widgets::hint(
        u"These commands are not from your machines file. Read them, since they will run as you on %1."_s.arg(
            machine)));
    body->addWidget(shown);
    dialogs::finish(dialog, body, u"Run them"_s);
    connect(dialog, &QDialog::accepted, &m_tester, &BundleTester::approve);
    dialog->resize(720, 360);
    dialogs::open(dialog);
}

} // namespace faultline
