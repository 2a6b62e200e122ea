#include "views/entry/pastedialog.h"

#include "models/items/displaytext.h"
#include "models/state/editor.h"
#include "models/state/entry/capturer.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QCheckBox>
#include <QTabBar>

namespace faultline {

PasteDialog::PasteDialog(Editor& editor, Capturer& capturer, QStringList takenIds, QWidget* parent)
    : QDialog(parent),
      m_editor(editor),
      m_capturer(capturer),
      m_takenIds(std::move(takenIds)),
      m_error(new Banner(u"pasteError"_s, Tone::Failure)),
      m_text(widgets::textField(u"reportText"_s,
                                u"Paste a bug report, a mail or a terminal session here. Or fill in the "
                                "source, the command and the output yourself."_s)),
      m_tabs(new QTabBar),
      m_fileName(widgets::lineField(u"reportFileName"_s, u"The file's name, such as bug.f90"_s)),
      m_code(new CodeView(u"reportSource"_s)),
      m_id(widgets::lineField(u"newId"_s, u"One word"_s)),
      m_title(widgets::lineField(u"newTitle"_s, u"What goes wrong, in one line"_s)),
      m_toolchain(widgets::lineField(u"reportToolchain"_s, u"Family and version, such as GCC 14.2"_s)),
      m_target(widgets::lineField(u"reportTarget"_s)),
      m_commands(
          widgets::textField(u"reportCommands"_s, u"Faultline takes the flags from these, and never runs them"_s)),
      m_output(widgets::textField(u"reportOutput"_s, u"What the failing command printed"_s)),
      m_expected(widgets::textField(u"reportExpected"_s, u"The correct output, if you know it"_s)),
      m_reading(widgets::paragraph(u"reportReading"_s, u"muted"_s)),
      m_addTarget(new QCheckBox)
{
    using namespace std::chrono_literals;
    setObjectName(u"pasteReport"_s);
    setWindowTitle(u"Paste a Report"_s);
    m_text->setAccessibleName(u"The report's text"_s);
    m_addTarget->setObjectName(u"reportAddTarget"_s);
    m_addTarget->setChecked(true);
    auto* body = new QVBoxLayout;
    body->addWidget(m_error);
    body->addWidget(
        widgets::columns({widgets::splitter(Qt::Vertical, {m_text, makeFiles()}, {240, 360}), makeParts()}, {1, 1}), 1);
    dialogs::finish(this, body, u"Create"_s);
    dialogs::introduce(
        this,
        u"Faultline picks the program, the compiler and the output out of the text. Correct what it gets wrong."_s);
    resize(1160, 680);

    // A long text takes a moment to read, so that waits for a pause in the typing.
    for (QTimer* timer : {&m_textTimer, &m_readingTimer}) {
        timer->setSingleShot(true);
        timer->setInterval(150ms);
    }
    m_textTimer.callOnTimeout(this, &PasteDialog::readText);
    m_readingTimer.callOnTimeout(this, &PasteDialog::showReading);
    connect(m_text, &QPlainTextEdit::textChanged, &m_textTimer, qOverload<>(&QTimer::start));
    for (const QPlainTextEdit* field : {m_commands, m_output, m_expected, static_cast<QPlainTextEdit*>(m_code)}) {
        connect(field, &QPlainTextEdit::textChanged, &m_readingTimer, qOverload<>(&QTimer::start));
    }
    for (const QLineEdit* field : {m_toolchain, m_fileName}) {
        connect(field, &QLineEdit::textChanged, &m_readingTimer, qOverload<>(&QTimer::start));
    }
    capturer.loadMachines(
        this, [this](const Result<QList<Machine>>& machines) { m_machines = machines.value_or(QList<Machine>()); });
    showFiles(0);
    showReading();
    m_text->setFocus();
}

QWidget* PasteDialog::makeFiles()
{
    QPushButton* add = widgets::button(u"reportAddFile"_s, u"Add a file"_s, u"link"_s);
    QPushButton* remove = widgets::button(u"reportRemoveFile"_s, u"Remove"_s, u"link"_s);
    m_tabs->setObjectName(u"reportFiles"_s);
    m_tabs->setExpanding(false);
    m_fileName->setAccessibleName(u"The file's name"_s);
    m_code->setAccessibleName(u"The file's source"_s);
    m_code->setPlaceholderText(u"The program's source"_s);
    m_code->setReadOnly(false);
    auto* pane = new QWidget;
    QVBoxLayout* layout = widgets::stack(pane);
    layout->setSpacing(4);
    layout->addLayout(widgets::row({m_tabs, nullptr, add, remove}));
    layout->addWidget(m_fileName);
    m_code->setMinimumHeight(m_code->fontMetrics().lineSpacing() * 10);
    layout->addWidget(widgets::card(m_code), 1);

    connect(m_tabs, &QTabBar::currentChanged, this, &PasteDialog::showFile);
    connect(add, &QPushButton::clicked, this, [this] {
        m_files.emplace_back();
        showFiles(int(m_files.size()) - 1);
        m_fileName->setFocus();
    });
    connect(remove, &QPushButton::clicked, this, [this] {
        m_files.removeAt(m_tabs->currentIndex());
        showFiles(0);
    });
    connect(m_fileName, &QLineEdit::textEdited, this, [this](const QString& name) {
        m_files[m_tabs->currentIndex()].name = name;
        m_tabs->setTabText(m_tabs->currentIndex(), widgets::escapeMnemonics(name));
        m_code->setSyntax(shownSyntaxOf(name, Language::C));
    });
    connect(m_code, &QPlainTextEdit::textChanged, this, [this] {
        if (!m_showingFile) {
            m_files[m_tabs->currentIndex()].text = m_code->toPlainText();
        }
    });
    return pane;
}

QWidget* PasteDialog::makeParts()
{
    auto* pane = new QWidget;
    QFormLayout* form = widgets::form(pane);
    form->setContentsMargins(widgets::margin, 0, 0, 0);
    form->addRow(u"&Id"_s, m_id);
    form->addRow(u"&Title"_s, m_title);
    form->addRow(u"Com&piler"_s, m_toolchain);
    form->addRow(u"Tar&get"_s, m_target);
    form->addRow(u"&Commands"_s, m_commands);
    form->addRow(u"&Output"_s, m_output);
    form->addRow(u"&Expected"_s, m_expected);
    form->addRow(m_reading);
    form->addRow(m_addTarget);
    for (QPlainTextEdit* field : {m_commands, m_output, m_expected}) {
        field->setFont(Theme::codeFont());
    }
    m_output->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_commands->setMaximumHeight(m_commands->fontMetrics().lineSpacing() * 6);
    m_expected->setMaximumHeight(m_expected->fontMetrics().lineSpacing() * 4);
    return pane;
}

void PasteDialog::readText()
{
    m_textTimer.stop();
    const PastedReport report = PastedReport::of(m_text->toPlainText());
    m_files = report.files;
    if (!m_id->isModified()) {
        m_id->setText(
            unusedId(idSuggestedBy(report.title.isEmpty() ? m_files.value(0).name : report.title), m_takenIds));
    }
    if (!m_title->isModified()) {
        m_title->setText(report.title);
        m_title->setCursorPosition(0);
    }
    m_toolchain->setText(report.toolchain);
    m_commands->setPlainText(report.commands);
    m_output->setPlainText(report.output);
    m_expected->setPlainText(report.expected);
    showFiles(0);
    showReading();
}

void PasteDialog::showFiles(int current)
{
    if (m_files.isEmpty()) {
        m_files.emplace_back();
    }
    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > 0) {
        m_tabs->removeTab(0);
    }
    for (const SourceFile& file : std::as_const(m_files)) {
        m_tabs->addTab(file.name.isEmpty() ? u"New file"_s : widgets::escapeMnemonics(file.name));
    }
    m_tabs->setCurrentIndex(current);
    showFile();
}

