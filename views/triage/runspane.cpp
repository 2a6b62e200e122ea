#include "views/triage/runspane.h"

#include "models/items/displaytext.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/triage/attention.h"
#include "views/common/widgets.h"
#include "views/triage/evidencepages.h"
#include "views/triage/overrules.h"

#include <QHeaderView>
#include <QTreeView>

namespace faultline {

RunsPane::RunsPane(CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_editor(editor),
      m_view(new QTreeView),
      m_detail(new TextPane(u"runDetail"_s, u"The selected run"_s)),
      m_voidRow(new QWidget),
      m_reason(widgets::lineField(u"voidReason"_s, u"Why the older evidence no longer holds"_s)),
      m_void(widgets::button(u"voidRun"_s, {}, u"link"_s))
{
    m_view->setObjectName(u"runs"_s);
    m_view->setAccessibleName(u"Runs"_s);
    m_view->setModel(&m_model);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    m_reason->setAccessibleName(m_reason->placeholderText());
    QPushButton* voidButton = widgets::button(u"voidOlderEvidence"_s, u"Keep only the latest rerun"_s);
    m_voidRow->setLayout(widgets::row({m_reason, voidButton}));
    m_voidRow->layout()->setContentsMargins(widgets::gap, 4, widgets::gap, 4);

    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_view);
    layout->addWidget(m_detail, 1);
    layout->addWidget(m_voidRow);
    layout->addWidget(m_void, 0, Qt::AlignLeft);

    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &RunsPane::showRun);
    connect(voidButton, &QPushButton::clicked, this, &RunsPane::voidOlderEvidence);
    connect(m_reason, &QLineEdit::returnPressed, this, &RunsPane::voidOlderEvidence);
    connect(m_reason, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty()) {
            m_reasonFor.reset();
        } else if (!m_reasonFor) {
            m_reasonFor = m_current.shown();
        }
    });
    connect(m_void, &QPushButton::clicked, this, [this] {
        const Run& run = m_model.at(m_view->currentIndex().row());
        if (m_current.finding()->isVoidedByTriager(run)) {
            m_editor.edit(edits::restoreRun(run.id));
        } else {
            overrules::voidRun(m_editor, m_current.shown(), run, this);
        }
    });
}

void RunsPane::showCell(const Cell* cell)
{
    const FindingPtr& finding = m_current.finding();
    const QString id = finding ? finding->id() : QString();
    const std::optional<CellKey> cellKey = cell ? std::optional(cell->cellKey) : std::nullopt;
    if (m_cellKey != cellKey || m_findingId != id) {
        m_reason->clear();
    }
    m_cellKey = cellKey;
    m_findingId = id;
    m_model.setRuns(finding, m_cellKey);
    const bool inDoubt = finding && cell && isInDoubt(*cell, *finding);
    m_voidRow->setVisible(inDoubt && runCount() > 0 && !m_model.at(0).isImported());
    if (isVisible()) {
        showRuns();
    }
}

void RunsPane::showEvent(QShowEvent*)
{
    showRuns();
}

void RunsPane::showRuns()
{
    constexpr int mostRowsShown = 4;
    m_view->setColumnHidden(RunModel::Where, m_cellKey.has_value());
    for (const int column : {RunModel::Started, RunModel::Where, RunModel::Environment}) {
        m_view->resizeColumnToContents(column);
    }
    m_view->setVisible(runCount() > 0);
    m_view->setFixedHeight(m_view->header()->sizeHint().height() +
                           (std::min(runCount(), mostRowsShown) * m_view->sizeHintForRow(0)) + 2);
    if (!m_view->currentIndex().isValid()) {
        m_view->setCurrentIndex(m_model.index(0, 0));
    }
    showRun();
}

void RunsPane::showRun()
{
    TextPane::Page page;
    const FindingPtr finding = m_current.finding();
    const Run* run = finding && m_view->currentIndex().isValid() ? &m_model.at(m_view->currentIndex().row()) : nullptr;
    m_void->setVisible(run && edits::canBeVoided(*run, *finding));
    m_void->setText(run && finding->isVoidedByTriager(*run) ? u"Count this run again"_s : u"Void this run…"_s);
    if (run) {
        page = evidence::run(*finding, *run, displaytext::outcome(*run, *finding));
    } else {
        page.note(u"%1 has no runs in this workspace. Press Ctrl+R to make one."_s.arg(m_cellKey ? m_cellKey->label()
                                                                                                 : u"This finding"_s));
    }
    m_detail->setPage(page);
}

void RunsPane::voidOlderEvidence()
{
    const ShownPtr shown = m_reasonFor ? m_reasonFor : m_current.shown();
    if (!m_cellKey || !shown) {
        return;
    }
    m_editor.editAndReport(shown, edits::voidOlderEvidence(*m_cellKey, m_reason->text()), this,
                           [this, typed = m_reason->text()](const EditOutcome& outcome) {
                               m_reasonFor.reset(); // A second try applies to the runs that are on screen by then.
                               if (outcome.result && m_reason->text() == typed) {
                                   m_reason->clear();
                               }
                           });
}

} // namespace faultline
