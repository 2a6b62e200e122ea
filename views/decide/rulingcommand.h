#pragma once

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace faultline {

struct Finding;

/// Shows the commands that record legal verdicts as a checkout's own rulings, with a button that copies them. It is
/// hidden while it has none.
class RulingCommand : public QWidget
{
    Q_OBJECT

public:
    /// `name` is the object name of the text. That of the button has "Copy" appended.
    explicit RulingCommand(const QString& name, QWidget* parent = nullptr);

    void showFinding(const Finding& finding);
    void showCommands(const QStringList& commands);

private:
    QLabel* m_title;
    QPlainTextEdit* m_text;
};

} // namespace faultline
