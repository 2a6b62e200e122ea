#pragma once

#include "models/tickets/ticket.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace faultline {

class Banner;
class CodeView;
class Editor;
class LiveField;
class RenderedText;

/// Shows one section of a ticket, and lets the triager rewrite it in place.
class SectionCard : public QWidget
{
    Q_OBJECT

public:
    SectionCard(Editor& editor, Tracker tracker, const tickets::Section& section, QWidget* parent = nullptr);

    void showSection(const tickets::Section& section, bool isMarkdown);
    void beginEditing();
    /// Puts the focus on what answers a change of the facts.
    void review();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeField();
    void endEditing();
    void refresh();

    Editor& m_editor;
    Tracker m_tracker;
    tickets::Section m_section;
    bool m_isMarkdown = false;
    bool m_isEditing = false;
    RenderedText* m_rendered;
    QPlainTextEdit* m_field;
    LiveField* m_live = nullptr; ///< It is made when the section is first edited.
    QPushButton* m_edit;
    QLabel* m_state;
    QPushButton* m_restore;
    Banner* m_outdated;
    QPushButton* m_keep;
    CodeView* m_change = nullptr; ///< It is made when the facts first change.
};

} // namespace faultline
