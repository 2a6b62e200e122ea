#pragma once

#include "models/domain/compare/suiteresults.h"

#include <QWidget>

class QPushButton;

namespace faultline {

class Desk;
class TableView;
class TextPane;

/// Failures by signature, and the decision on each.
class BucketsPane : public QWidget
{
    Q_OBJECT

public:
    explicit BucketsPane(Desk& desk, QWidget* parent = nullptr);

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
    void rule(const QString& signature, const QString& finding, const QString& why, QObject* context,
              const std::function<void(const Result<>&)>& done);

    Desk& m_desk;
    SuiteResultsPtr m_results = std::make_shared<const SuiteResults>();
    TestLog m_log; ///< Of the bucket's newest failure.
    TableView* m_table;
    TextPane* m_detail;
    QWidget* m_actions;
    QPushButton* m_open;
    QPushButton* m_takeBack;
};

} // namespace faultline
