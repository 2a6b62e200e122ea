#pragma once

#include "models/formats/offtarget/findingfile.h"

/// These functions put an edited program into a checkout's file, and find it there again.
namespace faultline::sharing {

/// Returns true if one source file can hold the program, because it has no commands, arguments or flags for a file.
bool isOneFile(const Reproducer& program);

/// Returns the text without its site block, and without `editedProgramMark`.
QString programPartOf(const QString& text, Language language);

/// Returns true if the two are the same, apart from what `programPartOf` leaves out.
bool isSameEdit(const Reproducer& left, const Reproducer& right);

/// Returns the file with another program, which must satisfy `isOneFile`. The file keeps its site block, its line ends
/// and a fuzz header. With `marks`, the program is followed by `editedProgramMark`. It fails if the result would count
/// as yet another program.
Result<offtarget::FindingFile> withProgram(const offtarget::FindingFile& file, const Revision& edited, bool marks);

/// Returns the edit that `withProgram` has marked in the program's only file, if there is one.
std::optional<Revision> markedEditIn(const Reproducer& program);

} // namespace faultline::sharing
