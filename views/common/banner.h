#pragma once

#include "models/state/notifier.h"
#include "views/common/theme.h"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace faultline {

/// Shows an inline message. It is hidden while it has no text.
class Banner : public QFrame
{
    Q_OBJECT

public:
    Banner(const QString& name, Tone tone, QWidget* parent = nullptr);

    void setText(const QString& text);
    /// Adds a line, so that one error does not hide another. Only the latest few stay.
    void addText(const QString& text, ErrorId error);
    void addText(const QString& text) { addText(text, ErrorId::None); }
    /// Removes the lines of this error. A line that a later error has repeated stays.
    void removeError(ErrorId error);
    QString text() const;

    /// Puts the buttons under the text, which suits a narrow banner. Call it before `addButton`.
    void putButtonsBelow();
    QPushButton* addButton(const QString& name, const QString& text);

private:
    struct Line {
        QString text;
        ErrorId error = ErrorId::None;
    };

    void showLines();

    QList<Line> m_lines;
    QLabel* m_label;
    QBoxLayout* m_row;
};

} // namespace faultline
