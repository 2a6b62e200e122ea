#pragma once

#include "models/state/triage/programs.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace faultline {

class CurrentFinding;
class DiffView;
class FindingList;

/// Shows the reproducer beside one of its controls, the program that its result rows ran, or another finding.
class DiffPane : public QWidget
{
    Q_OBJECT

public:
    DiffPane(FindingList& list, CurrentFinding& current, QWidget* parent = nullptr);

    void compareWith(const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showFinding();
    void choose(int index);
    void askForFinding();
    void showDiff();

    FindingList& m_list;
    CurrentFinding& m_current;
    QString m_id;
    Program m_program;
    QList<DiffChoice> m_own; ///< These are the choices that the finding itself offers.
    QList<DiffChoice> m_choices;
    QComboBox* m_other;
    QCheckBox* m_comments;
    QLabel* m_count;
    DiffView* m_view;
};

} // namespace faultline