void PasteDialog::showFile()
{
    const SourceFile file = m_files.value(m_tabs->currentIndex());
    m_showingFile = true;
    m_fileName->setText(file.name);
    m_code->setPlainText(file.text);
    m_code->setSyntax(shownSyntaxOf(file.name, Language::C));
    m_showingFile = false;
}

PastedReport PasteDialog::typed() const
{
    return {m_title->text(),           m_files,
            m_commands->toPlainText(), m_output->toPlainText(),
            m_expected->toPlainText(), m_toolchain->text(),
            m_target->text()};
}

void PasteDialog::showReading()
{
    const PastedReport::Reading reading = typed().read(m_machines);
    m_reading->setText(reading.finding.files.isEmpty() ? QString()
                                                       : displaytext::shortened(reading.summary.join(u'\n'), 900));
    m_target->setPlaceholderText(reading.target);
    m_addTarget->setVisible(reading.fit.has_value());
    if (reading.fit) {
        m_addTarget->setText(widgets::escapeMnemonics(
            u"Add the target %1 to %2, for reruns"_s.arg(reading.fit->cellKey.target, reading.fit->machine.name)));
        m_addTarget->setToolTip(displaytext::toolTip(capitalised(reading.fit->additions.join(u", and "_s))));
    }
}

void PasteDialog::accept()
{
    if (m_textTimer.isActive()) {
        readText();
    }
    PastedReport::Reading reading = typed().read(m_machines);
    reading.finding.id = m_id->text().trimmed();
    if (std::exchange(m_storing, true)) {
        return;
    }
    m_editor.create(reading.finding, this, [this, fit = reading.fit](const Result<>& stored) {
        m_storing = false;
        if (!stored) {
            m_error->setText(stored.error().message);
            return;
        }
        if (fit && m_addTarget->isChecked()) {
            m_capturer.addEntries(*fit);
        }
        QDialog::accept();
    });
}

} // namespace faultline
