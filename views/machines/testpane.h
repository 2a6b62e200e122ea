#pragma once

#include "models/domain/machine/machine.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace faultline {

class ConnectionTests;

/// The steps of each machine's latest connection test. Hidden for a machine that has none.
class TestPane : public QWidget
{
    Q_OBJECT

public:
    explicit TestPane(ConnectionTests& tests, QWidget* parent = nullptr);

    /// A test holds only for the entry as it was tested.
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
