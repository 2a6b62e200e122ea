#pragma once

#include "models/trackers/ticketsearch.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace faultline {

class Banner;
class Editor;
class TableView;

/// Looks for an existing report of a finding's bug at a public tracker. It shows the words first, and sends them only
/// when the user says so. Show it with `dialogs::open`. It is accepted once a result has been recorded as a ticket.
class DuplicateSearch : public QDialog
{
    Q_OBJECT

public:
    struct Subject {
        Tracker tracker = Tracker::Gcc;
        QString tellingLine;
        QString findingId;
        QString family;         ///< A ticket that is recorded is about this compiler family. It may be empty.
        QStringList constructs; ///< These are proposed if the telling line is only the program's own output.
    };

    DuplicateSearch(Subject subject, Editor& editor, QWidget* parent = nullptr);

private:
    QLayout* makeForm();
    QLayout* makeButtons();
    PublicTracker chosenTracker() const;
    std::optional<RemoteTicket> chosenTicket() const;
    void proposeWords();
    void showQuery();
    void searchOrStop();
    void showResults();
    void record();

    Subject m_subject;
    Editor& m_editor;
    QList<PublicTracker> m_trackers;
    trackers::TicketSearch m_search;
    QString m_searchedTracker;
    QComboBox* m_tracker;
    QLineEdit* m_words;
    QLabel* m_query;
    QPushButton* m_send;
    Banner* m_error;
    TableView* m_results;
    QLabel* m_count;
    QPushButton* m_more;
};

} // namespace faultline
