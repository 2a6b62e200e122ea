#pragma once

#include <QObject>

class QStackedLayout;
class QTabBar;

namespace faultline {

class DuplicatesPage;
class TicketsPage;
class TriagePage;

struct Toolchain;
struct WindowState;

/// Makes the window's pages, hands each the state objects that it needs, and switches between them.
class Pages : public QObject
{
    Q_OBJECT

public:
    enum Page { Triage, Compare, Suites, Machines, Tickets, Duplicates };

    /// The window must adopt `tabs` and `layout`, and then add `triage` to that layout.
    explicit Pages(WindowState& state);

    QTabBar* tabs() const { return m_tabs; }
    QStackedLayout* layout() const { return m_stack; }
    TriagePage& triage() const { return *m_triage; }

    int current() const;
    bool isOnTriage() const;
    /// Gives the focus to the search field of the page on display, if it has one.
    void focusSearchField();
    /// Returns the Tickets page if it is the one on display, and otherwise null.
    TicketsPage* shownTickets() const;
    /// Does the same for the Duplicates page.
    DuplicatesPage* shownDuplicates() const;
    /// Shows a page. Those after the first are made when they are first shown.
    void show(int page);
    void showFinding(const QString& id);
    /// Shows these two findings side by side on the Duplicates page.
    void showPair(const QString& oneId, const QString& otherId);
    void runSuite();
    /// Opens the dialog that checks this release. It may name only a family, or nothing.
    void checkRelease(const Toolchain& release);

signals:
    void shown();
    void importRequested();
    void demoRequested();

private:
    TriagePage* makeTriage();
    QWidget* makePage(int page);

    WindowState& m_state;
    QTabBar* m_tabs;
    QStackedLayout* m_stack;
    TriagePage* m_triage;
};

} // namespace faultline
