#pragma once

#include "models/domain/centres/profile.h"

#include <QWidget>

class QListWidget;
class QMenu;
class QPushButton;

namespace faultline {

class ConnectionTests;
class Discoveries;
class MachineEditor;
class MachineList;
class MachinePane;

/// Shows the machines file as a list of machines, beside the details of the chosen one.
class MachinesPage : public QWidget
{
    Q_OBJECT

public:
    MachinesPage(MachineList& machines, MachineEditor& machineEditor, ConnectionTests& tests, Discoveries& discoveries,
                 QWidget* parent = nullptr);

signals:
    void checkRequested(const faultline::Toolchain& release);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Reads the hosts and the profiles that the Add menu offers.
    void readOffers(const std::function<void()>& next);
    void listMachines();
    void showMachine();
    void offerMachines();
    void discover(const Machine& start);
    void discoverThisComputer();
    void addFrom(const Profile& profile);
    void select(const QString& name);
    void edit(const Machine& start, const std::optional<QString>& before, const QString& hint = {});
    void remove();

    MachineList& m_machines;
    MachineEditor& m_machineEditor;
    Discoveries& m_discoveries;
    QStringList m_hosts;
    QList<Profile> m_profiles;
    QList<Machine> m_listed;
    QListWidget* m_list;
    QMenu* m_addMenu;
    QPushButton* m_remove;
    QWidget* m_empty;
    MachinePane* m_pane;
};

} // namespace faultline
