#include "views/reduce/reductionbar.h"

#include "models/domain/outline/printing.h"
#include "models/state/rerun/reductions.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/reduce/reductionwindow.h"

namespace faultline {

ReductionBar::ReductionBar(Reductions& reductions, QWidget* parent)
    : QFrame(parent),
      m_reductions(reductions),
      m_status(widgets::label(u"reductionStatus"_s)),
      m_stop(widgets::button(u"stopShownReduction"_s, u"Stop"_s)),
      m_dismiss(widgets::button(u"dismissReduction"_s, u"Dismiss"_s, u"link"_s)),
      m_interrupted(widgets::label(u"interruptedReduction"_s))
{
    setProperty("role", u"bar"_s);
    QPushButton* show = widgets::button(u"showReduction"_s, u"Show"_s, u"link"_s);
    QPushButton* resume = widgets::button(u"resumeReduction"_s, u"Resume…"_s, u"primary"_s);
    QPushButton* giveUp = widgets::button(u"giveUpReduction"_s, u"Give up…"_s);
    m_status->setMinimumWidth(1);
    m_status->setWordWrap(true);
    m_interrupted->setMinimumWidth(1);
    m_ownRow = widgets::bar({m_status, m_stop, show, m_dismiss});
    static_cast<QBoxLayout*>(m_ownRow->layout())->setStretchFactor(m_status, 1);
    m_interruptedRow = widgets::bar({m_interrupted, resume, giveUp, nullptr});
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_interruptedRow);
    layout->addWidget(m_ownRow);

    connect(show, &QPushButton::clicked, this, [this] { ReductionWindow::openFor(*shown(), this); });
    connect(m_stop, &QPushButton::clicked, this, [this] { shown()->stop(); });
    connect(m_dismiss, &QPushButton::clicked, this, [this] { m_reductions.dismiss(shown()); });
    connect(resume, &QPushButton::clicked, this,
            [this] { emit resumptionRequested(m_reductions.interrupted().value(0)); });
    connect(giveUp, &QPushButton::clicked, this, [this] {
        const Job job = m_reductions.interrupted().value(0);
        dialogs::confirm(this, u"Give Up the Reduction"_s,
                         u"Give up reducing %1? The smallest program that it has found is lost."_s.arg(
                             job.reduction.value_or(OpenReduction()).finding),
                         [this, job] { m_reductions.giveUp(job); });
    });
    connect(&reductions, &Reductions::changed, this, &ReductionBar::refresh);
    connect(&reductions, &Reductions::started, this,
            [this](Reduction* reduction) { ReductionWindow::openFor(*reduction, this); });
    refresh();
}

Reduction* ReductionBar::shown() const
{
    Reduction* latest = nullptr;
    for (Reduction* each : m_reductions.all()) {
        latest = latest && !latest->result() && each->result() ? latest : each;
    }
    return latest;
}

void ReductionBar::refresh()
{
    const Reduction* reduction = shown();
    m_ownRow->setVisible(reduction != nullptr);
    if (reduction) {
        const std::optional<Result<Reduction::Report>>& result = reduction->result();
        const qsizetype others = m_reductions.all().size() - 1;
        const QString text =
            !result   ? u"%1: %2. %3…"_s.arg(reduction->state().finding, reduction->figures(), reduction->step())
            : *result ? QString((*result)->summary).remove(u'`')
                      : result->error().message;
        m_status->setText(text + (others > 0 ? u" (and %1)"_s.arg(counted(others, u"more reduction")) : QString()));
        m_stop->setVisible(!result);
        m_dismiss->setVisible(result.has_value());
    }
    const QList<Job> interrupted = m_reductions.interrupted();
    const OpenReduction state = interrupted.value(0).reduction.value_or(OpenReduction());
    const int lines = state.best ? outline::lineCountOf(state.best->program.files) : state.firstLines;
    m_interrupted->setText(u"The reduction of %1 on %2 is unfinished, at %3 (at first %4)."_s.arg(
        state.finding, interrupted.value(0).machine, counted(lines, u"line"), QString::number(state.firstLines)));
    m_interruptedRow->setVisible(!interrupted.isEmpty());
    setHidden(!reduction && interrupted.isEmpty());
}

} // namespace faultline
