#include "views/reduce/reducedialog.h"

#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QCheckBox>
#include <QSpinBox>

namespace faultline {

ReduceDialog::ReduceDialog(Reductions& reductions, const QList<Machine>& machines, FindingPtr finding, Job job,
                           QWidget* parent)
    : QDialog(parent),
      m_reductions(reductions),
      m_finding(std::move(finding)),
      m_job(std::move(job)),
      m_given(m_job.reduction.value_or(OpenReduction())),
      m_places(reductionPlacesOf(*m_finding, machines, m_given.cellKeys.value(0))),
      m_place(widgets::choice(u"place"_s, u"Failing cell and machine"_s)),
      m_minutes(new QSpinBox),
      m_findsControls(new QCheckBox(u"Then find what the bug &depends on"_s)),
      m_hidesNames(new QCheckBox(u"Replace &names and drop comments, for private code"_s)),
      m_error(new Banner(u"reduceError"_s, Tone::Failure)),
      m_commands(new CodeView(u"script"_s))
{
    constexpr int minutesInWeek = 7 * 24 * 60;
    const bool resumes = !m_job.id.isEmpty();
    const bool shrinks = m_given.options.shrinks;
    setWindowTitle((shrinks ? u"Reduce %1"_s : u"Find What %1 Depends On"_s).arg(m_finding->id()));
    m_places.removeIf([&](const ReductionPlace& place) {
        return resumes && (place.machine.name != m_job.machine || !m_given.cellKeys.contains(place.cellKey));
    });
    for (const ReductionPlace& place : std::as_const(m_places)) {
        m_place->addItem(place.label());
    }
    m_minutes->setObjectName(u"minutes"_s);
    m_minutes->setRange(1, minutesInWeek);
    m_minutes->setSuffix(u" min"_s);
    m_minutes->setValue(m_given.options.minutes);
    m_findsControls->setObjectName(u"findsControls"_s);
    m_findsControls->setChecked(m_given.options.findsControls);
    m_hidesNames->setObjectName(u"hidesNames"_s);
    m_hidesNames->setChecked(m_given.options.hidesNames);
    m_commands->setAccessibleName(u"What will run"_s);
    m_commands->setLineWrapMode(QPlainTextEdit::WidgetWidth);

    QFormLayout* form = widgets::form();
    form->addRow(u"&Cell"_s, m_place);
    form->addRow(u"Stop &after"_s, m_minutes);
    form->addRow(QString(), m_findsControls);
    form->addRow(QString(), m_hidesNames);
    for (QWidget* field : std::initializer_list<QWidget*>{m_minutes, m_findsControls, m_hidesNames}) {
        form->setRowVisible(field, shrinks);
    }
    auto* body = new QVBoxLayout;
    body->setSpacing(widgets::gap);
    body->addLayout(form);
    body->addWidget(m_error);
    body->addWidget(widgets::hint(
        u"Each attempt is built and run like this. The machine's other compilers check that it stays a valid program."_s));
    body->addWidget(widgets::card(m_commands), 1);
    m_start = dialogs::finish(this, body, resumes ? u"Resume"_s : shrinks ? u"Reduce"_s : u"Start"_s);
    dialogs::introduce(this, explanation());
    resize(720, shrinks ? 440 : 360);
    connect(m_place, &QComboBox::currentIndexChanged, this, &ReduceDialog::plan);
    plan();
}

QString ReduceDialog::explanation() const
{
    const QString subject = m_finding->values.draft ? u"draft"_s : u"program"_s;
    if (!m_given.options.shrinks) {
        return u"Faultline tries the %1 without each clause, construct and flag, at each optimisation level, and on the host alone."_s
            .arg(subject);
    }
    return m_job.id.isEmpty()
               ? u"Faultline shrinks the %1 for as long as it fails in the same way. The result becomes the draft, and the original stays."_s
                     .arg(subject)
               : u"The reduction goes on from the smallest program that it had found."_s;
}

void ReduceDialog::plan()
{
    const ReductionPlace place = m_places.value(m_place->currentIndex());
    const Result<OpenReduction> planned =
        m_places.isEmpty()   ? fail(u"No machine can build this program. Add one on the Machines page."_s)
        : m_job.id.isEmpty() ? reduction::planReduction(*m_finding, {place.cellKey}, m_given.options)
                             : m_given;
    const Result<JobPlan> preview = planned.and_then([&](OpenReduction open) {
        open.cellKeys = {place.cellKey};
        m_job.reduction = open;
        return previewOf(place.machine, *m_finding, open);
    });
    m_preview = preview.value_or(JobPlan());
    m_error->setText(preview ? QString() : preview.error().message);
    m_commands->setText(m_preview.job.runs.value(0).run.commands, u"Bash"_s);
    m_start->setEnabled(preview.has_value());
}

void ReduceDialog::accept()
{
    OpenReduction open = m_job.reduction.value_or(OpenReduction());
    open.options.minutes = m_minutes->value();
    open.options.findsControls = m_findsControls->isChecked();
    open.options.hidesNames = m_hidesNames->isChecked();
    m_job.reduction = open;
    QDialog::accept();
    m_reductions.start(m_places.value(m_place->currentIndex()).machine, m_finding, m_job, m_preview);
}

} // namespace faultline
