#include "views/rerun/jobbar.h"

#include "models/domain/planning/remainder.h"
#include "models/items/displaytext.h"
#include "models/jobs/jobs.h"
#include "models/state/openjobs.h"
#include "models/state/openworkspace.h"
#include "views/common/dialogs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/rerun/resubmitdialog.h"

#include <QProgressBar>
#include <QScrollBar>

namespace faultline {
namespace {

constexpr int keptLines = 2000;
constexpr qsizetype longestPiece = 16000;
constexpr int shownLines = 7;
constexpr int shownLinesInLowWindow = 3;

/// Joins what the first few jobs say. The tooltip has them all.
QString summaryOf(const QStringList& parts)
{
    constexpr qsizetype mostParts = 3;
    QStringList shown = parts.mid(0, mostParts);
    if (parts.size() > mostParts) {
        shown << u"and "_s + counted(parts.size() - mostParts, u"more job");
    }
    return shown.join(u" · "_s);
}

} // namespace

JobBar::JobBar(Jobs& jobs, OpenJobs& openJobs, OpenWorkspace& workspace, JobLauncher& launcher, QWidget* parent)
    : QFrame(parent),
      m_jobs(jobs),
      m_openJobs(openJobs),
      m_label(widgets::label(u"jobStatus"_s)),
      m_progress(new QProgressBar),
      m_cancel(widgets::button(u"cancelJobs"_s, u"Cancel"_s)),
      m_toggle(widgets::button(u"toggleOutput"_s, {}, u"link"_s)),
      m_dismiss(widgets::button(u"dismissOutcome"_s, u"Dismiss"_s, u"link"_s)),
      m_waiting(widgets::label(u"waitingJobs"_s)),
      m_waitingRow(makeWaitingRow()),
      m_cutOff(widgets::label(u"cutOffJobs"_s)),
      m_cutOffRow(makeCutOffRow(launcher)),
      m_output(new QPlainTextEdit)
{
    setProperty("role", u"bar"_s);
    m_label->setMinimumWidth(1);
    m_label->setWordWrap(true);
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(220);
    m_activeRow = widgets::bar({m_label, m_progress, m_cancel, m_toggle, m_dismiss});
    static_cast<QBoxLayout*>(m_activeRow->layout())->setStretchFactor(m_label, 1);
    m_output->setObjectName(u"jobOutput"_s);
    m_output->setAccessibleName(u"Output of reruns"_s);
    m_output->setReadOnly(true);
    m_output->setUndoRedoEnabled(false);
    m_output->setFrameShape(QFrame::NoFrame);
    m_output->setFont(Theme::smaller(Theme::codeFont()));
    m_output->setMaximumBlockCount(keptLines);
    m_output->setPlaceholderText(u"What compilers and programs print appears here while they run."_s);
    m_output->hide();

    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_waitingRow);
    layout->addWidget(m_cutOffRow);
    layout->addWidget(m_activeRow);
    layout->addWidget(m_output);

    connect(m_cancel, &QPushButton::clicked, &jobs, &Jobs::cancelAll);
    connect(m_toggle, &QPushButton::clicked, this, &JobBar::toggleOutput);
    connect(&jobs, &Jobs::transcript, this, &JobBar::append);
    connect(&jobs, &Jobs::testsRecorded, this, &JobBar::append);
    connect(&openJobs, &OpenJobs::changed, this, &JobBar::refresh);
    connect(&openJobs, &OpenJobs::concluded, this, [this](const QString& text, bool foundBug) {
        // The label has room for only a few jobs, so a job that has found the bug comes first.
        m_conclusions.insert(foundBug ? 0 : m_conclusions.size(), text);
    });
    const auto dismiss = [this] {
        m_conclusions.clear();
        m_output->hide();
        refresh();
    };
    connect(m_dismiss, &QPushButton::clicked, this, dismiss);
    connect(&workspace, &OpenWorkspace::abandoning, this, [this, dismiss] {
        m_output->clear();
        dismiss();
    });

    refresh();
}

QWidget* JobBar::makeWaitingRow()
{
    QPushButton* collect = widgets::button(u"collectJobs"_s, u"Collect"_s, u"primary"_s);
    QPushButton* forget = widgets::button(u"forgetJobs"_s, u"Forget…"_s);
    connect(collect, &QPushButton::clicked, this, [this] { m_openJobs.collectWaiting(); });
    connect(forget, &QPushButton::clicked, this, [this] {
        const Job job = m_openJobs.waiting().value(0);
        dialogs::confirm(this, u"Forget Job"_s,
                         u"Forget the job started on %1 at %2? Runs that were not collected are lost, and "
                         "its folder %3 stays."_s.arg(job.machine, displaytext::time(job.created), job.folder),
                         [this, job] { m_openJobs.forget(job); });
    });
    return widgets::bar({m_waiting, collect, forget, nullptr});
}

