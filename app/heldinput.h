#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QWidget>

class QKeyEvent;

namespace faultline {

class LossGuard;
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
    struct Command {
        QString label; ///< This names the command in the notice, if it is dropped.
        std::function<void()> run;
    };

    HeldInput(WindowState& state, TriagePage& page, LossGuard& lossGuard);

    /// Runs a command that is meant for the selected finding.
    void whenShown(const Command& command);
    /// Runs a command that moves the selection.
    void move(const Command& command);
    /// Runs Undo or Redo, which must follow all that is held. If any of that is dropped, or an edit fails
    /// meanwhile, they would change another step.
    void inTurn(const Command& command);
    /// Notes that the user has just chosen the widget that has the focus. Keys that are held still go to the one
    /// before.
    void keepChosenFocus();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Kind { Ordinary, UndoOrRedo, Focus };
    struct Input {
        Command command; ///< A key or a change of focus has no label.
        QString finding; ///< This is empty if a search or a held move has yet to choose the finding.
        QString text;    ///< This is what a key would have typed.
        Kind kind = Kind::Ordinary;
    };

    /// Returns the finding that a key pressed now is meant for, or an empty text if that is not known yet.
    QString meantFinding() const;
    bool holdsKey(const QWidget& receiver, const QKeyEvent& key) const;
    bool filterClick(const QWidget& receiver);
    bool filterKey(const QWidget& receiver, const QKeyEvent& key);
    void hold(Input input);
    bool fits(const Input& input, bool isListAsSeen) const;
    void release();
    void reportDropped(const QList<Input>& dropped);

    WindowState& m_state;
    TriagePage& m_page;
    LossGuard& m_lossGuard;
    QList<Input> m_held;
    bool m_isReleasing = false;
    QPointer<QWidget> m_focus; ///< This had the focus at the last held input. It is null once the user chooses another.
    // These four are reset when the first input is held.
    QElapsedTimer m_clock;
    qsizetype m_findingCount = 0;
    int m_knownRefusals = 0;
    bool m_hasDropped = false;
};

} // namespace faultline
