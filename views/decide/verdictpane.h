#pragma once

#include "models/domain/finding/editablefields.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace faultline {

class CurrentFinding;
class Editor;
class LiveField;

/// Edits the user's verdict on legality, beside what the source says about it, and whether the finding is set aside.
class VerdictPane : public QWidget
{
    Q_OBJECT

public:
    /// The pane takes ownership of `citations`, and shows it under the reason.
    VerdictPane(CurrentFinding& current, Editor& editor, QWidget* citations, QWidget* parent = nullptr);

    /// Stores the verdict, and moves on to its reason.
    void rule(Legality value);

signals:
    void nextFindingRequested();

private:
    QLayout* makeButtons();
    void refresh();

    CurrentFinding& m_current;
    Editor& m_editor;
    QMap<Legality, QPushButton*> m_buttons;
    QPushButton* m_clear;
    QPlainTextEdit* m_why;
    LiveField* m_whyField;
    QLabel* m_ruledBy;
    QLabel* m_imported;
    QComboBox* m_disposition;
    QLineEdit* m_dispositionWhy;
};

} // namespace faultline
