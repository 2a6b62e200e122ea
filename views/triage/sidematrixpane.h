#pragma once

#include "models/items/sidematrixmodel.h"

#include <QWidget>

class QButtonGroup;
class QTableView;

namespace faultline {

class CurrentFinding;
class DependencePane;
class Editor;
class TextPane;

/// Shows the gate, the sweep or the draft's trials as a small matrix, above the latest run of the selected entry.
class SideMatrixPane : public QWidget
{
    Q_OBJECT

public:
    SideMatrixPane(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

    void choose(SideMatrixKind kind);
    void chooseDependence();
    DependencePane& dependence() const { return *m_dependence; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showSideMatrix();
    void showEntry();

    CurrentFinding& m_current;
    SideMatrixModel m_model;
    QButtonGroup* m_kinds;
    QTableView* m_table;
    TextPane* m_detail;
    DependencePane* m_dependence;
};

} // namespace faultline
