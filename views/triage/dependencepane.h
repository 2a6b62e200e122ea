#pragma once

#include "models/domain/finding/dependence.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace faultline {

class CurrentFinding;
class Editor;
class TableView;

/// Lists what each change did to the bug, and offers those that pass as the workaround.
class DependencePane : public QWidget
{
    Q_OBJECT

public:
    DependencePane(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

signals:
    void studyRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showFinding();

    CurrentFinding& m_current;
    QList<Factor> m_factors;
    QLabel* m_sentence;
    TableView* m_table;
    QPushButton* m_study;
    QPushButton* m_use;
};

} // namespace faultline
