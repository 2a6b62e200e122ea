#include "app/cli/commands.h"

#include "app/mainwindow.h"
#include "models/workspace/demo.h"

#include <QApplication>
#include <QFileInfo>
#include <QLoggingCategory>

namespace faultline::cli {
namespace {

bool hasDisplay()
{
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

std::optional<QSize> sizeFrom(const QString& text)
{
    static const QRegularExpression form(uR"(^([1-9]\d{2,3})x([1-9]\d{2,3})$)"_s);
    const QRegularExpressionMatch match = form.match(text);
    return match.hasMatch() ? std::optional(QSize(match.captured(1).toInt(), match.captured(2).toInt())) : std::nullopt;
}

QString usageError(const Invocation& call)
{
    if (call.options.isSet(u"theme"_s) && !fromKey<Appearance>(call.options.value(u"theme"_s))) {
        return u"--theme is one of: "_s + keysOf<Appearance>().join(u", "_s);
    }
    if (call.options.isSet(u"size"_s) && !sizeFrom(call.options.value(u"size"_s))) {
        return u"--size is written like 1440x900."_s;
    }
    if (call.options.isSet(u"demo"_s) + call.options.isSet(u"open"_s) + call.options.isSet(u"workspace"_s) > 1) {
        return u"Each of -w, --demo and --open chooses the workspace. Give one."_s;
    }
    if (call.options.isSet(u"open"_s) && call.arguments.size() > 1) {
        return u"--open takes one workspace."_s;
    }
    static const QRegularExpression bareWord(uR"(^[\w-]+$)"_s);
    if (const QString first = call.arguments.value(0); first.contains(bareWord) && !QFileInfo::exists(first)) {
        return u"“%1” is neither a command nor a file. See faultline --help."_s.arg(first);
    }
    return {};
}

Result<> saveScreenshot(QWidget& window, const QString& path)
{
    // Wrapped text settles a layout in several rounds.
    for (int round = 0; round < 5; ++round) {
        QCoreApplication::processEvents();
    }
    if (!window.grab().save(path, "PNG")) {
        return fail(u"%1: the screenshot cannot be written there."_s.arg(path));
    }
    return {};
}

/// A bare start returns to the last workspace. One that names files or a finding uses the same workspace as the
/// commands do, so that scripts can rely on it.
QString workspaceToOpen(const Invocation& call)
{
    if (call.options.isSet(u"demo"_s)) {
        return demo::path();
    }
    const bool isBare =
        call.arguments.isEmpty() && std::ranges::none_of(std::array{u"workspace"_s, u"select"_s, u"screenshot"_s},
                                                         [&](const QString& name) { return call.options.isSet(name); });
    const QString last = isBare ? memory::lastWorkspace() : QString();
    return last.isEmpty() ? call.workspace : last;
}

Exit showWindow(const Invocation& call)
{
    const bool screenshot = call.options.isSet(u"screenshot"_s);
    if (const QString error = usageError(call); !error.isEmpty()) {
        return badUsage(error);
    }
    if (!hasDisplay() && !screenshot) {
        return conclude(Result<>(
            fail(u"There is no display to open a window on. faultline --help lists the commands, which need none."_s)));
    }
    std::array<char*, 3> words{const_cast<char*>("faultline"), const_cast<char*>("-platform"),
                               const_cast<char*>("offscreen")};
    int count = hasDisplay() ? 1 : 3;
    if (!hasDisplay()) {
        // The offscreen platform warns of each window hint that it has no use for.
        QLoggingCategory::setFilterRules(u"default.warning=false"_s);
    }
    const QApplication application(count, words.data());
    QGuiApplication::setDesktopFileName(u"faultline"_s);

    QStringList inputs = call.arguments;
    QString workspace = workspaceToOpen(call);
    if (call.options.isSet(u"open"_s) && !inputs.isEmpty()) {
        workspace = inputs.takeFirst();
    }
    MainWindow window(workspace, screenshot ? MainWindow::Memory::Fresh : MainWindow::Memory::Remember);
    WindowState& state = window.state();
    if (const std::optional<Appearance> appearance = fromKey<Appearance>(call.options.value(u"theme"_s))) {
        Theme::instance().setAppearance(*appearance);
    }
    window.resize(sizeFrom(call.options.value(u"size"_s)).value_or(window.size()));

    Exit exit = Exit::Done;
    if (screenshot) {
        QObject::connect(&state.notifier, &Notifier::failed, &window,
                         [&](const QString& message) { exit = conclude(Result<>(fail(message))); });
    }

    if (screenshot) {
        state.importer.importPaths(inputs);
    } else if (!inputs.isEmpty()) {
        window.take(inputs);
    }
    state.thread.whenIdle(&window, [&] {
        if (call.options.isSet(u"select"_s) && !state.workspace.path().isEmpty()) {
            state.current.reveal(call.options.value(u"select"_s));
        }
    });
    if (screenshot) {
        state.thread.whenIdle(&window, [&] {
            exit = std::max(exit, conclude(saveScreenshot(window, call.options.value(u"screenshot"_s))));
            QCoreApplication::exit();
        });
    }
    window.closeOnTermination([] { QCoreApplication::exit(); });
    window.show();
    QApplication::exec();
    return exit;
}

} // namespace

Command windowCommand()
{
    return {.synopsis = u"[-w FILE] [PATH...]"_s,
            .purpose = u"Open the window, importing each PATH. Without any, return to the last workspace."_s,
            .options = {{u"demo"_s, u"Open the demo's workspace."_s},
                        {u"open"_s, u"Take PATH, if there is one, as the workspace. For file managers."_s},
                        {u"select"_s, u"Select this finding."_s, u"ID"_s},
                        {u"screenshot"_s, u"Save the window once it is drawn, then exit."_s, u"PNG"_s},
                        {u"theme"_s, u"system, light or dark, for this start."_s, u"NAME"_s},
                        {u"size"_s, u"The window's size, such as 1280x720."_s, u"WxH"_s}},
            .mostArguments = anyNumber,
            .run = showWindow};
}

} // namespace faultline::cli
