#include "views/triage/sidematrixpane.h"

#include "models/items/displaytext.h"
#include "models/state/currentfinding.h"
#include "views/common/glyphs.h"
#include "views/common/widgets.h"
#include "views/triage/dependencepane.h"
#include "views/triage/evidencepages.h"

#include <QButtonGroup>
#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTableView>

namespace faultline {
namespace {

constexpr int mostRowsShown = 5;
/// The other buttons have their `SideMatrixKind` as their id.
constexpr int dependenceId = 100;

class EntryDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->save();
        glyphs::paintSelectable(*painter, option,
                                static_cast<const SideMatrixModel*>(index.model())->entry(index)->cell);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {option.fontMetrics.height() * 3, 1};
    }
};

QString adviceFor(SideMatrixKind kind)
{
    switch (kind) {
    case SideMatrixKind::Gate:
        return u"A confirmation rules out luck. It runs the program and its controls in four environments: as usual (a), in another build folder (b), on another node (c), and as usual again (d). Press Ctrl+G."_s;
    case SideMatrixKind::Sweep: return u"A sweep tries cells with other flags or variables. Press Ctrl+Shift+R."_s;
    case SideMatrixKind::Cases:
        return u"A checkout may have further cases for a finding, such as a run at -O0. None has results here."_s;
    case SideMatrixKind::Draft: break;
    }
    return u"Press F4 to change the program in a draft, and Ctrl+R to try that."_s;
}

QString descriptionOf(const FurtherCase& further)
{
    return u"%1 runs %2 with the flags “%3”, and expects “%4”."_s.arg(
        further.name, further.program.isEmpty() ? u"the same program"_s : u"another program (see Diff)"_s,
        further.flags, further.check.expect);
}

} // namespace

SideMatrixPane::SideMatrixPane(CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_kinds(new QButtonGroup(this)),
      m_table(new QTableView),
      m_detail(new TextPane(u"studyDetail"_s, u"The selected entry's latest run"_s)),
      m_dependence(new DependencePane(current, editor))
{
    QHBoxLayout* choices = widgets::row({});
    for (const EnumName<SideMatrixKind>& word : enumNames(SideMatrixKind{})) {
        QPushButton* button = widgets::button(keyOf(word.value) + u"Study"_s, word.label.toString());
        button->setCheckable(true);
        button->setChecked(word.value == SideMatrixKind::Gate);
        m_kinds->addButton(button, int(word.value));
        choices->addWidget(button);
    }
    QPushButton* dependence = widgets::button(u"dependenceStudy"_s, u"Depends on"_s);
    dependence->setCheckable(true);
    m_kinds->addButton(dependence, dependenceId);
    choices->insertWidget(int(SideMatrixKind::Cases), dependence);
    choices->addStretch();
    choices->setContentsMargins(widgets::margin, widgets::gap - 2, 0, 2);
    m_table->setObjectName(u"study"_s);
    m_table->setAccessibleName(u"Experiment"_s);
    m_table->setModel(&m_model);
    m_table->setItemDelegate(new EntryDelegate(m_table));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setShowGrid(false);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setTabKeyNavigation(false);
    m_table->setCornerButtonEnabled(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->setFont(Theme::smaller(font()));
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
    for (QHeaderView* header : {m_table->horizontalHeader(), m_table->verticalHeader()}) {
        header->setHighlightSections(false);
        header->setSectionsClickable(false);
    }
    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(choices);
    layout->addWidget(m_table);
    layout->addWidget(m_detail, 1);
    layout->addWidget(m_dependence, 1);
    m_dependence->hide();

    connect(m_kinds, &QButtonGroup::idToggled, this, &SideMatrixPane::showSideMatrix);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, &SideMatrixPane::showEntry);
    connect(&current, &CurrentFinding::changed, this, &SideMatrixPane::showSideMatrix);
}

void SideMatrixPane::choose(SideMatrixKind kind)
{
    m_kinds->button(int(kind))->setChecked(true);
}

void SideMatrixPane::chooseDependence()
{
    m_kinds->button(dependenceId)->setChecked(true);
}

void SideMatrixPane::showEvent(QShowEvent*)
{
    showSideMatrix();
}

void SideMatrixPane::showSideMatrix()
{
    const FindingPtr finding = m_current.finding();
    if (!finding || !isVisible()) {
        return;
    }
    const bool showsDependence = m_kinds->checkedId() == dependenceId;
    m_dependence->setVisible(showsDependence);
    m_detail->setVisible(!showsDependence);
    if (showsDependence) {
        m_table->hide();
        return;
    }
    m_model.setSideMatrix(sideMatrixOf(SideMatrixKind(m_kinds->checkedId()), *finding), finding->kind);
    m_table->setVisible(m_model.rowCount() > 0);
    m_table->setFixedHeight(
        m_table->horizontalHeader()->sizeHint().height() + m_table->horizontalScrollBar()->sizeHint().height() +
        (std::min(m_model.rowCount(), mostRowsShown) * m_table->verticalHeader()->defaultSectionSize()));
    showEntry();
}

void SideMatrixPane::showEntry()
{
    const FindingPtr finding = m_current.finding();
    const SideMatrix::Entry* entry = m_model.entry(m_table->currentIndex());
    TextPane::Page page;
    if (finding && entry && entry->latest) {
        const QString& cause = entry->latest->voidText;
        page = evidence::run(*finding, *entry->latest,
                             cause.isEmpty() ? displaytext::stateWithCount(entry->cell, finding->kind)
                                             : u"void: "_s + cause);
    } else if (entry) {
        page.note(entry->cell.basis == Basis::ReportedCell ? capitalised(labelOf(Basis::ReportedCell)) : u"No run."_s);
    } else {
        const SideMatrix& sideMatrix = m_model.sideMatrix();
        for (qsizetype row = 0; row < sideMatrix.rows.size(); ++row) {
            page.text(sideMatrix.remarks[row].isEmpty()
                          ? QString()
                          : u"%1: %2."_s.arg(sideMatrix.rows[row].label(), sideMatrix.remarks[row]));
        }
        if (finding && finding->imported.checkout && SideMatrixKind(m_kinds->checkedId()) == SideMatrixKind::Cases) {
            for (const FurtherCase& further : finding->imported.checkout->furtherCases) {
                page.text(descriptionOf(further));
            }
        }
        page.note(sideMatrix.rows.isEmpty() ? adviceFor(SideMatrixKind(m_kinds->checkedId()))
                                            : u"Select an entry to see its latest run."_s);
    }
    m_detail->setPage(page);
}

} // namespace faultline
