#pragma once

#include "models/domain/finding/sidematrix.h"
#include "models/items/matrixmodel.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTabWidget;

namespace faultline {

class CurrentFinding;
class Editor;
class Inbox;
class MachineList;
class MatrixView;
class Notifier;
class OpenJobs;
class RunsPane;
class SideMatrixPane;
class TextPane;

/// Fills the middle column with the finding's matrix, and the evidence behind the selected cell.
class EvidencePane : public QWidget
{
    Q_OBJECT

public:
    EvidencePane(CurrentFinding& current, Editor& editor, Inbox& inbox, MachineList& machines, OpenJobs& openJobs,
                 Notifier& notifier, QWidget* parent = nullptr);

    MatrixView& matrix() const { return *m_matrix; }
    QTabWidget& tabs() const { return *m_tabs; }

    /// Moves the selected cell between “this issue” and “fails another way”.
    void moveCell();
    void showSideMatrix(SideMatrixKind kind);
    void showDependence();

signals:
    /// The matrix shows another finding. The panes that were made after this one do not show it yet.
    void matrixReady();
    void pointingRequested();
    void reductionRequested();
    void studyRequested();

private:
    void showFinding();
    void showCell();
    void showRunning();
    void showExperiments();
    const Cell* focusedCell() const;

    CurrentFinding& m_current;
    Editor& m_editor;
    MachineList& m_machines;
    OpenJobs& m_openJobs;
    Notifier& m_notifier;
    MatrixModel m_model;
    QString m_shownId;
    bool m_rearranging = false;
    MatrixView* m_matrix;
    QWidget* m_legend;
    QLabel* m_noCells;
    QTabWidget* m_tabs;
    TextPane* m_messages;
    RunsPane* m_runs;
    SideMatrixPane* m_sideMatrices;
    TextPane* m_overview;
    QPushButton* m_reduce;
    QPushButton* m_point;
    QPushButton* m_move;
    QPushButton* m_restore;
};

} // namespace faultline
