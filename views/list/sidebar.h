#pragma once

#include <QWidget>

class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace faultline {

class FindingList;
class QueueCounts;

/// Lists the inbox, the work queues and the saved searches, each with its count. Choosing one runs its search.
class Sidebar : public QWidget
{
    Q_OBJECT

public:
    Sidebar(FindingList& list, QueueCounts& counts, QWidget* parent = nullptr);

    /// Asks for a name, and saves the present search under it.
    void saveSearch();

signals:
    /// The user has chosen a search, and is ready to work through its findings.
    void entered();

private:
    void fill();
    void showCounts();
    void showChoice();
    void run(const QTreeWidgetItem* item);

    FindingList& m_list;
    QueueCounts& m_counts;
    QTreeWidget* m_rows;
    QPushButton* m_save;
    QAction* m_remove;
};

} // namespace faultline
