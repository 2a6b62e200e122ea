#pragma once

#include <QFrame>
#include <QTextDocument>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace faultline {

/// Finds text as it is typed, marks every match, and wraps around.
class FindBar : public QFrame
{
    Q_OBJECT

public:
    explicit FindBar(QPlainTextEdit* editor, QWidget* parent = nullptr);

    void open();
    void findNext();
    void findPrevious();
    /// Call this again when the same editor shows another text.
    void setEditor(QPlainTextEdit* editor);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void find(int from, QTextDocument::FindFlags flags);
    void markMatches();
    void dismiss();

    QPlainTextEdit* m_editor;
    QLineEdit* m_field;
    QLabel* m_count;
};

} // namespace faultline
