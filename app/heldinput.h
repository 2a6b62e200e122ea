#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QWidget>

class QKeyEvent;

namespace faultline {

class TriagePage;
struct WindowState;

/// Keeps commands, keys and clicks from reaching the wrong finding.
///
/// After a move, the panes still hold the old finding until the new one has been read. That usually takes milliseconds,
/// but it takes seconds while an import stores or a script holds the workspace. Meanwhile the panes take no clicks, and
/// commands and keys are held in their order. They run once their finding is on display. If another one is on display
/// by then, they are dropped with a notice.
class HeldInput : public QObject
{
    Q_OBJECT

public:
    HeldInput(WindowState& state, TriagePage& page);

    /// Runs a command that is meant for the selected finding.
    void whenShown(const std::function<void()>& command);
    /// Runs a command that moves the selection.
    void move(const std::function<void()>& command);
    /// Runs a command that needs no finding, but must not overtake those that are held.
    void inTurn(const std::function<void()>& command);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Input {
        std::function<void()> run;
        QString finding; ///< This is empty if a search or a held move has yet to choose the finding.
        QString text;    ///< This is what a key would have typed.
    };

    /// Returns the finding that a key pressed now is meant for, or an empty text if that is not known yet.
    QString meantFinding() const;
    bool holdsKey(const QWidget& receiver, const QKeyEvent& key) const;
    void hold(Input input);
    void release();
    void reportDropped(const QList<Input>& dropped);

    WindowState& m_state;
    TriagePage& m_page;
    QList<Input> m_held;
    bool m_isReleasing = false;
    // These three describe the moment at which the first input was held.
    QElapsedTimer m_clock;
    qsizetype m_findingCount = 0;
    QPointer<QWidget> m_focus;
};

} // namespace faultline
