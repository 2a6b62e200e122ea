#pragma once

#include "models/domain/run/run.h"

namespace faultline {

enum class FailureClass { CompilerCrash, LinkFailure, Refusal, CompilerHang, Crash, RunError, Hang, WrongAnswer };
EnumNames<FailureClass> enumNames(FailureClass);

/// What kind of failure an output shows, and the words that tell it from other failures.
struct Diagnosis {
    FailureClass kind = FailureClass::WrongAnswer;
    /// The telling line in the tool's own words, on one line. It may be empty. A message of two lines is joined. A
    /// crash that has no words of its own is joined with the error before it, or ends with "in" and the crashing
    /// function.
    QString line;
    /// The line without paths, line numbers, addresses and the like: equal for one failure, and different for two.
    QString key;
    /// The pieces of the output that `line` was made of, in the output's order. None spans two lines. There are none
    /// when the line is a program's answer, and not a message.
    QStringList pieces;
};

/// Reads a failure with the tables in models/domain/vendors. Any run that exited 0 is taken for a wrong answer.
Diagnosis diagnose(const Observation& observation);

/// Returns the line in which a compiler says that it dropped an OpenMP or OpenACC directive, clause or modifier, or an
/// empty string.
QString ignoredDirectiveIn(const QString& buildOutput);

} // namespace faultline
