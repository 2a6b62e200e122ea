#pragma once

#include "models/domain/finding.h"

/// Reading what is to go into a workspace. It is done before the workspace is touched, so bad input changes nothing.
namespace faultline {

struct Input {
    Origin origin;
    QList<Facts> findings;
};

struct Inputs {
    QList<Input> good;
    QStringList errors; ///< Each names its file.
    QStringList warnings;
};

/// Recognises each file by its content. A folder stands for the issue pages directly in it.
Inputs readInputs(const QStringList& paths, const QString& workspacePath);

struct NewFinding {
    QString id;
    QString title; ///< The id, if empty.
    QStringList paths;
    Check check;
    QString flags;
    std::optional<Model> model; ///< By the directives, if not given.
};

Result<Facts> readNewFinding(const NewFinding& request, const QString& workspacePath);

} // namespace faultline
