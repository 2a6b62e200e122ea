#pragma once

#include "models/domain/machine/machine.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace faultline {

class ConnectionTest;
class Desk;

/// The steps of each machine's latest connection test. Hidden for a machine that has none.
class TestPane : public QWidget
{
    Q_OBJECT

public:
    explicit TestPane(Desk& desk, QWidget* parent = nullptr);

    /// A test holds only for the entry as it was tested.
    void showMachine(const Machine& machine);
    void start();

private:
    void refresh();

    Desk& m_desk;
    Machine m_machine;
    QMap<QString, std::pair<Machine, ConnectionTest*>> m_tests; ///< By name.
    QLabel* m_outcome;
    QPushButton* m_cancel;
    QTreeWidget* m_steps;
};

} // namespace faultline
