#include "views/triage/triagepage.h"

#include "models/state/currentfinding.h"
#include "models/state/findinglist.h"
#include "models/state/openworkspace.h"
#include "models/state/triage/specreader.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/decide/citationspane.h"
#include "views/decide/decidepane.h"
#include "views/list/findingtable.h"
#include "views/list/listpane.h"
#include "views/list/sidebar.h"
#include "views/record/findingheader.h"
#include "views/spec/specpane.h"
#include "views/triage/evidencepane.h"
#include "views/triage/programpane.h"
#include "views/welcome/welcomepage.h"

#include <QHeaderView>
#include <QPainter>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace faultline {
namespace {

/// Fades whatever lies under it.
class Veil : public QWidget
{
public:
    using QWidget::QWidget;

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setOpacity(0.75);
        painter.fillRect(rect(), Theme::colors().window);
    }
};

/// Gives a pane all its room without asking it for sizes, so that new text lays out the pane and not the whole window.
class Column : public QWidget
{
public:
    Column(QWidget* pane, QSize least) : m_pane(pane)
    {
        pane->setParent(this);
        setMinimumSize(least * fontMetrics().height());
        m_veil->hide();
    }

    void setFaded(bool faded)
    {
        m_veil->raise();
        m_veil->setVisible(faded);
    }

protected:
    void resizeEvent(QResizeEvent*) override
    {
        m_pane->resize(size());
        m_veil->resize(size());
    }

private:
    QWidget* m_pane;
    QWidget* m_veil = new Veil(this);
};

/// Finishes all pending layouts. They settle from the inside out, one level at a time, and the event loop would paint
/// the page in between.
void settleLayouts()
{
    for (int level = 0; level < 4; ++level) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    }
}

} // namespace

TriagePage::TriagePage(OpenWorkspace& workspace, FindingList& list, CurrentFinding& current, const Panes& panes,
                       QWidget* parent)
    : QWidget(parent),
      m_list(list),
      m_current(current),
      m_makeSpec(panes.makeSpec),
      m_sidebar(panes.sidebar),
      m_listPane(panes.list),
      m_header(panes.header),
      m_evidence(panes.evidence),
      m_middle(new QStackedWidget),
      m_program(panes.program),
      m_decide(panes.decide),
      m_welcome(new WelcomePage),
      m_stack(new QStackedWidget)
{
    m_middle->addWidget(m_evidence);
    // The minimum sizes are in lines of text.
    m_right =
        widgets::splitter(Qt::Vertical, {new Column(m_program, {25, 6}), new Column(m_decide, {25, 8})}, {370, 330});
    m_halves = widgets::splitter(Qt::Horizontal, {new Column(m_middle, {24, 20}), m_right}, {500, 520});
    auto* rule = new QFrame;
    rule->setProperty("role", u"bar"_s);
    rule->setFixedHeight(1);
    m_record = new QWidget;
    QVBoxLayout* record = widgets::stack(m_record);
    record->addWidget(m_header);
    record->addWidget(rule);
    record->addWidget(m_halves, 1);
    m_columns = widgets::splitter(
        Qt::Horizontal,
        {new Column(m_sidebar, {9, 12}), new Column(m_listPane, {15, 12}), new Column(m_record, {50, 28})},
        {156, 262, 1020});
    m_columns->setStretchFactor(0, 0);
    m_stack->addWidget(new QWidget); // This blank page shows until the workspace has been read.
    m_stack->addWidget(m_welcome);
    m_stack->addWidget(m_columns);
    widgets::stack(this)->addWidget(m_stack);

    connect(m_listPane, &ListPane::widthToggled, this, [this] { setListWide(!m_listWide); });
    connect(&m_listPane->table(), &QAbstractItemView::activated, this, [this] { setListWide(false); });
    connect(m_program, &ProgramPane::widthWanted, this,
            [this](bool wanted) { m_middle->parentWidget()->setHidden(wanted); });
    connect(m_sidebar, &Sidebar::entered, this, [this] { m_listPane->table().setFocus(); });
    connect(m_header, &FindingHeader::historyRequested, m_decide, &DecidePane::showHistory);
    connect(m_decide, &DecidePane::nextFindingRequested, this, [this] { m_listPane->table().step(1); });
    connect(&m_decide->citations(), &CitationsPane::picked, this,
            [this](const Citation& citation, const CitationCheck& check) {
                if (check.status == CitationCheck::Status::Unchecked) {
                    showMatrix();
                } else {
                    showSpecification().reader().showCitation(citation, check);
                }
            });
    connect(&workspace, &OpenWorkspace::leftWithoutWorkspace, this, &TriagePage::showWelcome);
    connect(&list, &FindingList::reloaded, this, &TriagePage::showState);
    connect(&current, &CurrentFinding::changed, this, &TriagePage::showState);
    connect(&current, &CurrentFinding::changed, this, settleLayouts);
    // The first program needs its syntax definition loaded, so the first matrix is drawn without waiting for it. Every
    // later finding is drawn whole, in one frame.
    connect(m_evidence, &EvidencePane::matrixReady, this, [this] {
        if (m_stack->currentWidget() != m_columns) {
            showState();
            settleLayouts();
            QCoreApplication::sendPostedEvents(window(), QEvent::UpdateRequest);
        }
    });
}

