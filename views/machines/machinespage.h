#pragma once

#include "models/domain/machine/machine.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QMenu;
class QPushButton;

namespace faultline {

class ConnectionTests;
class MachineEditor;
class MachineList;
class MachinePane;

/// Shows the machines file as a list of machines, beside the details of the chosen one.
class MachinesPage : public QWidget
{
    Q_OBJECT

public:
    MachinesPage(MachineList& machines, MachineEditor& machineEditor, ConnectionTests& tests,
                 QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listMachines();
    void showMachine();
    void offerMachines(const QStringList& hosts);
    void edit(const Machine& start, const std::optional<QString>& before);
    void remove();

    MachineList& m_machines;
    MachineEditor& m_machineEditor;
    QList<Machine> m_listed;
    QListWidget* m_list;
    QMenu* m_addMenu;
    QPushButton* m_remove;
    QLabel* m_empty;
    MachinePane* m_pane;
};

} // namespace faultline
