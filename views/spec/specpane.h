#pragma once

#include "models/domain/spec/citationcheck.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QScrollArea;

namespace faultline {

class Banner;
class Desk;
class PageView;

/// Reads and searches the registered specifications, and makes citations of selected lines.
class SpecPane : public QWidget
{
    Q_OBJECT

public:
    explicit SpecPane(Desk& desk, QWidget* parent = nullptr);

    void showCitation(const Citation& citation, const CitationCheck& check);
    /// In the version that the finding cites, or else the newest. Without topics, it puts the cursor in the search.
    void lookUp(const QString& name, const QStringList& topics);

signals:
    void closeRequested();
    void registrationRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void withLibrary(std::function<void()> next);
    SpecificationPtr specification() const;
    void showSheet(int sheet);
    void showPassage(Specification::Passage passage);
    void showSelection();
    void search(int step);
    void cite();

    Desk& m_desk;
    QList<SpecificationPtr> m_library;
    std::pair<SpecificationPtr, int> m_shown; ///< With the sheet.
    QComboBox* m_choice;
    QLineEdit* m_pageNumber;
    QLineEdit* m_search;
    QLabel* m_matches;
    Banner* m_notice;
    PageView* m_page;
    QScrollArea* m_area;
    QLabel* m_selected;
    QPushButton* m_cite;
    qsizetype m_match = 0;
};

} // namespace faultline
