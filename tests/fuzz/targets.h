#pragma once

#include <QByteArrayList>
#include <QString>

namespace faultline::fuzz {

/// Describes one of Faultline's own parsers, with the properties that must hold for any input.
struct Target {
    QString name;
    void (*take)(const QByteArray& input);
    QByteArrayList (*seeds)();
};

QList<Target> parserTargets();
/// Returns the targets for pasted reports, build commands, traces and the files of projects.
QList<Target> captureTargets();
/// Returns the targets for the reducer, which reads programs and their answers.
QList<Target> outlineTargets();
/// Returns the target for the sources and outputs of a suite that Faultline runs.
QList<Target> suiteFolderTargets();
/// Returns the targets for what tickets are written from: header comments, messages and templates.
QList<Target> ticketTargets();
/// Returns the targets for the ids of tickets, the words of a search and the answers of trackers.
QList<Target> trackerTargets();
/// Returns the targets that also store what they read, and so are slower.
QList<Target> workspaceTargets();

inline QList<Target> allTargets()
{
    return parserTargets() + captureTargets() + outlineTargets() + suiteFolderTargets() + ticketTargets() +
           trackerTargets() + workspaceTargets();
}

inline void require(bool holds, const char* property)
{
    if (!holds) {
        qFatal("A property does not hold: %s", property);
    }
}

} // namespace faultline::fuzz