SpecPane& TriagePage::showSpecification()
{
    if (!m_spec) {
        m_spec = m_makeSpec();
        m_middle->addWidget(m_spec);
        connect(m_spec, &SpecPane::closeRequested, this, [this] {
            showMatrix();
            m_program->setFocus();
        });
        connect(m_spec, &SpecPane::registrationRequested, this, &TriagePage::specificationRequested);
    }
    m_specFinding = m_current.selectedId();
    m_program->showProgram();
    m_middle->setCurrentWidget(m_spec);
    return *m_spec;
}

void TriagePage::lookUp()
{
    SpecPane& pane = showSpecification();
    const auto [name, topics] = m_program->topicsAtCursor();
    pane.reader().lookUp(name, topics);
}

void TriagePage::showMatrix()
{
    m_middle->setCurrentWidget(m_evidence);
}

bool TriagePage::isInFindingPanes(const QWidget& widget) const
{
    return m_record->isAncestorOf(&widget);
}

/// Disabling the panes instead would pass the focus to another widget, and the user's keys with it.
void TriagePage::setFindingPanesFaded(bool faded)
{
    static_cast<Column*>(m_record->parentWidget())->setFaded(faded);
}

void TriagePage::showWelcome()
{
    if (m_stack->currentWidget() != m_welcome) {
        m_stack->setCurrentWidget(m_welcome);
        m_welcome->setFocus();
    }
}

void TriagePage::showState()
{
    if (m_current.selectedId() != m_specFinding) {
        showMatrix();
    }
    if (m_list.hasLoaded() && m_list.all().isEmpty()) {
        showWelcome();
    } else if (m_current.finding() && m_stack->currentWidget() != m_columns) {
        if (!std::exchange(m_hasWidths, true)) {
            chooseWidths();
        }
        m_stack->setCurrentWidget(m_columns);
        m_listPane->table().setFocus();
    }
    m_record->setEnabled(m_current.finding() != nullptr);
}

/// In a narrow window, the queues' names and a matrix of seven targets stay whole, and the program gives way.
void TriagePage::chooseWidths()
{
    const int line = fontMetrics().height();
    const int sidebar = line * 11;
    const int list = width() * 17 / 100;
    const int record = width() - sidebar - list - (2 * m_columns->handleWidth());
    const int matrix = std::max(record * 46 / 100, line * 34 + widgets::gap);
    m_columns->setSizes({sidebar, list, record});
    m_halves->setSizes({matrix, record - matrix - m_halves->handleWidth()});
}

void TriagePage::setSidebarShown(bool shown)
{
    m_sidebar->parentWidget()->setVisible(shown);
}

bool TriagePage::isSidebarShown() const
{
    return !m_sidebar->parentWidget()->isHidden();
}

void TriagePage::setListWide(bool wide)
{
    if (std::exchange(m_listWide, wide) == wide) {
        return;
    }
    m_listPane->showWide(wide);
    if (wide) {
        m_usualColumns = m_columns->saveState();
    }
    const int sidebarWidth = m_columns->sizes().constFirst();
    m_record->parentWidget()->setHidden(wide);
    if (wide) {
        m_columns->setSizes({sidebarWidth, m_columns->width() - sidebarWidth - m_columns->handleWidth(), 0});
    } else {
        m_columns->restoreState(m_usualColumns);
    }
    m_listPane->table().setFocus();
}

void TriagePage::saveLayout(QSettings& settings) const
{
    if (m_hasWidths) {
        settings.setValue("triage/lists", m_listWide ? m_usualColumns : m_columns->saveState());
        settings.setValue("triage/halves", m_halves->saveState());
    }
    settings.setValue("triage/sidebar", isSidebarShown());
    settings.setValue("triage/sortColumn", m_listPane->table().horizontalHeader()->sortIndicatorSection());
    settings.setValue("triage/sortReversed",
                      m_listPane->table().horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder);
    settings.setValue("triage/program", m_right->saveState());
    settings.setValue("triage/evidence", m_evidence->tabs().currentIndex());
    settings.setValue("triage/decision", m_decide->currentIndex());
    settings.setValue("triage/citation", m_decide->citations().typedLine());
}

void TriagePage::restoreLayout(const QSettings& settings)
{
    m_hasWidths = m_columns->restoreState(settings.value("triage/lists").toByteArray());
    m_halves->restoreState(settings.value("triage/halves").toByteArray());
    setSidebarShown(settings.value("triage/sidebar", true).toBool());
    m_listPane->table().sortByColumn(settings.value("triage/sortColumn", FindingListModel::Id).toInt(),
                                     settings.value("triage/sortReversed").toBool() ? Qt::DescendingOrder
                                                                                    : Qt::AscendingOrder);
    m_right->restoreState(settings.value("triage/program").toByteArray());
    m_evidence->tabs().setCurrentIndex(settings.value("triage/evidence").toInt());
    m_decide->setCurrentIndex(settings.value("triage/decision").toInt());
    m_decide->citations().setTypedLine(settings.value("triage/citation").toString());
}

} // namespace faultline
