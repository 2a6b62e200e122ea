#pragma once

#include "models/domain/compare/suiteresults.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;
class QTabWidget;

namespace faultline {

class BarChart;
class BucketsPane;
class Desk;
class TableView;
class TextPane;

/// Outside suites' results: pass rates, tests against toolchains and targets, buckets, and the files behind them.
class SuitesPage : public QWidget
{
    Q_OBJECT

public:
    explicit SuitesPage(Desk& desk, QWidget* parent = nullptr);

signals:
    void importRequested();
    void findingRequested(const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeTests();
    QWidget* makeFiles();
    void reload();
    void showResults(const SuiteResultsPtr& results);
    void showTests();
    void showLog();

    Desk& m_desk;
    SuiteResultsPtr m_results;
    QList<int> m_rows;
    QList<int> m_columns;
    QString m_signature;
    qint64 m_logged = 0;
    qint64 m_newestFile = 0;
    QWidget* m_empty;
    QWidget* m_body;
    BarChart* m_chart;
    QTabWidget* m_tabs;
    QLineEdit* m_search;
    QComboBox* m_suite;
    QComboBox* m_outcome;
    QComboBox* m_cellKey;
    QPushButton* m_bucketFilter;
    TableView* m_tests;
    TextPane* m_log;
    BucketsPane* m_buckets;
    TableView* m_files;
};

} // namespace faultline
