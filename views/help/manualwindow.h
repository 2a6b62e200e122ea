#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace faultline {

class ManualBrowser;

/// Shows the manual beside its table of contents. The window stays open while the user works.
class ManualWindow : public QDialog
{
    Q_OBJECT

public:
    /// Opens the manual of this window, or brings it to the front.
    static void showFor(QWidget* window);

private:
    explicit ManualWindow(QWidget* parent);

    void fillContents();
    void markPlaceInContents(const QUrl& source);
    /// Moves `step` matches on, or to the first match if `step` is 0.
    void search(int step);

    QTreeWidget* m_contents;
    ManualBrowser* m_browser;
    QLineEdit* m_search;
    QLabel* m_matches;
    qsizetype m_match = 0;
};

} // namespace faultline
