#pragma once

#include "models/domain/base/enumnames.h"

#include <string_view>

/// Recognises the messages of compilers, runtimes and schedulers. To teach Faultline a message, add a row to its
/// vendor's table in this folder, and an example to tests/domain/tst_diagnosis.cpp or tst_endings.cpp.
namespace faultline::vendors {

/// The meaning of a line of output.
enum class Sign {
    // These are read in the output of a failed build.
    Internal,    ///< The compiler had an internal error, and the line says which.
    Died,        ///< The compiler crashed, with a message that many different bugs share.
    GaveUp,      ///< A late stage failed. This is a crash, unless an error line explains it.
    Cause,       ///< The line may explain a `Died` or `GaveUp` line, and means nothing alone.
    Frame,       ///< The line names a function of a backtrace. The pattern's first group captures the name.
    Error,       ///< The compiler refuses the program.
    LinkError,   ///< A linker refuses the program.
    LinkSummary, ///< A driver says only that linking failed.
    Summary,     ///< The line looks like one of the above, but does not distinguish failures.

    // These are read in the output of any build.
    Ignored,    ///< The compiler dropped an OpenMP or OpenACC directive, clause or modifier.
    NotIgnored, ///< The line looks like `Ignored`, but nothing was dropped.

    // These are read in the output of a program.
    Fault,  ///< A runtime library says why it stops the program.
    Signal, ///< The line says only which signal ended the program.
    Advice, ///< The line accompanies many different faults.

    // These tell whether a step was ended from outside.
    OutOfMemory,
    Killed, ///< A process got SIGKILL, and the line does not say why.
    /// A process got SIGKILL, but the launcher lists tasks by rank, not in the order in which they ended.
    KilledWithOthers,
    Terminated, ///< A process was told to end, or the scheduler gives its reason for ending the job.
    Stopped,    ///< A launcher ended its tasks, and the line does not say why.
    TaskFailed, ///< A launcher says that one of its tasks failed by itself.
    NotStarted,
    NotFound, ///< A shell could not start a command. This counts only with the exit status 126 or 127.
    LauncherRefused,
    ResourceLimit,
    MachineFault,
};

/// Says which neighbouring line holds the other half of a message.
enum class Join { None, Next, Previous };

/// One row of a message table, which recognises one form of message.
struct Form {
    Sign sign;
    /// Every line of this form contains these bytes. Searching for them first keeps long outputs cheap.
    std::string_view cue;
    /// The line must match this too. It is empty if the cue says enough, and otherwise must not rely on the cue.
    /// If it has a capturing group, only that part of the line is reported.
    QRegularExpression pattern;
    Join join;

    Form(Sign meaning, std::string_view text, const char* regex = "", Join other = Join::None)
        : sign(meaning), cue(text), pattern(QString::fromUtf8(regex)), join(other)
    {
    }
};

/// Everything that Faultline knows about one vendor's messages.
struct MessageTable {
    QString family;            ///< This is the usual name of the compilers. It is empty for the system's table.
    QRegularExpression names;  ///< This matches the words by which users call the family.
    QRegularExpression banner; ///< This matches the output of the compilers' `--version`.
    QList<Form> forms;         ///< The first form that fits a line decides what the line means.
};

/// Builds `MessageTable::names` from alternatives such as "gcc|gnu". They match in any case, and also in "gcc12".
QRegularExpression familyNames(const char* words);

/// Builds `MessageTable::banner`, in which `^` matches at the start of each line.
QRegularExpression bannerForm(const char* regex);

MessageTable cceTable();
MessageTable intelTable();
MessageTable nvhpcTable();
MessageTable amdTable();
MessageTable llvmTable();
MessageTable gccTable();
MessageTable systemTable();

/// Returns all tables, from the most specific to the most general. All of them apply to every output, because most
/// vendors ship parts of LLVM and use the system's linker.
const QList<MessageTable>& tables();

} // namespace faultline::vendors
