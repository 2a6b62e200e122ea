#include "views/triage/triagepage.h"

#include "models/items/desk.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/decide/decidepane.h"
#include "views/triage/listpane.h"
#include "views/triage/programpane.h"
#include "views/triage/resultspane.h"

#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace faultline {
namespace {

/// `shares` are the first sizes, and how the parts divide any change in size.
QSplitter* splitter(Qt::Orientation orientation, const QList<QWidget*>& parts, const QList<int>& shares)
{
    auto* widget = new QSplitter(orientation);
    widget->setHandleWidth(1);
    widget->setChildrenCollapsible(false);
    for (QWidget* part : parts) {
        widget->addWidget(part);
    }
    widget->setSizes(shares);
    return widget;
}

} // namespace

TriagePage::TriagePage(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_list(new ListPane(desk)),
      m_results(new ResultsPane(desk)),
      m_program(new ProgramPane(desk)),
      m_decide(new DecidePane(desk)),
      m_welcome(makeWelcome()),
      m_stack(new QStackedWidget)
{
    m_right = splitter(Qt::Vertical, {m_program, m_decide}, {560, 290});
    m_columns = splitter(Qt::Horizontal, {m_list, m_results, m_right}, {270, 560, 608});
    m_stack->addWidget(new QWidget); // Until the workspace has been read.
    m_stack->addWidget(m_welcome);
    m_stack->addWidget(m_columns);
    widgets::stack(this)->addWidget(m_stack);

    connect(&desk, &Desk::refreshed, this, &TriagePage::showState);
    connect(&desk, &Desk::currentChanged, this, &TriagePage::showState);
}

QWidget* TriagePage::makeWelcome()
{
    QLabel* title = widgets::label({});
    title->setText(u"No findings yet"_s);
    QFont large = Theme::bolder(font());
    large.setPointSizeF(large.pointSizeF() * 1.6);
    title->setFont(large);
    QLabel* hint = widgets::label({}, u"muted"_s);
    hint->setText(u"Import issue pages that were saved as text, or make a finding from source files.\n"
                  "You can also drop either kind of file on this window."_s);
    hint->setAlignment(Qt::AlignCenter);
    QPushButton* import = widgets::button(u"welcomeImport"_s, u"Import pages…"_s, u"primary"_s);
    QPushButton* create = widgets::button(u"welcomeNew"_s, u"New finding…"_s);
    connect(import, &QPushButton::clicked, this, &TriagePage::importRequested);
    connect(create, &QPushButton::clicked, this, &TriagePage::newFindingRequested);

    auto* welcome = new QWidget;
    QVBoxLayout* layout = widgets::stack(welcome);
    layout->setSpacing(widgets::margin);
    layout->addStretch(2);
    layout->addWidget(title, 0, Qt::AlignHCenter);
    layout->addWidget(hint);
    layout->addLayout(widgets::row({nullptr, import, create, nullptr}));
    layout->addStretch(3);
    return welcome;
}

void TriagePage::showState()
{
    if (m_desk.hasLoaded() && m_desk.all().isEmpty()) {
        m_stack->setCurrentWidget(m_welcome);
    } else if (m_desk.current() && m_stack->currentWidget() != m_columns) {
        m_stack->setCurrentWidget(m_columns);
        m_list->focusList();
    }
    m_results->setEnabled(m_desk.current() != nullptr);
    m_right->setEnabled(m_desk.current() != nullptr);
}

void TriagePage::saveLayout(QSettings& settings) const
{
    settings.setValue("triage/columns", m_columns->saveState());
    settings.setValue("triage/right", m_right->saveState());
    settings.setValue("triage/evidenceTab", m_results->tabs().currentIndex());
    settings.setValue("triage/decideTab", m_decide->currentIndex());
}

void TriagePage::restoreLayout(const QSettings& settings)
{
    m_columns->restoreState(settings.value("triage/columns").toByteArray());
    m_right->restoreState(settings.value("triage/right").toByteArray());
    m_results->tabs().setCurrentIndex(settings.value("triage/evidenceTab").toInt());
    m_decide->setCurrentIndex(settings.value("triage/decideTab").toInt());
}

} // namespace faultline
