#pragma once

#include "models/domain/program/reproducer.h"
#include "models/formats/offtarget/manifest.h"

namespace faultline::offtarget {

/// Describes the file that a case runs. Most are the finding's own file, or a copy of it without its comments.
struct CaseProgram {
    /// This is the file's text, if it is a different program from the one that it was compared with.
    QString rewritten;
    QString hash; ///< Result rows identify the file by this hash.
};

/// Reads the file and compares it with `known`, which must be a single file with the revision `knownRevision`.
Result<CaseProgram> readCaseProgram(Files& files, const QString& relative, const Reproducer& known,
                                    const QString& knownRevision);

} // namespace faultline::offtarget
