#pragma once

#include "models/tickets/evidence/lead.h"
#include "models/tickets/evidence/scrubber.h"

namespace faultline::tickets {

/// What a tracker wants beside the program. Only the failing compiler can make it.
enum class Wanted { Nothing, PreprocessedSource, CrashFiles };

Wanted attachmentsWanted(const Finding& finding, const Lead& lead);
/// Returns words such as "GCC's preprocessed source".
QString wordsFor(Wanted wanted);

/// Returns the files that a test of the bundle gathered, named by their paths in the bundle. Only their line markers
/// and a crash's script are scrubbed, so the code stays as the compiler saw it.
QList<SourceFile> attachedFiles(const Run& test, Scrubber& scrubber);

} // namespace faultline::tickets
