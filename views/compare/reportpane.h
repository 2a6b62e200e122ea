#pragma once

#include <QWidget>

class QPushButton;
class QTextBrowser;

namespace faultline {

class Exporter;
class PairComparison;
class PairReport;

/// Shows the release report for the chosen pair of toolchains.
class ReportPane : public QWidget
{
    Q_OBJECT

public:
    ReportPane(PairComparison& pair, PairReport& report, Exporter& exporter, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showReport();

    PairReport& m_report;
    QPushButton* m_copy;
    QTextBrowser* m_sheet;
    QString m_html;
};

} // namespace faultline
