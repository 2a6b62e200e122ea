#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace faultline {

class Editor;
class Notifier;
class TicketDetails;
class TicketList;
class TicketTable;

/// Lists the tickets of all findings by vendor, state and age, with those that need a follow-up on top.
class TicketsPage : public QWidget
{
    Q_OBJECT

public:
    TicketsPage(TicketList& tickets, Editor& editor, Notifier& notifier, QWidget* parent = nullptr);

signals:
    void findingRequested(const QString& id);
    void triageRequested();

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeBar();
    void showTickets();
    void updateStates();

    TicketList& m_tickets;
    Editor& m_editor;
    Notifier& m_notifier;
    QWidget* m_empty;
    QWidget* m_body;
    QLineEdit* m_words;
    QComboBox* m_tracker;
    QComboBox* m_state;
    QCheckBox* m_onlyFollowUps;
    QLabel* m_count;
    QPushButton* m_update;
    TicketTable* m_table;
    TicketDetails* m_details;
    bool m_hasBeenComplete = false;
};

} // namespace faultline
