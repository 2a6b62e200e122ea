#pragma once

#include "models/domain/program/source.h"

#include <functional>

namespace faultline::tickets {

/// A source file as the vendor gets it.
struct NumberedFile {
    SourceFile file;
    Syntax syntax = Syntax::Plain;
    int removedLines = 0; ///< This many lines were taken from the top of the original.
};

/// Says which files a message may be about.
struct NumberedProgram {
    std::function<std::optional<NumberedFile>(const QString& path)> fileAt;
    /// A kernel's name holds a line but no file. This is the only file with directives, if there is just one.
    QString kernelFile;
    /// This is false if the compiler may have been given another copy of the program, with other comments.
    bool isWhatRan = true;
};

struct FittedOutput {
    enum class Lines { Fit, Adjusted, Unknown };
    QString text;
    Lines lines = Lines::Fit; ///< `Unknown` means that some could not be placed, and were left as they are.
};

/// Renumbers the lines that a compiler's or a runtime's messages refer to. Lines of other files stay as they are.
FittedOutput withFittedLines(const QString& output, const NumberedProgram& program);

} // namespace faultline::tickets
