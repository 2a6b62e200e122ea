#pragma once

#include "tests/support/files.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace faultline::test {

struct Ended {
    int exit = -1;
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

/// Runs the built program as a script would, without a display and in the plain C locale.
struct Shell {
    Sandbox sandbox;
    QString workspace = sandbox.workspace();

    void start(QProcess& process, const QStringList& arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            environment.remove(name);
        }
        environment.insert("LC_ALL", "C");
        process.setProcessEnvironment(environment);
        process.start(FAULTLINE_PROGRAM, arguments + QStringList{"-w", workspace});
    }

    Ended operator()(const QStringList& arguments, const QByteArray& input = {}) const
    {
        QProcess process;
        start(process, arguments);
        process.write(input);
        process.closeWriteChannel();
        const bool ended = process.waitForFinished(patienceMs) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
    }

    QJsonObject show(const QString& name) const { return (*this)({"show", name, "--json"}).json().object(); }
    int createMasked() const
    {
        return (*this)({"new", "masked", fixturePath("masked.f90"), "--expect", "out:n=1", "--symptom", "compile:.",
                        "--title", "No masked"})
            .exit;
    }
};

} // namespace faultline::test
