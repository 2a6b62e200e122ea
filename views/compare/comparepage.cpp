#include "views/compare/comparepage.h"

#include "models/state/desk.h"
#include "views/common/widgets.h"
#include "views/compare/pairpane.h"
#include "views/compare/releasespane.h"

namespace faultline {

ComparePage::ComparePage(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_empty(new QWidget),
      m_tabs(new QTabWidget),
      m_pair(new PairPane(desk)),
      m_releases(new ReleasesPane(desk))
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
    m_tabs->addTab(m_pair, u"Two toolchains"_s);
    m_tabs->addTab(m_releases, u"Across releases"_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_empty);
    layout->addWidget(m_tabs);
    setFocusProxy(m_tabs);
    connect(m_pair, &PairPane::findingRequested, this, &ComparePage::findingRequested);
    connect(m_releases, &ReleasesPane::findingRequested, this, &ComparePage::findingRequested);
    connect(m_releases, &ReleasesPane::checkLaunched, this, &ComparePage::follow);
    connect(&desk, &Desk::refreshed, this, &ComparePage::reload);
}

void ComparePage::showEvent(QShowEvent*)
{
    reload();
}

void ComparePage::reload()
{
    if (!isVisible()) {
        return;
    }
    m_desk.workspaceThread().read([](Workspace& workspace) { return workspace.comparisonData(); }, this,
                                  [this](const Result<ComparisonData>& comparisonData) {
                                      m_desk.report(comparisonData.transform([this](const ComparisonData& read) {
                                          const bool isEmpty = read.toolchains().isEmpty();
                                          m_empty->setVisible(isEmpty);
                                          m_tabs->setHidden(isEmpty);
                                          m_pair->showComparisonData(read);
                                          m_releases->showMatrices(read.packedMatrices);
                                      }));
                                  });
}

void ComparePage::follow(const Pairing& pairing, const QStringList& jobs)
{
    auto* watcher = new QObject(this);
    connect(&m_desk.jobs(), &Jobs::ended, watcher, [=, this, left = jobs](const Job& job) mutable {
        if (left.removeOne(job.id) && left.isEmpty()) {
            watcher->deleteLater();
            m_pair->choose(pairing);
            m_tabs->setCurrentWidget(m_pair);
            emit releaseChecked();
            reload();
        }
    });
}

} // namespace faultline
