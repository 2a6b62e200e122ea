#pragma once

#include "models/items/citationmodel.h"
#include "models/workspace/edit/edits.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListView;
class QPushButton;

namespace faultline {

class CurrentFinding;
class Editor;

/// The finding's citations, and the ways to add, change, reorder and remove them.
class CitationsPane : public QWidget
{
    Q_OBJECT

public:
    CitationsPane(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

signals:
    /// The triager has picked this one, by mouse or keys.
    void picked(const faultline::Citation& citation, const faultline::CitationCheck& check);

private:
    QLayout* makeButtons();
    void addLine();
    void addByFields();
    void change(const Citation& citation);
    /// Applies the edit to the finding that is shown now, whenever the dialog is accepted.
    void openDialog(const QString& title, const Citation& start, std::function<Edit(const Citation&)> makeEdit);
    std::optional<Citation> selected() const;
    void refresh();
    void showCorrection();

    CurrentFinding& m_current;
    Editor& m_editor;
    CitationModel m_model;
    QListView* m_view;
    QLineEdit* m_line;
    QLabel* m_error;
    QPushButton* m_correct;
    std::optional<Citation> m_toSelect;
    bool m_refreshing = false;
};

} // namespace faultline
