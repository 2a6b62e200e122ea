#include "app/heldinput.h"

#include "models/state/wiring/windowstate.h"
#include "views/triage/triagepage.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace faultline {
namespace {

constexpr qint64 longWaitMilliseconds = 1000;

bool isModifier(int key)
{
    return (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr;
}

} // namespace

HeldInput::HeldInput(WindowState& state, TriagePage& page) : m_state(state), m_page(page)
{
    qApp->installEventFilter(this);
}

void HeldInput::whenShown(const std::function<void()>& command)
{
    if (m_held.isEmpty() && m_state.current.showsSelection()) {
        command();
    } else {
        m_state.current.selectFirstIfHidden();
        hold({command, meantFinding()});
    }
}

void HeldInput::move(const std::function<void()>& command)
{
    if (m_held.isEmpty() && m_state.list.isSettled()) {
        command();
    } else {
        m_state.current.selectFirstIfHidden();
        hold({command});
    }
}

void HeldInput::inTurn(const std::function<void()>& command)
{
    if (m_held.isEmpty()) {
        command();
    } else {
        hold({command, meantFinding()});
    }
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
    case QEvent::ContextMenu: return m_state.current.isBehind() && m_page.isInFindingPanes(*receiver);
    case QEvent::KeyPress: break;
    default: return false;
    }
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (!holdsKey(*receiver, key)) {
        return false;
    }
    const auto press = [this, copy = std::shared_ptr<QKeyEvent>(key.clone())] {
        if (QWidget* focus = m_page.window()->focusWidget()) {
            QCoreApplication::sendEvent(focus, copy.get());
        }
    };
    hold({press, meantFinding(), key.text()});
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
    if (m_held.size() == 1) {
        m_clock.start();
        m_findingCount = m_state.list.all().size();
        m_focus = m_page.window()->focusWidget();
        m_state.workspace.whenFlushed(this, [this] { release(); });
    }
}

void HeldInput::release()
{
    const QScopedValueRollback releasing(m_isReleasing, true);
    const CurrentFinding& current = m_state.current;
    // If the list may have changed, a held move or search could lead to a finding that the user has never seen.
    const bool isListAsSeen = !m_clock.hasExpired(longWaitMilliseconds) && m_state.list.all().size() == m_findingCount;
    QList<Input> dropped;
    while (!m_held.isEmpty() && !current.isBehind()) {
        const Input input = m_held.takeFirst();
        const bool fits =
            input.finding.isEmpty() ? isListAsSeen && dropped.isEmpty() : input.finding == current.selectedId();
        if (fits && current.finding()) {
            input.run();
        } else {
            dropped << input;
        }
    }
    reportDropped(dropped);
    if (!m_held.isEmpty()) {
        m_state.workspace.whenFlushed(this, [this] { release(); });
    }
}

void HeldInput::reportDropped(const QList<Input>& dropped)
{
    if (dropped.isEmpty()) {
        return;
    }
    QString text;
    for (const Input& input : dropped) {
        text += input.text;
    }
    text.removeIf([](QChar character) { return !character.isPrint() && !character.isSpace(); });
    const QString& finding = dropped.first().finding;
    m_state.notifier.showNotice(
        u"Your keys for %1 were dropped, because you had moved on before the workspace could answer.%2"_s.arg(
            finding.isEmpty() ? u"a finding that was not on display"_s : finding,
            text.trimmed().isEmpty() ? QString() : u" This text was not stored: “%1”"_s.arg(text.simplified())));
}

} // namespace faultline
