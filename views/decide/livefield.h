#pragma once

#include "models/workspace/edit/editguard.h"

#include <QObject>
#include <QTimer>

class QKeyEvent;
class QLineEdit;
class QPlainTextEdit;

namespace faultline {

class Desk;

/// Ties a text widget to one value of the current finding, with no Save button.
///
/// Text is stored when the widget loses focus, on Enter, and before anything else happens on the desk. Text that could
/// not be stored stays, marked, until it is mended or Escape is pressed, even across a visit to another finding.
/// If the workspace was at fault, it is tried again at each of those moments.
///
/// Text replaces only the value that the widget showed when the typing began. If someone else has changed that value
/// meanwhile, the text is refused until the user presses Ctrl+Enter.
class LiveField : public QObject
{
    Q_OBJECT

public:
    enum class Saving {
        WhileTyping, ///< Also at each pause, so that a crash costs a few words at most.
        WhenDone,    ///< For values whose beginnings would be valid but wrong.
    };
    using Getter = std::function<QString(const Finding&)>;
    using Setter = std::function<Edit(const QString&)>;

    /// `widget` is a `QLineEdit` or a `QPlainTextEdit`, and becomes the parent.
    LiveField(Desk& desk, QWidget* widget, Saving saving, Getter getter, Setter setter);

    /// Switches Ctrl+Enter off, for a reason that must not end up under somebody else's decision. `way` tells the user
    /// what stores refused text instead, and the owner then calls `storeRefusedOver`.
    void setWayToInsist(const QString& way) { m_wayToInsist = way; }
    /// Takes what is typed from now until the focus leaves as an edit of `shown`, and not of any newer snapshot.
    void keepEditing(const ShownPtr& shown);
    /// Stores text that was refused for the finding again, now as an edit of `shown`.
    void storeRefusedOver(const ShownPtr& shown);
    /// Returns true while the widget holds refused text, or `keepEditing` is in force.
    bool isHeldBack() const { return m_keepsEdited || m_refused.contains(m_id); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Errors { Report, Hold };
    struct Refusal {
        QString text;
        Error error;
        ShownPtr edited; ///< What the text was an edit of.
        ShownPtr newer;  ///< The first snapshot after the refusal, which has the value that its message quotes.
        bool wasOutdated = false;
    };

    QString text() const;
    bool handlesKey(const QKeyEvent& key) const;
    bool handleKeyPress(const QKeyEvent& key);
    void noteTyping();
    void store(Errors errors);
    /// `burst` is empty when refused text is tried again.
    void send(const ShownPtr& edited, const QString& typed, const QString& burst, Errors errors);
    void forgetRefusal(const QString& id);
    void finish();
    void showStored();

    Desk& m_desk;
    QWidget* m_widget;
    QLineEdit* m_line;
    QPlainTextEdit* m_text;
    Saving m_saving;
    Getter m_getter;
    Setter m_setter;
    QString m_wayToInsist;
    QTimer m_pause;
    QString m_id;
    ShownPtr m_edited; ///< The snapshot that the text in the widget started from.
    QString m_burst;
    QHash<QString, Refusal> m_refused; ///< By finding.
    int m_workspace = 0; ///< Counts them, so that text which one has refused is never offered to the next.
    int m_inFlight = 0;
    bool m_dirty = false;
    bool m_keepsEdited = false;
    bool m_showing = false;
};

} // namespace faultline
