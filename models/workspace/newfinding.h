#pragma once

#include "models/domain/facts.h"

namespace faultline {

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
