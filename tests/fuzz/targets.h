#pragma once

#include <QByteArrayList>
#include <QString>

namespace faultline::fuzz {

/// A parser written here, with the properties that must hold for any input.
struct Target {
    QString name;
    void (*take)(const QByteArray& input);
    QByteArrayList (*seeds)();
};

QList<Target> parserTargets();
/// Those that go on to store what they read, and so are slower.
QList<Target> workspaceTargets();

inline QList<Target> allTargets()
{
    return parserTargets() + workspaceTargets();
}

inline void require(bool holds, const char* property)
{
    if (!holds) {
        qFatal("A property does not hold: %s", property);
    }
}

} // namespace faultline::fuzz