QWidget* JobBar::makeCutOffRow(JobLauncher& launcher)
{
    QPushButton* resubmit = widgets::button(u"resubmitJob"_s, u"Resubmit…"_s, u"primary"_s);
    QPushButton* forget = widgets::button(u"forgetCutOff"_s, u"Forget"_s);
    m_cutOff->setMinimumWidth(1);
    connect(resubmit, &QPushButton::clicked, this, [this, &launcher] {
        dialogs::open(new ResubmitDialog(launcher, asOneJob(m_openJobs.cutOffBatch()), this));
    });
    connect(forget, &QPushButton::clicked, this, [this] {
        for (const Job& job : m_openJobs.cutOffBatch()) {
            m_openJobs.forget(job);
        }
    });
    return widgets::bar({m_cutOff, resubmit, forget, nullptr});
}

void JobBar::toggleOutput()
{
    m_output->setHidden(!m_output->isHidden());
    refresh();
}

/// The bar is at the bottom of the window, so it moves whenever the window's height changes.
void JobBar::moveEvent(QMoveEvent*)
{
    fitOutput();
}

void JobBar::fitOutput()
{
    const int lines = widgets::isInLowWindow(*this) ? shownLinesInLowWindow : shownLines;
    m_output->setFixedHeight((m_output->fontMetrics().lineSpacing() * lines) + widgets::margin);
}

void JobBar::append(const QString& text)
{
    QScrollBar* scroll = m_output->verticalScrollBar();
    const bool following = scroll->value() == scroll->maximum();
    QTextCursor end(m_output->document());
    end.movePosition(QTextCursor::End);
    // Only the end of a flood of output is shown. The run keeps all of it.
    const bool flood = text.size() > longestPiece || end.positionInBlock() > longestPiece;
    end.insertText(flood ? u"\n[...]\n"_s + text.right(longestPiece) : text);
    if (following) {
        scroll->setValue(scroll->maximum());
    }
}

void JobBar::refresh()
{
    QStringList parts;
    qsizetype recorded = 0;
    qsizetype planned = 0;
    for (const Rerun* rerun : m_jobs.active()) {
        const Job& job = rerun->job();
        parts << rerun->status();
        recorded += rerun->recorded();
        planned += job.runs.size();
    }
    const bool active = planned > 0;
    if (active && !m_wasActive) {
        m_conclusions.clear();
    }
    if (std::exchange(m_wasActive, active) != active && (active || m_output->document()->isEmpty())) {
        // In a low window the output would push the cells that are being run out of sight.
        m_output->setVisible(active && (!widgets::isInLowWindow(*this) || !m_output->isHidden()));
    }
    fitOutput();
    const QString outcome = m_conclusions.isEmpty() ? u"Nothing is running."_s : summaryOf(m_conclusions);
    const QString total = parts.size() > 1 ? u"%1 of %2 runs in all · "_s.arg(recorded).arg(planned) : QString();
    m_label->setText(active ? total + summaryOf(parts) : outcome);
    m_label->setToolTip(Qt::convertFromPlainText((active ? parts : m_conclusions).join(u'\n')));
    m_dismiss->setVisible(!active);
    m_progress->setRange(0, int(std::max<qsizetype>(1, planned)));
    m_progress->setValue(int(recorded));
    m_progress->setVisible(active);
    m_cancel->setVisible(active);
    m_toggle->setText(m_output->isHidden() ? u"Show output"_s : u"Hide output"_s);
    m_activeRow->setVisible(active || !m_output->isHidden() || !m_conclusions.isEmpty());

    QStringList machines;
    const QList<Job> waiting = m_openJobs.waiting();
    for (const Job& job : waiting) {
        appendOnce(machines, job.machine);
    }
    m_waiting->setText(u"Not yet collected: %1 on %2."_s.arg(counted(waiting.size(), u"job"), machines.join(u", "_s)));
    m_waitingRow->setVisible(!waiting.isEmpty());

    const QList<Job> batch = m_openJobs.cutOffBatch();
    const Job cutOff = asOneJob(batch);
    const qsizetype others = m_openJobs.cutOff().size() - batch.size();
    m_cutOff->setText(u"%1 on %2 left %3 undone: %4.%5"_s.arg(
        counted(batch.size(), u"job"), cutOff.machine, counted(cutOff.runs.size(), u"run"), cutOff.cutOff,
        others > 0 ? u" After this: %1."_s.arg(counted(others, u"more job")) : QString()));
    m_cutOffRow->setVisible(!cutOff.id.isEmpty());
    setHidden(m_activeRow->isHidden() && m_waitingRow->isHidden() && m_cutOffRow->isHidden());
}

} // namespace faultline
