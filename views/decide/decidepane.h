#pragma once

#include "models/domain/finding/editablefields.h"

#include <QTabWidget>

namespace faultline {

class CitationsPane;
class CurrentFinding;
class Editor;
class FindingList;
class TextPane;
class TicketsPane;
class VerdictPane;

/// Holds the end of a finding's record, which is its decision and then its ticket. Two more tabs have the details that
/// change less often, and the history.
class DecidePane : public QTabWidget
{
    Q_OBJECT

public:
    /// The pane takes ownership of `similar`, which lists likely duplicates.
    DecidePane(FindingList& list, CurrentFinding& current, Editor& editor, QWidget* similar, QWidget* parent = nullptr);

    /// Scrolls to the field, and gives it the keyboard focus.
    void focusField(Field field);
    void rule(Legality value);
    void showTickets();
    void showSimilar();
    void showHistory();
    TicketsPane& tickets() const { return *m_tickets; }
    CitationsPane& citations() const { return *m_citations; }

signals:
    void pointingRequested();
    void nextFindingRequested();

private:
    QWidget* makeDecision();
    QWidget* makeDetails();
    void bringIntoView(QWidget* target);
    void refresh();

    FindingList& m_list;
    CurrentFinding& m_current;
    Editor& m_editor;
    CitationsPane* m_citations;
    VerdictPane* m_verdict;
    TicketsPane* m_tickets;
    QWidget* m_similar;
    TextPane* m_history;
    qsizetype m_citationCount = 0;
    QMap<Field, QWidget*> m_fields;
};

} // namespace faultline
