#include "views/entry/capturedialog.h"

#include "models/state/entry/capturer.h"
#include "views/code/codeview.h"
#include "views/code/filetree.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/textpane.h"
#include "views/common/widgets.h"
#include "views/entry/checkfields.h"

#include <QCheckBox>
#include <QSpinBox>
#include <QStackedLayout>

namespace faultline {

CaptureDialog::CaptureDialog(Capturer& capturer, QStringList takenIds, QWidget* parent)
    : QDialog(parent),
      m_capturer(capturer),
      m_takenIds(std::move(takenIds)),
      m_error(new Banner(u"captureError"_s, Tone::Failure)),
      m_pages(new QStackedLayout),
      m_back(widgets::button(u"captureBack"_s, u"Back"_s)),
      m_machine(widgets::choice(u"captureMachine"_s, u"Machine"_s)),
      m_folder(widgets::lineField(u"captureFolder"_s, u"Where you type the command, such as ~/app/build"_s)),
      m_browse(widgets::button(u"captureBrowse"_s, u"Browse…"_s)),
      m_command(widgets::lineField(u"captureCommand"_s, u"Such as make, cmake --build . or make && ./app 64"_s)),
      m_seconds(new QSpinBox),
      m_status(widgets::paragraph(u"captureStatus"_s, u"muted"_s)),
      m_output(widgets::textField(u"captureOutput"_s, u"The command's output appears here."_s)),
      m_copied(widgets::paragraph(u"captureCopied"_s)),
      m_tree(new FileTree(u"captureFiles"_s)),
      m_file(new CodeView(u"captureFile"_s)),
      m_id(widgets::lineField(u"newId"_s)),
      m_title(widgets::lineField(u"newTitle"_s)),
      m_summary(new TextPane(u"captureSummary"_s, u"What was seen"_s)),
      m_check(new CheckFields),
      m_addEntries(new QCheckBox)
{
    setObjectName(u"capture"_s);
    setWindowTitle(u"Capture a Failing Command"_s);
    m_pages->addWidget(makeCommandPage());
    m_pages->addWidget(makeReviewPage());
    auto* body = new QVBoxLayout;
    body->addWidget(m_error);
    body->addLayout(m_pages, 1);
    m_accept = dialogs::finish(this, body, {}, m_back);
    m_back->setAutoDefault(false);
    dialogs::introduce(
        this,
        u"Faultline runs your command once, watches the compilers, and copies only what the failure needs. It installs nothing, and only your command changes the folder."_s);
    resize(1040, 680);

    connect(m_back, &QPushButton::clicked, this, [this] {
        m_found.reset();
        showButtons();
    });
    connect(&capturer, &Capturer::statusChanged, m_status, &QLabel::setText);
    connect(&capturer, &Capturer::done, this, &CaptureDialog::showOutcome);
    connect(&capturer, &Capturer::transcript, this, [this](const QString& text) {
        m_output->moveCursor(QTextCursor::End);
        m_output->insertPlainText(text);
    });
    capturer.loadMachines(this, [this](const Result<QList<Machine>>& machines) {
        m_error->setText(machines ? QString() : machines.error().message);
        showMachines(machines.value_or(QList<Machine>()));
    });
    showButtons();
    (m_folder->text().isEmpty() ? m_folder : m_command)->setFocus();
}

QWidget* CaptureDialog::makeCommandPage()
{
    constexpr int mostOutputLines = 5000;
    const CaptureRequest& last = m_capturer.lastRequest();
    m_folder->setText(last.folder);
    m_command->setText(last.command);
    m_command->setFont(Theme::codeFont());
    m_seconds->setObjectName(u"captureSeconds"_s);
    m_seconds->setRange(1, 1'000'000);
    m_seconds->setValue(last.seconds);
    m_seconds->setSuffix(u" s"_s);
    m_output->setReadOnly(true);
    m_output->setFont(Theme::codeFont());
    m_output->setMaximumBlockCount(mostOutputLines);
    m_browse->setAutoDefault(false);

    auto* page = new QWidget;
    QFormLayout* form = widgets::form();
    form->setContentsMargins({});
    form->addRow(u"&Machine"_s, m_machine);
    form->addRow(widgets::labelFor(u"F&older"_s, m_folder), widgets::row({m_folder, m_browse}));
    form->addRow(u"&Command"_s, m_command);
    form->addRow(u"Call it a hang after"_s, widgets::row({m_seconds, nullptr}));
    QVBoxLayout* layout = widgets::stack(page);
    layout->setSpacing(widgets::gap);
    layout->addLayout(form);
    layout->addWidget(m_output, 1);
    layout->addWidget(m_status);
    setTabOrder({m_machine, m_folder, m_browse, m_command, m_seconds, m_output});

    connect(m_machine, &QComboBox::currentIndexChanged, this, &CaptureDialog::showButtons);
    connect(m_command, &QLineEdit::textChanged, this, &CaptureDialog::showButtons);
    connect(m_browse, &QPushButton::clicked, this, [this] {
        dialogs::chooseFolder(this, u"Folder of the Command"_s,
                              [this](const QString& path) { m_folder->setText(path); });
    });
    return page;
}

QWidget* CaptureDialog::makeReviewPage()
{
    auto* files = new QWidget;
    QVBoxLayout* left = widgets::stack(files);
    left->setSpacing(widgets::gap);
    left->addWidget(m_copied);
    left->addWidget(m_tree, 2);
    left->addWidget(widgets::card(m_file), 3);
    m_file->setAccessibleName(u"The selected file"_s);
    m_addEntries->setObjectName(u"captureAddEntries"_s);

    auto* details = new QWidget;
    QFormLayout* form = widgets::form();
    form->setContentsMargins({});
    form->addRow(u"&Id"_s, m_id);
    form->addRow(u"&Title"_s, m_title);
    QVBoxLayout* right = widgets::stack(details);
    right->setContentsMargins(widgets::margin, 0, 0, 0);
    right->setSpacing(widgets::gap);
    right->addLayout(form);
    right->addWidget(m_summary, 1);
    right->addWidget(m_addEntries);
    right->addWidget(m_check);

    connect(m_tree, &FileTree::fileChosen, this, [this](const QString& name) {
        const Reproducer program = m_found.value_or(CapturedFinding()).variant.program;
        if (const auto file = std::ranges::find(program.files, name, &SourceFile::name); file != program.files.end()) {
            m_file->setSource(file->isBinary() ? u"(a binary file)"_s : file->text,
                              shownSyntaxOf(name, program.language));
        }
    });
    return widgets::columns({files, details}, {9, 11});
}

void CaptureDialog::showMachines(const QList<Machine>& machines)
{
    m_machines = machines;
    for (const Machine& machine : machines) {
        m_machine->addItem(machine.label());
        if (machine.name == m_capturer.lastRequest().machine.name) {
            m_machine->setCurrentIndex(m_machine->count() - 1);
        }
    }
    showButtons();
}

void CaptureDialog::showButtons()
{
    const bool isRunning = m_capturer.isRunning();
    m_pages->setCurrentIndex(m_found ? 1 : 0);
    m_back->setVisible(m_found.has_value());
    m_browse->setVisible(m_machines.value(m_machine->currentIndex()).ssh.isEmpty());
    m_accept->setText(m_found ? u"Create and Rerun"_s : u"Run It"_s);
    m_accept->setEnabled(m_found || (!isRunning && !m_machines.isEmpty() && !m_command->text().trimmed().isEmpty()));
    findChild<QPushButton*>(u"cancel"_s)->setText(isRunning ? u"Stop"_s : u"Cancel"_s);
}

void CaptureDialog::accept()
{
    if (m_found) {
        keep(*m_found);
    } else if (m_accept->isEnabled()) {
        run();
    }
}

void CaptureDialog::reject()
{
    if (m_capturer.isRunning()) {
        m_capturer.cancel();
    } else {
        QDialog::reject();
    }
}

void CaptureDialog::run()
{
    m_error->setText({});
    m_output->clear();
    m_capturer.start({m_machines[m_machine->currentIndex()], m_folder->text().trimmed(), m_command->text().trimmed(),
                      m_seconds->value()});
    showButtons();
}

void CaptureDialog::showOutcome(const Result<CapturedFinding>& found)
{
    m_status->clear();
    if (found) {
        m_found = *found;
        showReview(*found);
    } else {
        m_error->setText(found.error().message);
    }
    showButtons();
    (found ? m_id : m_command)->setFocus();
}

void CaptureDialog::showReview(const CapturedFinding& found)
{
    const Reproducer& program = found.variant.program;
    QStringList names;
    qint64 bytes = 0;
    QString lastSource;
    for (const SourceFile& file : program.files) {
        names << file.name;
        bytes += std::max(file.text.size(), file.original.size());
        lastSource = file.language() ? file.name : lastSource;
    }
    m_copied->setText(u"%1 (%2) will be copied from %3"_s.arg(counted(names.size(), u"file"),
                                                              locale().formattedDataSize(bytes), found.root));
    m_tree->setFiles({});
    m_tree->setFiles(names);
    m_tree->choose(lastSource);
    m_id->setText(unusedId(idSuggestedBy(found.subject), m_takenIds));
    m_id->selectAll();
    m_title->setText(found.title);
    m_title->setCursorPosition(0);
    m_check->setCheck(found.variant.check, program.stopAfter);

    TextPane::Page page;
    page.text(summaryOf(found).join(u'\n'));
    if (!found.notes.isEmpty()) {
        page.heading(u"Worth knowing"_s);
        page.text(found.notes.join(u'\n'));
    }
    if (!found.fit.additions.isEmpty()) {
        page.heading(u"New to "_s + found.fit.machine.name);
        page.text(capitalised(found.fit.additions.join(u", and "_s)) + u'.');
    }
    page.heading(u"What the failing step printed"_s, found.observation.ending());
    page.code(found.observation.output.trimmed().isEmpty() ? u"(nothing)"_s : found.observation.body().trimmed());
    m_summary->setPage(page);
    m_addEntries->setText(
        widgets::escapeMnemonics(u"Add the new entries to %1, for later reruns"_s.arg(found.fit.machine.name)));
    m_addEntries->setChecked(true);
    m_addEntries->setVisible(!found.fit.additions.isEmpty());
}

void CaptureDialog::keep(const CapturedFinding& found)
{
    if (std::exchange(m_storing, true)) {
        return;
    }
    NewFinding request = newFindingFrom(found);
    request.id = m_id->text().trimmed();
    request.title = m_title->text();
    request.check = m_check->check();
    m_capturer.keep(request, found, m_addEntries->isChecked(), this, [this](const Result<>& kept) {
        m_storing = false;
        if (kept) {
            QDialog::accept();
        } else {
            m_error->setText(kept.error().message);
        }
    });
}

} // namespace faultline
