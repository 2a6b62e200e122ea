#pragma once

#include "models/domain/program/reproducer.h"
#include "models/formats/offtarget/manifest.h"

namespace faultline::offtarget {

/// The file that a case runs. Most are the finding's own file, or a copy of it without its comments.
struct CaseProgram {
    QString rewritten; ///< Its text, if it is another program than the one that it was compared with.
    QString hash;      ///< What rows call the file.
};

/// Reads the file, and compares it with `known`, which is one file and has that revision.
Result<CaseProgram> readCaseProgram(Files& files, const QString& relative, const Reproducer& known,
                                    const QString& knownRevision);

} // namespace faultline::offtarget
