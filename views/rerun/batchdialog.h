#pragma once

#include "models/remote/script/jobscript.h"

#include <QDialog>

class QComboBox;
class QListWidget;

namespace faultline {

class RunOptionsBox;
class Desk;
class PlanPreview;

/// Plans cells of many findings, as one job for each machine that can run some.
class BatchDialog : public QDialog
{
    Q_OBJECT

public:
    struct Scope {
        QString label;
        QStringList ids;
        std::function<QList<CellKey>(const Finding&, const QList<Machine>&)>
            cells; ///< Called on the workspace's thread.
    };

    BatchDialog(Desk& desk, const QString& title, QList<Scope> scopes, QWidget* parent);

    /// Every unknown cell of the selected finding, or of the list.
    static QList<Scope> gaps(Desk& desk);

    void accept() override;

signals:
    void launched(const QStringList& jobs);

private:
    void listMachines();
    void findCells();
    void plan();
    void withdraw(const QString& advice);

    Desk& m_desk;
    QList<Scope> m_scopes;
    QList<Machine> m_machines;
    QList<RerunRequest> m_requests;
    bool m_reading = true;
    QList<JobPlan> m_plans;
    QComboBox* m_scope;
    QListWidget* m_machineList;
    RunOptionsBox* m_runOptions;
    PlanPreview* m_preview;
    QPushButton* m_launch;
};

} // namespace faultline
