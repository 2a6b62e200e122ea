#include "views/compare/reportpane.h"

#include "models/state/compare/paircomparison.h"
#include "models/state/compare/pairreport.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/compare/pairchooser.h"
#include "views/transfer/reportexport.h"

#include <QScrollBar>
#include <QTextBrowser>

namespace faultline {
namespace {

/// Keeps its text in a column that is narrow enough to read.
class ReportSheet : public QTextBrowser
{
protected:
    void resizeEvent(QResizeEvent* event) override
    {
        constexpr int widestText = 1040;
        const int side = std::max(0, (width() - widestText) / 2);
        if (viewportMargins().left() != side) {
            setViewportMargins(side, 0, side, 0);
        }
        QTextBrowser::resizeEvent(event);
    }
};

} // namespace

ReportPane::ReportPane(PairComparison& pair, PairReport& report, Exporter& exporter, QWidget* parent)
    : QWidget(parent),
      m_report(report),
      m_copy(widgets::button(u"copyReport"_s, u"Copy for mail"_s)),
      m_sheet(new ReportSheet)
{
    QPushButton* save = widgets::button(u"exportReport"_s, u"Export…"_s, u"primary"_s);
    save->setToolTip(u"Writes the report with its full lists as HTML, PDF or Markdown, or a picture for a slide"_s);
    m_sheet->setObjectName(u"report"_s);
    m_sheet->setAccessibleName(u"Release report"_s);
    m_sheet->setPlaceholderText(u"Writing the report…"_s);
    m_sheet->setFrameShape(QFrame::NoFrame);
    m_sheet->document()->setDocumentMargin(20);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({new PairChooser(pair, u"InReport"_s), nullptr, m_copy, save}));
    layout->addWidget(m_sheet, 1);

    connect(m_copy, &QPushButton::clicked, &report, &PairReport::copyForMail);
    connect(save, &QPushButton::clicked, this,
            [this, &exporter, &pair] { exportComparison(exporter, pair.comparison(), this); });
    connect(&report, &PairReport::changed, this, &ReportPane::showReport);
    connect(&Theme::instance(), &Theme::changed, this, &ReportPane::showReport);
    showReport();
}

void ReportPane::showEvent(QShowEvent*)
{
    m_report.setOnScreen(true);
}

void ReportPane::hideEvent(QHideEvent*)
{
    m_report.setOnScreen(false);
}

void ReportPane::showReport()
{
    const bool isDark = Theme::colors().base.lightness() < 128;
    const QString html = m_report.html(isDark ? ReportPage::Shade::Dark : ReportPage::Shade::Light);
    m_copy->setEnabled(!html.isEmpty());
    if (std::exchange(m_html, html) != html) {
        const int position = m_sheet->verticalScrollBar()->value();
        m_sheet->setHtml(html);
        m_sheet->verticalScrollBar()->setValue(position);
    }
}

} // namespace faultline
