#pragma once

#include <QWidget>

class QSettings;
class QSplitter;
class QStackedWidget;

namespace faultline {

class CurrentFinding;
class DecidePane;
class EvidencePane;
class FindingHeader;
class FindingList;
class ListPane;
class OpenWorkspace;
class ProgramPane;
class Sidebar;
class SpecPane;
class WelcomePage;

/// Shows the queues, the list, and the record of one finding: its header, above the evidence and the program.
class TriagePage : public QWidget
{
    Q_OBJECT

public:
    /// The page takes ownership of these panes. They must have been made in this order, because that is the order in
    /// which they show a new finding.
    struct Panes {
        Sidebar* sidebar;
        ListPane* list;
        FindingHeader* header;
        EvidencePane* evidence;
        ProgramPane* program;
        DecidePane* decide;
        std::function<SpecPane*()> makeSpec;
    };

    TriagePage(OpenWorkspace& workspace, FindingList& list, CurrentFinding& current, const Panes& panes,
               QWidget* parent = nullptr);

    Sidebar& sidebar() const { return *m_sidebar; }
    FindingHeader& header() const { return *m_header; }
    ListPane& list() const { return *m_listPane; }
    EvidencePane& evidence() const { return *m_evidence; }
    ProgramPane& program() const { return *m_program; }
    WelcomePage& welcome() const { return *m_welcome; }
    DecidePane& decide() const { return *m_decide; }

    /// Opens the specification in place of the matrix, at the directive or clause under the cursor.
    void lookUp();
    void showMatrix();

    /// Returns true if the widget is in one of the panes that show the current finding.
    bool isInFindingPanes(const QWidget& widget) const;
    void setFindingPanesFaded(bool faded);

    void setSidebarShown(bool shown);
    bool isSidebarShown() const;
    /// Gives the list the room of the record too.
    void setListWide(bool wide);
    bool isListWide() const { return m_listWide; }

    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);

signals:
    void specificationRequested();

private:
    void showWelcome();
    SpecPane& showSpecification();
    void showState();
    void chooseWidths();

    FindingList& m_list;
    CurrentFinding& m_current;
    std::function<SpecPane*()> m_makeSpec;
    Sidebar* m_sidebar;
    ListPane* m_listPane;
    FindingHeader* m_header;
    EvidencePane* m_evidence;
    QStackedWidget* m_middle;
    SpecPane* m_spec = nullptr; ///< This pane is made when it is first needed.
    QString m_specFinding;      ///< The specification was opened for this finding.
    ProgramPane* m_program;
    DecidePane* m_decide;
    QSplitter* m_columns;
    QSplitter* m_halves; ///< This divides the record between the evidence and the program.
    QWidget* m_record;
    QSplitter* m_right;
    WelcomePage* m_welcome;
    QStackedWidget* m_stack;
    bool m_hasWidths = false;
    bool m_listWide = false;
    QByteArray m_usualColumns; ///< This keeps the normal column sizes while the list is wide.
};

} // namespace faultline
