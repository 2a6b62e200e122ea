#pragma once

#include "models/items/runmodel.h"

#include <QWidget>

class QLineEdit;
class QPushButton;
class QTreeView;

namespace faultline {

class Desk;
class TextPane;

/// The selected cell's runs, one run in full, and the means to retire older evidence.
class RunsPane : public QWidget
{
    Q_OBJECT

public:
    explicit RunsPane(Desk& desk, QWidget* parent = nullptr);

    /// Without a cell: every run of the finding.
    void showCell(const Cell* cell);
    int runCount() const { return m_model.rowCount(); }

private:
    void showRun();
    void retire();

    Desk& m_desk;
    RunModel m_model;
    std::optional<Place> m_place;
    QTreeView* m_view;
    TextPane* m_detail;
    QWidget* m_retireRow;
    QLineEdit* m_reason;
    QPushButton* m_restore;
};

} // namespace faultline
