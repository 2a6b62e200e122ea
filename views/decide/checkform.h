#pragma once

#include <QWidget>

class QLabel;

namespace faultline {

class Banner;
class CurrentFinding;
class Editor;

/// Edits the rules that tell a correct run from the bug, and the flags and limits that the program runs under.
class CheckForm : public QWidget
{
    Q_OBJECT

public:
    CheckForm(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

signals:
    void pointingRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showRemarks();

    CurrentFinding& m_current;
    QLabel* m_words;
    QLabel* m_proposed;
    Banner* m_ofDraft;
    Banner* m_warnings;
};

} // namespace faultline
