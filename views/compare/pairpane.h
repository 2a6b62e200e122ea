#pragma once

#include <QWidget>

class QButtonGroup;
class QLabel;
class QLineEdit;
class QPushButton;

namespace faultline {

class DifferencePane;
class Exporter;
class JobLauncher;
class PairComparison;
class TableView;

/// Shows what has changed from one toolchain to another.
class PairPane : public QWidget
{
    Q_OBJECT

public:
    PairPane(PairComparison& pair, JobLauncher& launcher, Exporter& exporter, QWidget* parent = nullptr);

signals:
    void findingRequested(const QString& id);

private:
    QWidget* makeCounts();
    void filter();
    void showCounts();
    void showRows();

    PairComparison& m_pair;
    QPushButton* m_settle;
    QButtonGroup* m_counts;
    QLineEdit* m_search;
    QLabel* m_advice;
    TableView* m_table;
    DifferencePane* m_detail;
};

} // namespace faultline
