#pragma once

#include "models/domain/program/reproducer.h"
#include "models/formats/offtarget/manifest.h"

namespace faultline::offtarget {

/// How a finding is checked.
struct Case {
    QString name;
    Check check; ///< Without its affected toolchains.
    QStringList affected;
    Model model = Model::OpenMp;
    QString flags;    ///< Those for every toolchain.
    Extras extras;    ///< Its flags are scoped by the catalog's keys.
    QString fileName; ///< That the program must be given.
    QString program;  ///< Relative to the checkout, like `control`.
    QString control;
    QString controlWhat;
    std::optional<Variant> controlSettings;
    QString problem;    ///< Why it cannot be used.
    quint64 digest = 0; ///< Of its entry in the list.
};

/// Returns each finding's cases by its id. The one that decides its matrix comes first: that is the case named as the
/// id's last segment, or else the first in the lists. A case without a finding is reported in `problems`.
Result<QHash<QString, QList<Case>>> readCases(Files& files, QStringList& problems);

/// Returns the id of the finding in a file, whose path is relative to `paths::findings`.
inline QString idOf(const QString& file)
{
    return file.left(file.lastIndexOf(u'.'));
}

} // namespace faultline::offtarget
