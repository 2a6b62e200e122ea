#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QListView;

namespace faultline {

class Desk;

/// Search, filters and the list of findings.
class ListPane : public QWidget
{
    Q_OBJECT

public:
    explicit ListPane(Desk& desk, QWidget* parent = nullptr);

    void focusSearch();
    void focusList();
    /// Selects the finding this many rows on.
    void step(int rows);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void applyFilter();
    void clearSearch();
    void refresh();
    void followDesk();

    Desk& m_desk;
    QLineEdit* m_search;
    QComboBox* m_family;
    QComboBox* m_status;
    QListView* m_view;
    QLabel* m_count;
};

} // namespace faultline
