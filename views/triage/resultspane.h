#pragma once

#include "models/items/matrixmodel.h"

#include <QWidget>

class QLabel;
class QTabWidget;

namespace faultline {

class Desk;
class MatrixView;
class RunsPane;
class TextPane;

/// The middle column: the finding's header, its matrix, and the evidence behind the selected cell.
class ResultsPane : public QWidget
{
    Q_OBJECT

public:
    explicit ResultsPane(Desk& desk, QWidget* parent = nullptr);

    MatrixView& matrix() const { return *m_matrix; }
    QTabWidget& tabs() const { return *m_tabs; }

signals:
    void rerunRequested();

private:
    void showFinding();
    void showCell();
    void showRunning();

    Desk& m_desk;
    MatrixModel m_model;
    QString m_shownId;
    MatrixView* m_matrix;
    QWidget* m_legend;
    QLabel* m_noCells;
    QTabWidget* m_tabs;
    TextPane* m_messages;
    RunsPane* m_runs;
    TextPane* m_commands;
    TextPane* m_overview;
};

} // namespace faultline
