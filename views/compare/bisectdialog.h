#pragma once

#include "models/domain/planning/bisection.h"

#include <QDialog>

class QComboBox;

namespace faultline {

class Desk;
class PlanPreview;
class TableView;

/// Chooses where to bisect a finding's releases, shows what may run, and starts the search, which outlasts it.
class BisectDialog : public QDialog
{
    Q_OBJECT

public:
    /// `hint` has the family and perhaps the target to start with.
    static void openFor(Desk& desk, const QString& id, const CellKey& hint, QWidget* parent);

    void accept() override;

private:
    struct Line {
        Machine machine;
        QString family;
        QString target;
    };

    BisectDialog(Desk& desk, FindingPtr finding, const CellKey& hint, QWidget* parent);
    void plan();

    Desk& m_desk;
    FindingPtr m_finding;
    QList<Line> m_lines;
    QComboBox* m_line;
    TableView* m_releases;
    PlanPreview* m_preview;
    QPushButton* m_start;
};

} // namespace faultline
