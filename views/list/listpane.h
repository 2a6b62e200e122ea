#pragma once

#include "models/domain/finding/editablefields.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QMenu;
class QPushButton;

namespace faultline {

class CurrentFinding;
class Editor;
class FindingList;
class FindingTable;

/// Holds the search field, the filters and the list of findings.
class ListPane : public QWidget
{
    Q_OBJECT

public:
    ListPane(FindingList& list, CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

    FindingTable& table() const { return *m_table; }
    void focusSearch();
    void openFilters();
    /// Adds a button for Back or Forward beside the search field.
    void addTravelButton(const QString& name, Qt::ArrowType arrow, QAction* action);
    /// The dialog starts on `verdict`, if there is one.
    void editSelection(std::optional<Legality> verdict = std::nullopt);
    /// Updates only the button's text. The page is what widens the pane.
    void showWide(bool wide);

signals:
    void widthToggled();
    void allReadRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Returns an empty menu that is deleted when it closes.
    QMenu* newMenu();
    void showCount();

    FindingList& m_list;
    CurrentFinding& m_current;
    Editor& m_editor;
    QLineEdit* m_search;
    QPushButton* m_filter;
    QHBoxLayout* m_top;
    QPushButton* m_wide;
    FindingTable* m_table;
    QLabel* m_nothing;
    QLabel* m_count;
    QPushButton* m_bulk;
    QPushButton* m_allRead;
};

} // namespace faultline
