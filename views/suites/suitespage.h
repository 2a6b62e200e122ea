#pragma once

#include "models/state/compare/testgrid.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;
class QTabWidget;

namespace faultline {

class BarChart;
class Buckets;
class BucketsPane;
class Editor;
class Exporter;
class FindingList;
class ImportedSuites;
class TableView;
class TextPane;

/// Shows the results of test suites: pass rates, a grid of tests against toolchains and targets, buckets, and
/// the files that they came from.
class SuitesPage : public QWidget
{
    Q_OBJECT

public:
    SuitesPage(ImportedSuites& suites, Buckets& buckets, FindingList& list, Editor& editor, Exporter& exporter,
               QWidget* parent = nullptr);

signals:
    void importRequested();
    void runRequested();
    void findingRequested(const QString& id);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeTests();
    QWidget* makeFiles();
    void showResults();
    void showTests();
    void showLog();

    ImportedSuites& m_suites;
    Exporter& m_exporter;
    TestGrid m_grid;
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
    TableView* m_table;
    TextPane* m_log;
    BucketsPane* m_buckets;
    TableView* m_files;
};

} // namespace faultline
