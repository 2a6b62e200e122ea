#include "views/qualify/suitefields.h"

#include "models/domain/base/shell.h"
#include "models/domain/suites/testsuite.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QDir>
#include <QSpinBox>

namespace faultline {

SuiteFields::SuiteFields(QWidget* parent)
    : QWidget(parent),
      m_form(widgets::form(this)),
      m_folder(widgets::openChoice(u"suiteFolder"_s, u"A V&V suite, or any programs"_s)),
      m_browse(widgets::button(u"browseSuite"_s, u"Choose…"_s)),
      m_host(widgets::choice(u"suiteHost"_s, u"Where the folder is"_s)),
      m_kind(widgets::choice(u"suiteKind"_s, u"How the tests are run"_s)),
      m_only(widgets::lineField(u"suiteOnly"_s, u"All, or such as tests/5.0 *.F90"_s)),
      m_command(widgets::lineField(u"suiteCommand"_s,
                                   u"cmake -B b; make -kC b || true; ctest --test-dir b --output-junit r.xml"_s)),
      m_resultFile(widgets::lineField(u"suiteResults"_s, u"Such as b/r.xml"_s)),
      m_flags(widgets::lineField(u"suiteFlags"_s, u"Added to each toolchain's own"_s)),
      m_seconds(new QSpinBox),
      m_retries(new QSpinBox)
{
    constexpr int secondsInWeek = 7 * 24 * 3600;
    m_folder->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_folder->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_folder->setAccessibleName(u"The suite's folder"_s);
    m_browse->setAutoDefault(false);
    m_host->addItem(u"This computer"_s);
    m_kind->addItems({u"Faultline, one test at a time"_s, u"A command of my own"_s});
    m_command->setToolTip(u"It runs in a copy of the folder, and must build with $FC, $CC or $CXX"_s);
    m_seconds->setObjectName(u"suiteSeconds"_s);
    m_seconds->setAccessibleName(u"Time limit"_s);
    m_seconds->setRange(0, secondsInWeek);
    m_seconds->setSuffix(u" s"_s);
    m_retries->setObjectName(u"suiteRetries"_s);
    m_retries->setRange(0, mostRetries);
    m_retries->setValue(SuiteSource().retries);
    m_retries->setToolTip(u"A test that fails and then passes is flaky"_s);

    m_form->setContentsMargins({});
    m_form->addRow(widgets::labelFor(u"&Folder"_s, m_folder), widgets::row({m_folder, m_browse}));
    m_form->addRow(u"It is &on"_s, m_host);
    m_form->addRow(u"Run &by"_s, m_kind);
    m_form->addRow(u"&Tests"_s, m_only);
    m_form->addRow(u"Comman&d"_s, m_command);
    m_form->addRow(u"Result f&ile"_s, m_resultFile);
    m_form->addRow(u"Fla&gs"_s, m_flags);
    m_form->addRow(widgets::labelFor(u"Time &limit"_s, m_seconds),
                   widgets::row({m_seconds, widgets::labelFor(u"&Retries"_s, m_retries), m_retries, nullptr}));
    showKind();

    for (QLineEdit* field : {m_folder->lineEdit(), m_only, m_command, m_resultFile, m_flags}) {
        connect(field, &QLineEdit::textEdited, this, &SuiteFields::edited);
        connect(field, &QLineEdit::editingFinished, this, &SuiteFields::settled);
    }
    for (QSpinBox* field : {m_seconds, m_retries}) {
        connect(field, &QSpinBox::valueChanged, this, &SuiteFields::edited);
        connect(field, &QSpinBox::editingFinished, this, &SuiteFields::settled);
    }
    for (QComboBox* box : {m_host, m_kind}) {
        connect(box, &QComboBox::activated, this, [this] {
            showKind();
            emit settled();
        });
    }
    connect(m_folder, &QComboBox::activated, this, [this](int index) {
        // Pressing Enter in the field activates its entry too, and must not undo what has been typed in the others.
        if (index < m_recent.size() && !m_folder->lineEdit()->isModified() && m_folder->property("shown") != index) {
            m_folder->setProperty("shown", index);
            showSource(m_recent[index]);
        }
        emit settled();
    });
    connect(m_browse, &QPushButton::clicked, this, [this] {
        dialogs::chooseFolder(this, u"The Suite's Folder"_s, [this](const QString& path) {
            m_folder->setEditText(path);
            emit settled();
        });
    });
}

void SuiteFields::offer(const QList<Machine>& machines, const QList<SuiteSource>& recent)
{
    for (const Machine& machine : machines) {
        if (!machine.ssh.isEmpty()) {
            m_host->addItem(machine.name);
        }
    }
    m_recent = recent;
    m_recent.removeIf([this](const SuiteSource& source) {
        return !source.machine.isEmpty() && m_host->findText(source.machine) < 0;
    });
    for (const SuiteSource& source : std::as_const(m_recent)) {
        m_folder->addItem(source.folder);
    }
    m_folder->setProperty("shown", 0);
    showSource(m_recent.value(0));
}

void SuiteFields::showSource(const SuiteSource& source)
{
    m_folder->setEditText(source.folder);
    m_host->setCurrentIndex(std::max(0, m_host->findText(source.machine)));
    m_kind->setCurrentIndex(source.command.isEmpty() ? 0 : 1);
    m_only->setText(shell::joined(source.only));
    m_command->setText(source.command);
    m_resultFile->setText(source.resultFile);
    m_flags->setText(source.flags);
    m_seconds->setValue(source.seconds);
    m_retries->setValue(source.retries);
    showKind();
}

void SuiteFields::showKind()
{
    const bool isCommand = m_kind->currentIndex() == 1;
    m_form->setRowVisible(m_only, !isCommand);
    m_form->setRowVisible(m_command, isCommand);
    m_form->setRowVisible(m_resultFile, isCommand);
    m_seconds->setSpecialValueText(isCommand ? u"1 hour"_s : u"1 minute"_s);
    m_browse->setEnabled(m_host->currentIndex() == 0);
}

Result<SuiteSource> SuiteFields::source() const
{
    SuiteSource source{.folder = m_folder->currentText().trimmed(),
                       .flags = m_flags->text().trimmed(),
                       .seconds = m_seconds->value(),
                       .retries = m_retries->value()};
    if (m_host->currentIndex() > 0) {
        source.machine = m_host->currentText();
    } else if (!source.folder.isEmpty()) {
        const bool startsAtHome = source.folder.startsWith(u"~/");
        source.folder = QDir::cleanPath(startsAtHome ? QDir::homePath() + source.folder.sliced(1)
                                                     : QDir().absoluteFilePath(source.folder));
    }
    if (m_kind->currentIndex() == 1) {
        source.command = m_command->text().trimmed();
        source.resultFile = m_resultFile->text().trimmed();
        if (source.command.isEmpty()) {
            return fail(u"Give the command that builds and runs the tests."_s);
        }
    } else {
        source.only = shell::split(m_only->text());
    }
    return validate(source).transform([&] { return source; });
}

} // namespace faultline
