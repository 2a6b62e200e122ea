#pragma once

#include "models/domain/compare/suiteresults.h"

#include <QWidget>

class QPushButton;

namespace faultline {

class Editor;
class FindingList;
class ImportedSuites;
class TableView;
class TextPane;

/// Lists test failures grouped by signature, with the decision on each group.
class BucketsPane : public QWidget
{
    Q_OBJECT

public:
    BucketsPane(ImportedSuites& suites, FindingList& list, Editor& editor, QWidget* parent = nullptr);

    void showResults(const SuiteResultsPtr& results);

signals:
    void testsRequested(const QString& signature);
    void findingRequested(const QString& id);

private:
    SuiteResults::Bucket bucket() const;
    void showBucket();
    void showDetail();
    void link();
    void dismiss();
    void makeFinding();

    ImportedSuites& m_suites;
    FindingList& m_list;
    Editor& m_editor;
    SuiteResultsPtr m_results = std::make_shared<const SuiteResults>();
    TestLog m_log; ///< This is the log of the bucket's newest failure.
    TableView* m_table;
    TextPane* m_detail;
    QWidget* m_actions;
    QPushButton* m_open;
    QPushButton* m_takeBack;
};

} // namespace faultline
