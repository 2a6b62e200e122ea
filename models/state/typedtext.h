#pragma once

#include "models/state/notifier.h"
#include "models/workspace/edit/editguard.h"

#include <QTimer>

namespace faultline {

class CurrentFinding;
class Editor;

/// Decides when the text of one field is stored in the current finding, and keeps text that could not be stored.
///
/// Text is stored when the typing ends, and whenever the window flushes its edits. Refused text stays until it is
/// corrected or dropped, even across a visit to another finding. If the workspace was at fault, the text is tried again
/// at each of those moments.
///
/// Text replaces only the value that the field showed when the typing began. If someone else has changed that value
/// meanwhile, the text is refused until the user insists.
class TypedText : public QObject
{
    Q_OBJECT

public:
    enum class Saving {
        WhileTyping, ///< The text is also stored twice a second, so that a crash costs a few words at most.
        WhenDone,    ///< This suits values whose beginnings would be valid but wrong.
    };
    using Getter = std::function<QString(const Finding&)>;
    using Setter = std::function<Edit(const QString&)>;

    /// `typed` returns the text that the field holds now.
    TypedText(Editor& editor, Saving saving, Getter getter, Setter setter, std::function<QString()> typed);

    /// Follows the current finding. The owner calls it once after connecting the signals; later calls are automatic.
    void showStored();
    void noteTyping();
    /// Makes what is typed next part of the undo step of the edit that has this `Edit::burst`.
    void joinStep(const QString& burst) { m_burst = burst; }
    /// Stores the text and ends its undo step.
    void finish();
    /// Finishes, because the focus has left the field.
    void leave();
    /// Drops refused text, or unfinished text in a field that saves when done.
    void drop();
    /// Stores refused text over the value that its refusal quoted, unless `setWayToInsist` has been called.
    void insist();

    /// Switches `insist` off, for a reason that must not end up under somebody else's decision. `way` tells the user
    /// what stores refused text instead, and the owner then calls `storeRefusedOver`.
    void setWayToInsist(const QString& way) { m_wayToInsist = way; }
    /// Takes what is typed from now until `leave` as an edit of `shown`, and not of any newer snapshot.
    void keepEditing(const ShownPtr& shown);
    /// Stores text that was refused for the finding again, now as an edit of `shown`.
    void storeRefusedOver(const ShownPtr& shown);

    bool isRefused() const { return m_refused.contains(m_id); }
    /// Returns true while the field holds refused text, or `keepEditing` is in force.
    bool isHeldBack() const { return m_keepsEdited || isRefused(); }
    /// Returns true from the first save of some typing until `finish`.
    bool isMidEdit() const { return !m_burst.isEmpty(); }

signals:
    /// `isRefused` may have changed.
    void refusalChanged();
    /// The field should hold this text, which is the stored value or the text that was refused.
    void textToShow(const QString& text, bool isAnotherFinding);

private:
    enum class Errors { Report, Hold };

    struct Refusal {
        QString text;
        ShownPtr edited; ///< The text was an edit of this snapshot.
        ShownPtr newer;  ///< This is the first snapshot after the refusal. It has the value that the message quotes.
        bool isSentAgain = false;
        ErrorId error = ErrorId::None;
    };

    void store(Errors errors);
    /// `burst` is empty when refused text is tried again.
    void send(const ShownPtr& edited, const QString& typed, const QString& burst, Errors errors);
    void forgetRefusal(const QString& id);

    Editor& m_editor;
    const CurrentFinding& m_current;
    Notifier& m_notifier;
    Saving m_saving;
    Getter m_getter;
    Setter m_setter;
    std::function<QString()> m_typed;
    QString m_wayToInsist;
    QTimer m_pause;
    QString m_id;
    ShownPtr m_edited; ///< The text in the field started from this snapshot.
    QString m_burst;
    QHash<QString, Refusal> m_refused; ///< The keys are ids of findings.
    int m_workspaceNumber = 0; ///< It rises with each switch, so that one workspace's text never reaches the next.
    int m_inFlight = 0;
    bool m_dirty = false;
    bool m_keepsEdited = false;
};

} // namespace faultline
