#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace faultline {

class BundleTester;

/// Offers to test a ticket's bundle, and shows the test's progress and outcome.
class BundlePanel : public QWidget
{
    Q_OBJECT

public:
    explicit BundlePanel(BundleTester& tester, QWidget* parent = nullptr);

    /// Returns true if one of the user's machines has the ticket's cell.
    bool hasMachine() const;

public slots:
    /// Tests the bundle on the chosen machine. It does nothing while a test is under way, or if no machine fits.
    void test();

private:
    void showState();
    void showOutput();
    void askForApproval(const QString& machine, const QString& commands);

    BundleTester& m_tester;
    QPushButton* m_test;
    QComboBox* m_machine;
    QPushButton* m_cancel;
    QPushButton* m_output;
    QLabel* m_outcome;
};

} // namespace faultline
