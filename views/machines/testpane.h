#pragma once

#include "models/domain/machine/machine.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace faultline {

class ConnectionTests;

/// Shows the steps of a machine's latest connection test. It is hidden for a machine that has none.
class TestPane : public QWidget
{
    Q_OBJECT

public:
    explicit TestPane(ConnectionTests& tests, QWidget* parent = nullptr);

    /// Shows the machine's test, unless its settings have changed since it was tested.
    void showMachine(const Machine& machine);
    void start();

private:
    void refresh();

    ConnectionTests& m_tests;
    Machine m_machine;
    QLabel* m_outcome;
    QPushButton* m_cancel;
    QTreeWidget* m_steps;
};

} // namespace faultline
