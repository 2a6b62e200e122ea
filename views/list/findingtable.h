#pragma once

#include <QTableView>

namespace faultline {

class CurrentFinding;
class FindingDelegate;
class FindingList;

/// Shows the list of findings as cards while it is narrow, and with as many columns as fit once it is wide. A bar marks
/// the finding on display.
class FindingTable : public QTableView
{
    Q_OBJECT

public:
    FindingTable(FindingList& list, CurrentFinding& current, QWidget* parent = nullptr);

    QStringList selectedIds() const;
    /// Moves the selection by this many rows. If an edit has taken the current finding off the list, it counts from
    /// where that finding was. Above the first row come the findings that have left in that way.
    void step(int rows);

signals:
    void selectionMoved();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void returnToDealtWith();
    void fitColumns();
    void rememberRows();
    void restoreSelection();
    void followCurrent();

    FindingList& m_list;
    CurrentFinding& m_current;
    FindingDelegate* m_delegate;
    QStringList m_selectionBeforeReset;
    QStringList m_rowsBeforeEdit; ///< These were the rows when the finding on display was last listed.
    QStringList m_dealtWith;      ///< These have left the list while on display, since the search began.
    QString m_rowsQuery;
    bool m_following = false;
};

} // namespace faultline
