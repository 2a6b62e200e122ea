#pragma once

#include <QWidget>

class QTabWidget;

namespace faultline {

class ComparisonLoader;
class PairPane;
class ReleasesPane;
class ReportPane;

/// Compares two toolchains side by side, or all the releases of one family, and shows the release report.
class ComparePage : public QWidget
{
    Q_OBJECT

public:
    explicit ComparePage(ComparisonLoader& loader, PairPane* pairPane, ReleasesPane* releasesPane,
                         ReportPane* reportPane, QWidget* parent = nullptr);

    void showReport();

signals:
    void importRequested();
    void demoRequested();
    void findingRequested(const QString& id);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    ComparisonLoader& m_loader;
    QWidget* m_empty;
    QTabWidget* m_tabs;
    PairPane* m_pairPane;
    ReleasesPane* m_releasesPane;
    ReportPane* m_reportPane;
};

} // namespace faultline
