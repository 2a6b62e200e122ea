#pragma once

#include "models/domain/finding/importedfinding.h"

namespace faultline {

struct NewFinding {
    QString id;
    QString title; ///< If this is empty, the id is used.
    QStringList paths;
    Check check;
    QString flags;
    std::optional<Model> model;       ///< If this is not given, it is inferred from the directives.
    QMap<QString, QString> fileFlags; ///< This maps a file's name to its own flags.
    QString build;
    QString run;
    QString launcher;
    QString summary;
    QString workaround;
    QString sameAs;
    /// Each pair says what a control changes, and gives the path of its one file.
    QList<std::pair<QString, QString>> controls;
    // These members are for a finding that comes from a failed test. Its program may be added later.
    QString foundIn;
    QString observed;
    Language language = Language::Fortran;
};

Result<SourceFile> readSourceFile(const QString& path, const QString& workspacePath);
Result<ImportedFinding> readNewFinding(const NewFinding& request, const QString& workspacePath);

} // namespace faultline
