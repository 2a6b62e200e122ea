#pragma once

#include "models/trackers/statereader.h"

#include <QDialog>

class QLabel;
class QProgressBar;
class QPushButton;
class QTreeWidget;

namespace faultline {

class Banner;
class Editor;

/// Asks the public trackers about these tickets as soon as it is made, and lists the changes that their answers
/// suggest. The user ticks those to apply, which are stored as one step.
class UpdateDialog : public QDialog
{
    Q_OBJECT

public:
    UpdateDialog(QList<TicketRow> rows, Editor& editor, QWidget* parent = nullptr);

    void accept() override;

signals:
    /// The ticked changes have been stored. The message says how many, and names any that were left out.
    void applied(const QString& message, bool isComplete);

private:
    void showProposals();
    QList<StateProposal> ticked() const;
    void countTicks();

    QList<TicketRow> m_rows;
    Editor& m_editor;
    trackers::StateReader m_reader;
    QList<StateProposal> m_proposals;
    QLabel* m_summary;
    QProgressBar* m_progress;
    Banner* m_error;
    QTreeWidget* m_list;
    QPushButton* m_stop;
    QPushButton* m_apply = nullptr;
};

} // namespace faultline
