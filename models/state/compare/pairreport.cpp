#include "models/state/compare/pairreport.h"

#include "models/domain/report/releasereport.h"
#include "models/formats/reports/pagehtml.h"
#include "models/formats/reports/pagetext.h"
#include "models/state/compare/paircomparison.h"
#include "models/state/notifier.h"
#include "models/workspace/transfer/reporting.h"
#include "models/workspace/workspacethread.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace faultline {

PairReport::PairReport(WorkspaceThread& thread, const PairComparison& pair, Notifier& notifier)
    : m_thread(thread), m_pair(pair), m_notifier(notifier)
{
    const auto forget = [this] {
        m_page.reset();
        emit changed();
    };
    connect(&thread, &WorkspaceThread::leaving, this, [this, forget] {
        m_isOutdated = false; // The next workspace does not have this comparison's findings.
        forget();
    });
    connect(&pair, &PairComparison::compared, this, [this, forget] {
        m_isOutdated = true;
        // One pair's answer must never stand under the names of another.
        if (m_pair.comparison()->pairing != m_pairing) {
            forget();
        }
        update();
    });
}

void PairReport::setOnScreen(bool onScreen)
{
    m_onScreen = onScreen;
    update();
}

void PairReport::update()
{
    if (!m_onScreen || !m_isOutdated || m_isWorking) {
        return;
    }
    m_isOutdated = false;
    m_isWorking = true;
    const ComparisonPtr comparison = m_pair.comparison();
    const auto finish = [this, comparison](const ReportPagePtr& page) {
        m_isWorking = false;
        if (comparison->pairing == m_pair.comparison()->pairing) {
            m_page = page;
            m_pairing = comparison->pairing;
            emit changed();
        }
        update();
    };
    m_thread.read([comparison](Workspace& workspace) { return readFindingFacts(workspace, *comparison); }, this,
                  [this, comparison, finish](const Result<FindingFacts>& facts) {
                      if (!facts) {
                          m_notifier.showError(facts.error().message);
                          finish(nullptr);
                          return;
                      }
                      m_thread.workAside(
                          [comparison, facts] {
                              return std::make_shared<const ReportPage>(
                                  releaseReport(*comparison, *facts, QDate::currentDate()));
                          },
                          this, finish);
                  });
}

QString PairReport::html(ReportPage::Shade shade) const
{
    return m_page ? report::html(*m_page, report::Extent::Summary, shade) : QString();
}

void PairReport::copyForMail()
{
    if (!m_page) {
        return;
    }
    auto* data = new QMimeData;
    data->setHtml(html(ReportPage::Shade::Light));
    data->setText(report::plain(*m_page));
    QGuiApplication::clipboard()->setMimeData(data);
    m_notifier.showStatus(u"Copied the report. Paste it into a mail."_s);
}

} // namespace faultline
