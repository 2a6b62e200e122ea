#pragma once

#include "models/items/runmodel.h"
#include "models/workspace/edit/editguard.h"

#include <QWidget>

class QLineEdit;
class QPushButton;
class QTreeView;

namespace faultline {

class CurrentFinding;
class Editor;
class TextPane;

/// The selected cell's runs, one run in full, and the means to void one or all the older ones.
class RunsPane : public QWidget
{
    Q_OBJECT

public:
    RunsPane(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

    /// Without a cell: every run of the finding.
    void showCell(const Cell* cell);
    int runCount() const { return m_model.rowCount(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showRuns();
    void showRun();
    void voidOlderEvidence();

    CurrentFinding& m_current;
    Editor& m_editor;
    RunModel m_model;
    std::optional<CellKey> m_cellKey;
    QString m_findingId;
    ShownPtr m_reasonFor; ///< The finding as it was on screen when the user began to type the reason.
    QTreeView* m_view;
    TextPane* m_detail;
    QWidget* m_voidRow;
    QLineEdit* m_reason;
    QPushButton* m_void;
};

} // namespace faultline
