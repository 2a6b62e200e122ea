#pragma once

#include "models/state/lossguard.h"
#include "models/tickets/ticket.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;
class QTabWidget;

namespace faultline {

class Banner;
class BundlePanel;
class BundleTester;
class ChecklistPane;
class CodeView;
class Editor;
class FormFieldsPane;
class Notifier;
class OpenWorkspace;
class SectionList;
class TicketDraft;

/// Shows the current finding's ticket for one tracker, beside its choices and what it still lacks.
class Composer : public QDialog
{
    Q_OBJECT

public:
    Composer(TicketDraft& draft, BundleTester& tester, Editor& editor, OpenWorkspace& workspace, Notifier& notifier,
             QWidget* parent = nullptr);

    void done(int result) override;

signals:
    /// The user wants to supply this missing evidence. This is emitted after the dialog has closed.
    void remedyRequested(const faultline::tickets::Shortfall& shortfall);

private:
    QLayout* makeChoices();
    QWidget* makeActions();
    SectionList& sectionsFor(Tracker tracker);
    void showTicket(const QString& error);
    void remedy(const tickets::Shortfall& shortfall);

    /// Calls `act` once the ticket includes all that has been typed.
    void withTicket(const std::function<void()>& act);
    /// Puts a part of the ticket on the clipboard, and keeps the whole as what was sent.
    void copy(const QString& text, const QString& status);
    void copyField(const QString& label);
    void save(const QString& name, void (TicketDraft::*write)(const QString&));
    void openForm();
    void searchForDuplicates();
    void recordId();

    TicketDraft& m_draft;
    Editor& m_editor;
    LossGuard m_lossGuard;
    QComboBox* m_tracker;
    QComboBox* m_cell;
    ChecklistPane* m_checklist;
    BundlePanel* m_bundle;
    QPushButton* m_duplicates = nullptr;
    Banner* m_error;
    QTabWidget* m_views;
    QStackedWidget* m_sectionStack;
    QMap<Tracker, SectionList*> m_sections;
    CodeView* m_source;
    FormFieldsPane* m_fields;
    QLabel* m_removed;
    QLabel* m_status;
    QWidget* m_actions;
    std::optional<tickets::Shortfall> m_remedy;
};

} // namespace faultline
