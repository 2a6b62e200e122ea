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

/// Lists the finding's citations, and lets the user add, change, reorder and remove them.
class CitationsPane : public QWidget
{
    Q_OBJECT

public:
    CitationsPane(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

    /// These two keep a half-typed citation over a restart, since it cannot be stored as a citation.
    QString typedLine() const;
    void setTypedLine(const QString& text);

signals:
    /// The user has picked this citation with the mouse or the keyboard.
    void picked(const faultline::Citation& citation, const faultline::CitationCheck& check);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitList();
    QLayout* makeButtons();
    void addLine();
    void addByFields();
    void change(const Citation& citation);
    /// Opens the dialog. Its edit applies to the finding that was on display when it opened.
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
    QWidget* m_buttons; ///< These act on the selected citation.
    std::optional<Citation> m_toSelect;
    bool m_refreshing = false;
};

} // namespace faultline
