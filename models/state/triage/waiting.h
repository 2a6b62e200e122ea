#pragma once

#include <QTimer>

namespace faultline {

class CurrentFinding;
class Editor;

/// Tells when a selection or an edit has waited for the workspace long enough for the user to notice.
class Waiting : public QObject
{
    Q_OBJECT

public:
    Waiting(const CurrentFinding& current, const Editor& editor);

    /// Says what is waiting. It is empty if nothing is.
    const QString& message() const { return m_message; }
    /// Returns true while the finding on display is not the selected one, and the user should be told so.
    bool isForSelection() const;

signals:
    void changed();

private:
    void begin();
    void update();

    const CurrentFinding& m_current;
    const Editor& m_editor;
    QTimer m_timer;
    QString m_message;
};

} // namespace faultline
