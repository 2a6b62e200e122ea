#pragma once

#include "models/domain/compare/suiteresults.h"

#include <QWidget>

class QPushButton;

namespace faultline {

class Desk;
class SheetView;
class TextPane;

/// Failures by signature, and the decision on each.
class BucketsPane : public QWidget
{
    Q_OBJECT

public:
    explicit BucketsPane(Desk& desk, QWidget* parent = nullptr);

    void showResults(const ResultsPtr& results);

signals:
    void testsRequested(const QString& signature);
    void findingRequested(const QString& id);

private:
    Results::Bucket bucket() const;
    void showBucket();
    void showDetail();
    void link();
    void dismiss();
    void makeFinding();
    void rule(const QString& signature, const QString& finding, const QString& why, QObject* context,
              const std::function<void(const Result<>&)>& done);

    Desk& m_desk;
    ResultsPtr m_results = std::make_shared<const Results>();
    TestLog m_log; ///< Of the bucket's newest failure.
    SheetView* m_table;
    TextPane* m_detail;
    QWidget* m_actions;
    QPushButton* m_open;
    QPushButton* m_takeBack;
};

} // namespace faultline
