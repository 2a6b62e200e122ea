#include "views/compare/comparepage.h"

#include "models/state/compare/comparisonloader.h"
#include "views/common/widgets.h"
#include "views/compare/pairpane.h"
#include "views/compare/releasespane.h"
#include "views/compare/reportpane.h"

namespace faultline {

ComparePage::ComparePage(ComparisonLoader& loader, PairPane* pairPane, ReleasesPane* releasesPane,
                         ReportPane* reportPane, QWidget* parent)
    : QWidget(parent),
      m_loader(loader),
      m_empty(new QWidget),
      m_tabs(new QTabWidget),
      m_pairPane(pairPane),
      m_releasesPane(releasesPane),
      m_reportPane(reportPane)
{
    QPushButton* import = widgets::button(u"compareImport"_s, u"Import files…"_s, u"primary"_s);
    QPushButton* demo = widgets::button(u"compareDemo"_s, u"Try the demo"_s);
    connect(import, &QPushButton::clicked, this, &ComparePage::importRequested);
    connect(demo, &QPushButton::clicked, this, &ComparePage::demoRequested);
    widgets::fillEmptyPage(m_empty, u"Nothing to compare yet"_s,
                           u"Import findings or test results, or rerun a finding with two compilers."_s,
                           {import, demo});
    m_empty->hide();
    m_tabs->setObjectName(u"compareTabs"_s);
    m_tabs->addTab(m_pairPane, u"Two toolchains"_s);
    m_tabs->addTab(m_releasesPane, u"Across releases"_s);
    m_tabs->addTab(m_reportPane, u"Report"_s);
    m_pairPane->setObjectName(u"pairTab"_s);
    m_releasesPane->setObjectName(u"releasesTab"_s);
    m_reportPane->setObjectName(u"reportTab"_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_empty);
    layout->addWidget(m_tabs);
    setFocusProxy(m_tabs);
    connect(m_pairPane, &PairPane::findingRequested, this, &ComparePage::findingRequested);
    connect(m_releasesPane, &ReleasesPane::findingRequested, this, &ComparePage::findingRequested);
    connect(&loader, &ComparisonLoader::loaded, this, [this] {
        const bool isEmpty = m_loader.data().toolchains().isEmpty();
        m_empty->setVisible(isEmpty);
        m_tabs->setHidden(isEmpty);
    });
}

void ComparePage::showReport()
{
    m_tabs->setCurrentWidget(m_reportPane);
}

void ComparePage::showEvent(QShowEvent*)
{
    m_loader.setOnScreen(true);
}

void ComparePage::hideEvent(QHideEvent*)
{
    m_loader.setOnScreen(false);
}

} // namespace faultline
