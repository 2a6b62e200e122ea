#pragma once

#include "models/state/typedtext.h"

class QKeyEvent;
class QLineEdit;
class QPlainTextEdit;

namespace faultline {

/// Ties a text widget to one value of the current finding, with no Save button. `TypedText` decides when the text is
/// stored. Refused text is marked: Escape drops it, and Ctrl+Enter insists on it.
class LiveField : public QObject
{
    Q_OBJECT

public:
    using Saving = TypedText::Saving;
    using Getter = TypedText::Getter;

    /// `widget` is a `QLineEdit` or a `QPlainTextEdit`, and becomes the parent.
    LiveField(Editor& editor, QWidget* widget, Saving saving, Getter getter, TypedText::Setter setter);

    TypedText& typed() { return m_typed; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString text() const;
    bool handlesKey(const QKeyEvent& key) const;
    void forgetOwnSteps();
    bool handleKeyPress(const QKeyEvent& key);
    void showText(const QString& stored, bool isAnotherFinding);

    QLineEdit* m_line;
    QPlainTextEdit* m_text;
    TypedText m_typed;
    bool m_showing = false;
};

} // namespace faultline
