#pragma once

#include "models/domain/machine/job.h"
#include "models/domain/planning/runoptions.h"
#include "models/domain/workflow/milestones.h"
#include "models/tickets/composition.h"

#include <QObject>

namespace faultline {

class Pages;

struct WindowState;

/// Opens the dialogs that edit, rerun, bisect, reduce and report the current finding.
class FindingActions : public QObject
{
    Q_OBJECT

public:
    FindingActions(WindowState& state, Pages& pages, QWidget* window);

    /// Without a kind, it reruns the draft if there is one, and otherwise the program. Without cells, it takes those
    /// that are selected.
    void rerun(std::optional<RunOptions::Kind> kind = {}, const QList<CellKey>& cellKeys = {});
    void edit();
    void pointAtOutput();
    void fillGaps();
    void bisect();
    /// Reduces the selected cell or, without `shrinks`, only studies what its bug depends on.
    void reduce(bool shrinks);
    void resumeReduction(const Job& job);
    void exportCViseScript();
    void writeTicket();
    void takeStep(NextStep step);
    void openInEditor();

private:
    void openReduceDialog(const QString& id, const Job& job);
    /// Takes the user to where a ticket's missing evidence can be supplied.
    void remedy(const tickets::Shortfall& shortfall);

    WindowState& m_state;
    Pages& m_pages;
    QWidget* m_window;
};

} // namespace faultline
