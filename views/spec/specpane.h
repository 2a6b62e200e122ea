#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace faultline {

class Banner;
class PageArea;
class PageView;
class SpecOutline;
class SpecReader;

/// Reads and searches the registered specifications, and makes citations of selected lines.
class SpecPane : public QWidget
{
    Q_OBJECT

public:
    explicit SpecPane(SpecReader& reader, QWidget* parent = nullptr);

    SpecReader& reader() const { return m_reader; }

signals:
    void closeRequested();
    void registrationRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeViewBar();
    void connectReader();
    void showSheet();
    void showSelection();
    /// Returns the height of the selection's moving end on the page, or nothing if it is on another page.
    std::optional<int> heightOfSelection() const;

    SpecReader& m_reader;
    QComboBox* m_choice;
    QLineEdit* m_pageNumber;
    QLineEdit* m_search;
    QLabel* m_matches;
    Banner* m_notice;
    PageView* m_page;
    PageArea* m_area;
    SpecOutline* m_outline;
    QLabel* m_selected;
    QPushButton* m_cite;
};

} // namespace faultline
