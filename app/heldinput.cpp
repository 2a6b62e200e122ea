#include "app/heldinput.h"

#include "models/domain/base/text.h"
#include "models/state/lossguard.h"
#include "models/state/wiring/windowstate.h"
#include "views/triage/triagepage.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <ranges>

namespace faultline {
namespace {

constexpr qint64 longWaitMilliseconds = 1000;

bool isModifier(int key)
{
    return (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr;
}

const QWidget* dialogOrMenu()
{
    const QWidget* menu = QApplication::activePopupWidget();
    return menu ? menu : QApplication::activeModalWidget();
}

} // namespace

HeldInput::HeldInput(WindowState& state, TriagePage& page, LossGuard& lossGuard)
    : m_state(state), m_page(page), m_lossGuard(lossGuard)
{
    qApp->installEventFilter(this);
}

void HeldInput::whenShown(const Command& command)
{
    if (m_held.isEmpty() && m_state.current.showsSelection()) {
        command.run();
    } else {
        m_state.current.selectFirstIfHidden();
        hold({command, meantFinding()});
    }
}

void HeldInput::move(const Command& command)
{
    if (m_held.isEmpty() && m_state.list.isSettled()) {
        command.run();
    } else {
        m_state.current.selectFirstIfHidden();
        hold({command});
    }
}

void HeldInput::inTurn(const Command& command)
{
    if (m_held.isEmpty()) {
        command.run();
    } else {
        hold({command, meantFinding(), {}, Kind::UndoOrRedo});
    }
}

void HeldInput::keepChosenFocus()
{
    if (m_held.isEmpty()) {
        return;
    }
    const auto focusing = [this](const QPointer<QWidget>& widget) {
        const auto focus = [widget] {
            if (widget) {
                widget->setFocus();
            }
        };
        return Input{{.run = focus}, meantFinding(), {}, Kind::Focus};
    };
    m_held.prepend(focusing(std::exchange(m_focus, nullptr)));
    m_held.append(focusing(m_page.window()->focusWidget()));
}

bool HeldInput::eventFilter(QObject* watched, QEvent* event)
{
    const auto* receiver = qobject_cast<QWidget*>(watched);
    if (!receiver || m_isReleasing) {
        return false;
    }
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::ContextMenu: return filterClick(*receiver);
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress: return filterKey(*receiver, *static_cast<QKeyEvent*>(event));
    default: return false;
    }
}

bool HeldInput::filterClick(const QWidget& receiver)
{
    // Qt moves the focus before it delivers the click.
    if (const QWidget* focus = m_page.window()->focusWidget(); focus && focus->isAncestorOf(&receiver)) {
        keepChosenFocus();
    }
    return m_state.current.isBehind() && m_page.isInFindingPanes(receiver);
}

bool HeldInput::filterKey(const QWidget& receiver, const QKeyEvent& key)
{
    if (!holdsKey(receiver, key)) {
        return false;
    }
    if (key.type() == QEvent::ShortcutOverride) {
        // The field would claim these keys for its own steps, which are those of the finding before.
        return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
    }
    const auto click = [this, press = std::shared_ptr<QKeyEvent>(key.clone())] {
        QKeyEvent release(QEvent::KeyRelease, press->key(), press->modifiers()); // A button acts only on this.
        for (QKeyEvent* event : {press.get(), &release}) {
            if (QWidget* focus = m_page.window()->focusWidget()) {
                QCoreApplication::sendEvent(focus, event);
            }
        }
    };
    hold({{.run = click}, meantFinding(), key.text()});
    return true;
}

QString HeldInput::meantFinding() const
{
    const bool isKnown = m_state.list.isSettled() && (m_held.isEmpty() || !m_held.last().finding.isEmpty());
    return isKnown ? m_state.current.selectedId() : QString();
}

bool HeldInput::holdsKey(const QWidget& receiver, const QKeyEvent& key) const
{
    if (isModifier(key.key()) || (m_held.isEmpty() && !m_state.current.isBehind())) {
        return false;
    }
    // A held command has yet to move the focus to its field, so text for that field arrives where the focus was.
    return m_page.isInFindingPanes(receiver) || (!m_held.isEmpty() && &receiver == m_focus && !key.text().isEmpty());
}

void HeldInput::hold(Input input)
{
    m_held << std::move(input);
    m_focus = m_page.window()->focusWidget();
    if (m_held.size() == 1) {
        m_clock.start();
        m_findingCount = m_state.list.all().size();
        m_knownRefusals = m_state.editor.knownRefusals();
        m_hasDropped = false;
        m_lossGuard.setInputHeld(true);
        m_state.workspace.whenFlushed(this, [this] { release(); });
    }
}

bool HeldInput::fits(const Input& input, bool isListAsSeen) const
{
    const bool hasLostEdit = m_hasDropped || m_state.editor.knownRefusals() != m_knownRefusals;
    if (!m_state.current.finding() || (input.kind == Kind::UndoOrRedo && hasLostEdit)) {
        return false;
    }
    return input.finding.isEmpty() ? isListAsSeen && !m_hasDropped : input.finding == m_state.current.selectedId();
}

void HeldInput::release()
{
    const QScopedValueRollback releasing(m_isReleasing, true);
    // If the list may have changed, a held move or search could lead to a finding that the user has never seen.
    const bool isListAsSeen = !m_clock.hasExpired(longWaitMilliseconds) && m_state.list.all().size() == m_findingCount;
    // If a held command opens a dialog or a menu, the keys after it were typed for something that nobody had seen.
    const QWidget* dialogBefore = dialogOrMenu();
    QList<Input> dropped;
    while (!m_held.isEmpty() && !m_state.current.isBehind()) {
        const Input input = m_held.takeFirst();
        if (input.kind == Kind::Focus || (fits(input, isListAsSeen) && dialogOrMenu() == dialogBefore)) {
            input.command.run();
        } else {
            dropped << input;
            m_hasDropped = true;
        }
    }
    reportDropped(dropped);
    m_lossGuard.setInputHeld(!m_held.isEmpty());
    if (!m_held.isEmpty()) {
        m_focus = m_page.window()->focusWidget();
        m_state.workspace.whenFlushed(this, [this] { release(); });
    }
}

void HeldInput::reportDropped(const QList<Input>& dropped)
{
    const auto isSameFinding = [](const Input& one, const Input& other) { return one.finding == other.finding; };
    for (const auto& inputs : dropped | std::views::chunk_by(isSameFinding)) {
        QStringList commands;
        QString text;
        for (const Input& input : inputs) {
            if (!input.command.label.isEmpty()) {
                appendOnce(commands, input.command.label);
            }
            text += input.text.isEmpty() ? u" "_s : input.text; // A command parts one text from the next.
        }
        text.removeIf([](QChar character) { return !character.isPrint() && !character.isSpace(); });
        const QString& finding = inputs.front().finding;
        m_lossGuard.noteLoss();
        m_state.notifier.showNotice(
            u"Your keys for %1 were dropped, because they might have done something else by the time that the workspace answered.%2%3"_s
                .arg(finding.isEmpty() ? u"a finding that was not on display"_s : finding,
                     commands.isEmpty() ? QString() : u" This was not done: %1."_s.arg(commands.join(u", "_s)),
                     text.trimmed().isEmpty() ? QString()
                                              : u" This text was not stored: “%1”"_s.arg(text.simplified())));
    }
}

} // namespace faultline
