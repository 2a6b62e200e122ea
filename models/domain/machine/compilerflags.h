#pragma once

#include <QString>

namespace faultline {

/// Returns true if a word of a compiler's command line names a library, such as `-lm` or `libx.so.1`.
bool isLibrary(const QString& word);

/// Returns the option in a compiler's command line that switches OpenMP or OpenACC off, such as `-fno-openmp`. Returns
/// an empty string if there is none.
QString directivesOffOptionIn(const QString& commandLine);

/// Returns true if such an option occurs anywhere in a script or a Makefile, where it need not be a word of its own.
bool mentionsDirectivesOffOption(const QString& text);

} // namespace faultline
