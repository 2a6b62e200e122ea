#include "views/rerun/runoptionsbox.h"

#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QComboBox>
#include <QSpinBox>

namespace faultline {
namespace {

/// Returns the name of a kind of run, and a description of what it does.
std::pair<QString, QString> wordsFor(RunOptions::Kind kind)
{
    switch (kind) {
    case RunOptions::Kind::Gate:
        return {
            u"A confirmation"_s,
            u"To rule out luck, the program and its controls run in four environments: as usual, in another build folder, on another node, and as usual again."_s};
    case RunOptions::Kind::Sweep:
        return {u"A sweep"_s,
                u"One setting a line: flags, or NAME=value. The program runs with each, and no cell changes."_s};
    case RunOptions::Kind::Trial: return {u"The draft"_s, u"A draft changes no cell until it replaces the program."_s};
    case RunOptions::Kind::Plain: break;
    }
    return {u"The program"_s, {}};
}

} // namespace

RunOptionsBox::RunOptionsBox(const QList<RunOptions::Kind>& kinds, RunOptions::Kind chosen, QWidget* parent)
    : QWidget(parent),
      m_kind(new QComboBox),
      m_repeats(new QSpinBox),
      m_jobs(makeJobCountField()),
      m_settings(widgets::textField(u"sweep"_s, u"-O0"_s)),
      m_hint(widgets::hint({}))
{
    m_kind->setObjectName(u"course"_s);
    for (const RunOptions::Kind kind : kinds) {
        m_kind->addItem(wordsFor(kind).first, int(kind));
    }
    m_kind->setCurrentIndex(m_kind->findData(int(chosen)));
    m_repeats->setObjectName(u"repeats"_s);
    m_repeats->setRange(1, mostRepeats);
    m_settings->setAccessibleName(u"The sweep's settings"_s);
    m_settings->setFont(Theme::codeFont());
    m_settings->setFixedHeight((m_settings->fontMetrics().lineSpacing() * 5) + widgets::margin);
    m_settings->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    QFormLayout* form = widgets::form(this);
    form->setContentsMargins({});
    form->addRow(u"&Run"_s, m_kind);
    form->addRow(m_settings);
    form->addRow(m_hint);
    form->addRow(u"&Times"_s, m_repeats);
    form->addRow(u"&Jobs"_s, m_jobs);
    offerSeveralJobs(false);
    showKind();
    connect(m_jobs, &QComboBox::currentIndexChanged, this, &RunOptionsBox::changed);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &RunOptionsBox::showKind);
    connect(m_repeats, &QSpinBox::valueChanged, this, &RunOptionsBox::changed);
    connect(m_settings, &QPlainTextEdit::textChanged, this, &RunOptionsBox::changed);
}

RunOptions RunOptionsBox::runOptions() const
{
    RunOptions runOptions{RunOptions::Kind(m_kind->currentData().toInt()), m_repeats->value()};
    runOptions.jobs = m_jobs->currentIndex();
    for (const QString& line : nonBlankLines(m_settings->toPlainText())) {
        appendOnce(runOptions.settings, line.trimmed());
    }
    return runOptions;
}

void RunOptionsBox::offerSeveralJobs(bool offered)
{
    qobject_cast<QFormLayout*>(layout())->setRowVisible(m_jobs, offered);
}

QComboBox* makeJobCountField()
{
    QComboBox* field = widgets::choice(u"jobCount"_s, u"Jobs"_s);
    field->addItem(u"To fit the time limit"_s);
    for (int count = 1; count <= mostJobs; ++count) {
        field->addItem(QString::number(count));
    }
    field->setToolTip(u"The scheduler can run several jobs on several nodes at once"_s);
    return field;
}

void RunOptionsBox::showKind()
{
    m_settings->setVisible(runOptions().kind == RunOptions::Kind::Sweep);
    widgets::showText(m_hint, wordsFor(runOptions().kind).second);
    emit changed();
}

} // namespace faultline
