#pragma once

#include "models/state/lossguard.h"
#include "models/tickets/composition.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QStackedWidget;

namespace faultline {

class Banner;
class CodeView;
class Editor;
class Notifier;
class OpenWorkspace;
class TicketDraft;

/// Edits the current finding's ticket for one vendor. It shows the user's text and the missing evidence beside a live
/// preview.
class Composer : public QDialog
{
    Q_OBJECT

public:
    Composer(TicketDraft& draft, Editor& editor, OpenWorkspace& workspace, Notifier& notifier,
             QWidget* parent = nullptr);

    void done(int result) override;

signals:
    /// The user wants to supply this missing evidence. This is emitted after the dialog has closed.
    void remedyRequested(const faultline::tickets::Shortfall& shortfall);

private:
    QWidget* makeWords(Tracker vendor);
    QWidget* makeActions();
    void showTicket(const QString& error);
    void showShortfalls();
    void save(const QString& name, void (TicketDraft::*write)(const QString&));
    void openForm();

    TicketDraft& m_draft;
    Editor& m_editor;
    LossGuard m_lossGuard;
    QComboBox* m_vendor;
    QStackedWidget* m_words;
    QCheckBox* m_keep;
    QWidget* m_readiness;
    Banner* m_error;
    CodeView* m_preview;
    QLabel* m_removed;
    QLabel* m_status;
    QWidget* m_actions;
    std::optional<tickets::Shortfall> m_remedy;
};

} // namespace faultline
