#pragma once

#include "app/mainwindow.h"
#include "models/items/matrixmodel.h"
#include "tests/support/lab.h"
#include "tests/support/runs.h"
#include "views/common/banner.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <QTableView>
#include <QTextEdit>
#include <QWindow>

namespace faultline::test {

/// Simulates a user at the window. Clicks and keys go to the window system's window, so they reach only what is
/// visible, enabled and focused. Every model on display runs under `QAbstractItemModelTester`.
class User
{
public:
    explicit User(QString workspace) : m_workspace(std::move(workspace)) { start(); }

    MainWindow& window() { return *m_window; }

    void restart()
    {
        keys("Ctrl+Q");
        waitFor([this] { return !m_window->isVisible(); }, "the window to close");
        m_window.reset();
        start();
    }

    /// Waits until the workspace has answered, and the frontmost window has the keyboard.
    void settle()
    {
        waitFor([this] { return m_window->state().thread.isIdle(); }, "the workspace");
        if (top()->isVisible() && !top()->isActiveWindow()) {
            top()->activateWindow();
            waitFor([this] { return top()->isActiveWindow(); }, "the keyboard focus");
        }
        QCoreApplication::processEvents();
    }

    template <class Widget = QWidget>
    Widget* find(const QString& name)
    {
        auto* widget = top()->findChild<Widget*>(name);
        if (!widget) {
            abandon("no widget " + name + " in " + top()->metaObject()->className());
        }
        return widget;
    }

    /// Returns the text of a label, field, pane or banner, or an empty text while it is hidden.
    QString sees(const QString& name)
    {
        QWidget* widget = find(name);
        if (auto* banner = qobject_cast<Banner*>(widget)) {
            return banner->isVisible() ? banner->text() : QString();
        }
        return widget->isVisible() ? widget->property("text").toString() + widget->property("plainText").toString()
                                   : QString();
    }

    QStringList rows(const QString& name, int column = 0)
    {
        QStringList texts;
        const QAbstractItemModel* model = find<QAbstractItemView>(name)->model();
        for (int row = 0; row < model->rowCount(); ++row) {
            texts << model->index(row, column).data().toString();
        }
        return texts;
    }

    QModelIndex cell(const QString& cellKey)
    {
        return static_cast<MatrixModel*>(find<QTableView>("matrix")->model())->indexOf(cellKeyOf(cellKey));
    }

    void click(const QString& name)
    {
        const auto* area = qobject_cast<QAbstractScrollArea*>(find(name));
        QWidget* widget = area ? area->viewport() : find(name);
        scrollTo(widget);
        clickAt(widget, widget->rect().center());
    }

    void clickRow(const QString& name, int row, Qt::KeyboardModifiers modifiers = {})
    {
        auto* view = find<QAbstractItemView>(name);
        scrollTo(view);
        clickAt(view->viewport(), view->visualRect(view->model()->index(row, 0)).center(), modifiers);
    }

    /// Clicks a row's check box, unless it is as wanted.
    void tick(const QString& name, int row, bool wanted)
    {
        auto* view = find<QAbstractItemView>(name);
        const QModelIndex index = view->model()->index(row, 0);
        if ((index.data(Qt::CheckStateRole) == Qt::Checked) != wanted) {
            view->scrollTo(index);
            const QRect cell = view->visualRect(index);
            clickAt(view->viewport(), {cell.left() + 10, cell.center().y()});
        }
    }

    /// Clicks the sidebar's row of this name.
    void chooseQueue(const QString& name) { clickRow("queues", int(rows("queues").indexOf(name))); }

    QString queueCount(const QString& name) { return rows("queues", 1).value(rows("queues").indexOf(name)); }

    void clickCell(const QString& cellKey, Qt::KeyboardModifiers modifiers = {})
    {
        auto* view = find<QTableView>("matrix");
        clickAt(view->viewport(), view->visualRect(cell(cellKey)).center(), modifiers);
    }

