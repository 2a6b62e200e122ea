#pragma once

#include "models/domain/tracking/ticketrow.h"

#include <QWidget>

class QFormLayout;
class QLabel;
class QPushButton;

namespace faultline {

class Banner;
class Editor;
class Notifier;

/// Shows one ticket of the Tickets page, with its follow-up and what can be done with it.
class TicketDetails : public QWidget
{
    Q_OBJECT

public:
    TicketDetails(Editor& editor, Notifier& notifier, QWidget* parent = nullptr);

    /// With no ticket, the pane is blank.
    void setTicket(const std::optional<TicketRow>& row);

signals:
    void findingRequested(const QString& id);

private:
    QWidget* makeFollowUp();
    QLayout* makeButtons();
    void showFacts();

    Editor& m_editor;
    Notifier& m_notifier;
    TicketRow m_row;
    QWidget* m_content;
    QLabel* m_id;
    QLabel* m_state;
    QLabel* m_title;
    Banner* m_followUp;
    QPushButton* m_copy = nullptr;
    QPushButton* m_record = nullptr;
    QPushButton* m_discard = nullptr;
    QPushButton* m_asked = nullptr;
    QFormLayout* m_facts;
    QPushButton* m_visit;
    QPushButton* m_sent;
};

} // namespace faultline
