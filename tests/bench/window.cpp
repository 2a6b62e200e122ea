// This measures Faultline's own window on a workspace. `start` exits when the first matrix is drawn. `use` clicks and
// types with a given pause in milliseconds, and prints as JSON the milliseconds from each event to the end of the frame
// that shows its result. `note` opens the given page, types notes for as long as that loads, and prints the
// milliseconds from each key until it is stored.

#include "app/mainwindow.h"
#include "tests/bench/frames.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QSignalSpy>
#include <QTableView>
#include <QTest>

using namespace faultline;

namespace {

constexpr int selections = 300;

QWidget* matrixOf(const MainWindow& window)
{
    return window.findChild<QTableView*>(u"matrix"_s)->viewport();
}

/// Adds to `times` the milliseconds until all that `act` causes is drawn.
template <class Act>
void measure(MainWindow& window, QJsonArray& times, Act act)
{
    QTest::qWait(QApplication::arguments().value(3).toInt());
    QElapsedTimer clock;
    clock.start();
    act();
    const WindowState& state = window.state();
    bool listed = state.list.listedQuery() == state.list.query();
    for (; !listed || state.current.finding()->id() != state.current.selectedId();
         listed = state.list.listedQuery() == state.list.query()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // A change of layout asks for its frame one round later.
    for (int round = 0; round < 3; ++round) {
        QCoreApplication::sendPostedEvents();
    }
    times << double(clock.nsecsElapsed()) / 1e6;
}

/// Clicks on rows all over the list, each followed by a step with the keyboard.
QJsonArray select(MainWindow& window)
{
    auto* list = window.findChild<QTableView*>(u"findings"_s);
    QRandomGenerator random(1);
    QJsonArray times;
    while (times.size() < selections) {
        const QModelIndex row = list->model()->index(random.bounded(list->model()->rowCount() - 1), 0);
        list->scrollTo(row, QAbstractItemView::PositionAtCenter);
        const QPoint at = list->viewport()->mapTo(&window, list->visualRect(row).center());
        measure(window, times, [&] { QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, at); });
        measure(window, times, [&] { QTest::keyClick(window.windowHandle(), Qt::Key_Down); });
    }
    return times;
}

QJsonArray search(MainWindow& window)
{
    auto* field = window.findChild<QLineEdit*>(u"search"_s);
    QJsonArray times;
    for (const QByteArrayView text :
         {"allocatable", "HSA_XNACK=1", "!$omp target teams", "2**32", "memory access fault", "reduction descriptor",
          "family:cce status:open atomic", "internal compiler error", "harvest/nvhpc", "zebra crossing", "5.2 p.3"}) {
        field->setFocus();
        for (const char letter : text) {
            measure(window, times, [&] { QTest::keyClick(window.windowHandle(), letter); });
        }
        if (field->text() != QLatin1StringView(text)) {
            qFatal("The keys did not reach the search field.");
        }
        measure(window, times, [&] { QTest::keyClick(window.windowHandle(), Qt::Key_Escape); });
    }
    return times;
}

QJsonArray typeWhileLoading(MainWindow& window, Qt::Key page)
{
    QTest::keyClick(window.windowHandle(), page);
    bool isLoaded = false;
    window.state().thread.whenIdle(&window, [&isLoaded] { isLoaded = true; });
    QTest::keyClick(window.windowHandle(), Qt::Key_F6);
    auto* notes = window.findChild<QWidget*>(u"notes"_s);
    notes->setFocus();
    QJsonArray times;
    while (!isLoaded) {
        const QSignalSpy stored(&window.state().editor, &Editor::stored);
        QElapsedTimer clock;
        clock.start();
        QTest::keyClick(notes, 'x');
        if (!QTest::qWaitFor([&] { return !stored.isEmpty(); }, 60000)) {
            qFatal("The note was not stored.");
        }
        times << double(clock.elapsed());
    }
    if (window.state().suites.results()->files.isEmpty() &&
        window.state().comparisons.data().results->files.isEmpty()) {
        qFatal("No results were loaded.");
    }
    return times;
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    MainWindow window(QApplication::arguments().value(2), MainWindow::Memory::Fresh);
    if (QApplication::arguments().value(1) == u"start") {
        const Frames frames(matrixOf(window), sayDrawnAndExit);
        window.show();
        return QApplication::exec();
    }
    window.show();
    window.activateWindow();
    if (!QTest::qWaitFor([&] { return window.state().current.finding() && window.isActiveWindow(); }, 30000)) {
        return 1;
    }
    if (QApplication::arguments().value(1) == u"note") {
        const Qt::Key page = QApplication::arguments().value(3) == u"Compare" ? Qt::Key_F7 : Qt::Key_F8;
        std::puts(QJsonDocument(typeWhileLoading(window, page)).toJson(QJsonDocument::Compact).constData());
        return 0;
    }
    const QJsonObject times{{u"whole"_s, select(window)}, {u"search"_s, search(window)}};
    std::puts(QJsonDocument(times).toJson(QJsonDocument::Compact).constData());
    return 0;
}
