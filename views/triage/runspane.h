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

/// Lists the selected cell's runs, shows one in full, and lets the user void one or all the older ones.
class RunsPane : public QWidget
{
    Q_OBJECT

public:
    RunsPane(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

    /// Lists every run of the finding if `cell` is null.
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
    ShownPtr m_reasonFor; ///< This is the finding as it was on screen when the user began to type the reason.
    QTreeView* m_view;
    TextPane* m_detail;
    QWidget* m_voidRow;
    QLineEdit* m_reason;
    QPushButton* m_void;
};

} // namespace faultline
