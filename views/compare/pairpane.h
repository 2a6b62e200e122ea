#pragma once

#include <QWidget>

class QButtonGroup;
class QComboBox;
class QLabel;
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
    void showChoices();
    void choose();
    void showComparison();

    PairComparison& m_pair;
    QComboBox* m_older;
    QComboBox* m_newer;
    QComboBox* m_oldTarget;
    QComboBox* m_newTarget;
    QPushButton* m_settle;
    QButtonGroup* m_counts;
    QLabel* m_advice;
    TableView* m_table;
    DifferencePane* m_detail;
};

} // namespace faultline
