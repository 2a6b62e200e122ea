#pragma once

#include "models/domain/program/reproducer.h"
#include "models/formats/offtarget/manifest.h"

namespace faultline::offtarget {

/// Describes how a finding's program is built, run and judged.
struct Case {
    QString name;
    Check check; ///< The check lacks its affected toolchains, which are in `affected`.
    QStringList affected;
    Model model = Model::OpenMp;
    QString flags;    ///< These flags apply to every toolchain.
    Extras extras;    ///< The flags in here are scoped by the catalog's keys.
    QString fileName; ///< The program's file must be given this name.
    QString program;  ///< This path and `control` are relative to the checkout.
    QString control;
    QString controlWhat;
    std::optional<Variant> controlSettings;
    QString problem;    ///< This says why the case cannot be used, if it cannot.
    quint64 digest = 0; ///< This is a hash of the case's entry in the list.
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
