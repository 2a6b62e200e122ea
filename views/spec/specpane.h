#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QScrollArea;

namespace faultline {

class Banner;
class PageView;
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
    void showSheet();
    void showSelection();

    SpecReader& m_reader;
    QComboBox* m_choice;
    QLineEdit* m_pageNumber;
    QLineEdit* m_search;
    QLabel* m_matches;
    Banner* m_notice;
    PageView* m_page;
    QScrollArea* m_area;
    QLabel* m_selected;
    QPushButton* m_cite;
};

} // namespace faultline
