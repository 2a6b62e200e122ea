#pragma once

#include "models/domain/finding/importedfinding.h"

namespace faultline {

struct NewFinding {
    QString id;
    QString title; ///< The id, if empty.
    QStringList paths;
    Check check;
    QString flags;
    std::optional<Model> model;       ///< By the directives, if not given.
    QMap<QString, QString> fileFlags; ///< By the file's name.
    QString build;
    QString run;
    QString launcher;
    QString summary;
    QString workaround;
    QString sameAs;
    QList<std::pair<QString, QString>> controls; ///< What each changes, and the path of its one file.
    // For one that comes from a test's failure. Its program may follow later.
    QString foundIn;
    QString observed;
    Language language = Language::Fortran;
};

Result<SourceFile> readSourceFile(const QString& path, const QString& workspacePath);
Result<ImportedFinding> readNewFinding(const NewFinding& request, const QString& workspacePath);

} // namespace faultline