    void clickTab(const QString& title)
    {
        for (QTabBar* bar : top()->findChildren<QTabBar*>()) {
            for (int index = 0; index < bar->count(); ++index) {
                if (bar->tabText(index).startsWith(title)) {
                    clickAt(bar, bar->tabRect(index).center());
                    return;
                }
            }
        }
        abandon("no tab " + title);
    }

    /// Clicks through the open menu and its submenus. Each of `entries` is the beginning of one entry's text. Returns
    /// the full text of the last entry.
    QString choose(const QStringList& entries)
    {
        QString text;
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        for (const QString& entry : entries) {
            const QList<QAction*> actions = menu ? menu->actions() : QList<QAction*>();
            const auto action = std::ranges::find_if(
                actions, [&](const QAction* each) { return each->text().remove('&').startsWith(entry); });
            if (action == actions.end()) {
                abandon("no menu entry " + entry);
            }
            text = (*action)->text();
            QMenu* submenu = (*action)->menu();
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
            waitFor([&] { return !submenu || submenu->isVisible(); }, "a submenu");
            menu = submenu;
        }
        settle();
        return text;
    }

    /// Presses key combinations that are separated by spaces, such as "Ctrl+A Del".
    void keys(const QString& combinations)
    {
        for (const QString& combination : combinations.split(' ')) {
            const QKeyCombination key = QKeySequence(combination)[0];
            QTest::keyClick(top()->windowHandle(), key.key(), key.keyboardModifiers());
            settle();
        }
    }

    /// Types ASCII text, without waiting between the keys or after them.
    void type(const QString& text)
    {
        for (const char character : text.toLatin1()) {
            QTest::keyClick(top()->windowHandle(), character);
        }
    }

    void paste(const QString& text)
    {
        QApplication::clipboard()->setText(text);
        keys("Ctrl+V");
    }

    void drop(const QString& path)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        const QPoint at = m_window->rect().center();
        QDragEnterEvent enter(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QDropEvent release(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(m_window->windowHandle(), &enter);
        QCoreApplication::sendEvent(m_window->windowHandle(), &release);
        settle();
    }

    /// Chooses a file in the file dialog that is open.
    void chooseFile(const QString& path)
    {
        click("fileNameEdit");
        keys("Ctrl+A");
        paste(path);
        if (QWidget* completions = QApplication::activePopupWidget()) {
            completions->hide();
        }
        keys("Return");
    }

    template <class Condition>
    static void waitFor(Condition condition, const QString& what)
    {
        if (!QTest::qWaitFor(condition, patienceMs)) {
            abandon("gave up waiting for " + what);
        }
    }

private:
    QWidget* top() const
    {
        return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_window.get();
    }

    void start()
    {
        Askpass::program() = FAULTLINE_PROGRAM;
        m_window = std::make_unique<MainWindow>(m_workspace);
        for (const QAbstractItemView* view : m_window->findChildren<QAbstractItemView*>()) {
            // The tester crashes on the model of a QTreeWidget that is being destroyed.
            if (!view->model()->inherits("QTreeModel")) {
                new QAbstractItemModelTester(view->model(), view->model());
            }
        }

        m_window->resize(1440, 900);
        m_window->show();
        settle();
    }

    /// Scrolls the pane that holds the widget, as the user would with the wheel.
    static void scrollTo(QWidget* widget)
    {
        for (QWidget* holder = widget->parentWidget(); holder; holder = holder->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(holder)) {
                area->ensureWidgetVisible(widget);
            }
        }
    }

    void clickAt(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers = {})
    {
        if (!widget->isVisible() || !widget->isEnabled() || !widget->visibleRegion().contains(at)) {
            abandon("cannot click " + widget->objectName() + ": hidden, disabled or clipped");
        }
        QTest::mouseClick(top()->windowHandle(), Qt::LeftButton, modifiers, widget->mapTo(top(), at));
        settle();
    }

    QString m_workspace;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace faultline::test
