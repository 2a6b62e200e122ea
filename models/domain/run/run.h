#pragma once

#include "models/domain/base/cellkey.h"
#include "models/domain/run/conditions.h"
#include "models/domain/run/voidcause.h"

#include <QDateTime>

namespace faultline {

/// The step that a run reached, and how that step ended.
enum class Stage { CompileFail, CompileTimeout, RunOk, RunFail, RunTimeout, NotApplicable, HarnessError };
EnumNames<Stage> enumNames(Stage);

/// Returns the signal that an exit code stands for, or 0. A shell reports a signal as 128 plus its number, and Python
/// as its negative, so both 139 and -11 give 11.
int signalInExitCode(int exitCode);

/// The step after which a run is complete. A compile-only or link-only finding starts no program.
enum class LastStep : quint8 { Run, Link, Compile };
EnumNames<LastStep> enumNames(LastStep);

/// What a check objects to in a run, where that is neither its ending nor its answer.
enum class Complaint : quint8 { None, FalseWarning, MissingWarning, AcceptsInvalid, TooSlow };

/// What the repeats of a run say together about its speed. See `annotateRuns`.
enum class Speed : quint8 { TooFewRuns, NoValue, NoControl, TooClose, Fast, Slow };

/// How far a run got and what it printed. Checks and signatures look at nothing else.
struct Observation {
    Stage stage = Stage::HarnessError;
    int exitCode = 0;
    QByteArray output;               ///< This holds the last step's standard output and error.
    std::optional<int> statedSignal; ///< An imported row may state its signal, which overrides the exit code's.
    QString buildLog;                ///< This is what the compilers printed in the steps that succeeded.
    /// If this is not `Run`, the stage `RunOk` means that the build succeeded, and `output` is what the build printed.
    LastStep lastStep = LastStep::Run;

    // These three are not stored. They follow from the check, and `annotateRuns` sets them.
    Speed speed = Speed::TooFewRuns;
    Complaint complaint = Complaint::None;
    QString complaintLine;

    bool wasBuilt() const { return stage == Stage::RunOk || stage == Stage::RunFail || stage == Stage::RunTimeout; }
    /// Returns words such as "exited 0" or, for a compile-only run, "compiled".
    QString ending() const;
    /// Returns the output that shows what went wrong, which for a false warning is the compiler's.
    QString shownOutput() const;

    /// Returns the signal that ended the program, or 0.
    int signal() const;
    /// Returns a line that says how the run ended, such as "RUN_FAIL rc=134 signal=6".
    QString head() const;
    QString body() const { return QString::fromUtf8(output); }
    /// Returns the head, a newline and the body.
    QString whole() const { return head() + u'\n' + body(); }
    bool operator==(const Observation&) const = default;
};

/// Returns the stage that the first word of a result row's `obs` field names.
std::optional<Stage> stageOf(QByteArrayView text);
/// Parses a result row's `obs` field, which has a head such as "RUN_FAIL rc=-6 signal=6", a newline and the body.
std::optional<Observation> parseObservation(QByteArrayView text);

/// The reason why a run was made. Only `Evidence` runs decide a finding's cells.
enum class Purpose { Evidence, Control, Sweep, Trial, BundleTest };
EnumNames<Purpose> enumNames(Purpose);

/// The environment that a run found on its node.
struct RunEnvironment {
    QString queuedAs; ///< This is the scheduler's id for the job.
    QString gpu;
    QStringList modules;
    QStringList variables; ///< These "NAME=value" settings affect compilers and offload runtimes.
    int workers = 0;       ///< The job did this many runs at once. It is 0 if that is not known.
    QString system;        ///< This names the operating system, its kernel and the architecture.
    QString cpu;
    QString driver;          ///< This is the version of the GPU's kernel driver.
    QString rocm;            ///< This is the version of ROCm that the set-up chose.
    QString compilerDetails; ///< For GCC, this is what `-v` printed, with the target and the configure options.
    /// These "NAME=value" settings came from the login, and not from the set-up. A search path has only the folders
    /// that it inherited, and PATH only that of the compiler. Older releases did not record this.
    std::optional<QStringList> inherited;

    bool operator==(const RunEnvironment&) const = default;
};

/// A file that a compiler wrote for a bug report, such as a preprocessed source.
struct Attachment {
    QString name;
    QByteArray packed; ///< These are its bytes, as `qCompress` returns them.

    bool operator==(const Attachment&) const = default;
};

/// A run keeps attachments of this many bytes in all, before they are compressed.
constexpr qsizetype mostAttachedBytes = qsizetype(16) << 20;

/// One compilation and execution of a program in one cell. A stored run never changes.
struct Run {
    QString id; ///< The id is unique across workspaces, so collecting a job twice adds nothing.
    QString finding;
    QString revision;
    QString flags;                        ///< The reproducer had these flags when it ran.
    std::optional<Conditions> conditions; ///< An imported row has none, because it ran under its source's conditions.
    std::optional<MachineSetup> setup;    ///< An imported row has none, and neither has a run from workspace format 1.
    CellKey cellKey;
    /// The environment is "a" (baseline), "b" (another build directory), "c" (another node) or "d" (a repeat).
    QString env = u"a"_s;
    Observation observation;
    VoidCause voidCause = VoidCause::None;
    QString voidText; ///< This explains why the run is void, and quotes what the machine said.
    QString machine;
    QString node;
    QString job;
    QString compilerVersion; ///< This is the version that the compiler reported.
    QString compilerBanner;  ///< This is all that the compilers printed when asked for their versions.
    QString commands;
    QDateTime started; ///< An imported row names no time zone, so its time is read as UTC.
    int compileMs = 0;
    int runMs = 0;
    QString sourceHash; ///< This is the result of `sourceHashOf` for the files that ran.
    RunEnvironment environment;
    QString cutFor; ///< If the output was too long to keep whole, it was matched against these patterns and then cut.
    Purpose purpose = Purpose::Evidence;
    QString variant; ///< This is the id of the control or draft, the sweep's setting, or the tested bundle's hash.
    QList<Attachment> attachments; ///< Only the test of a bundle gathers these.

    // The remaining fields are set only for a run that was imported from a result row.
    QString file;
    int line = 0;
    bool fromCheckout = false; ///< OffTarget's runner made this run, not Faultline.
    bool offMatrix = false;    ///< The run belongs to no cell, but its signature can serve as a reference.
    bool olderProgram = false; ///< The run's hash matches no file that is known to hold the current program.

    /// Returns a name to show, such as "demo/sum", "demo/sum (control)" or "demo/sum (-O3)".
    QString label() const;
    bool isVoid() const { return voidCause != VoidCause::None; }
    bool isImported() const { return !file.isEmpty(); }

    bool operator==(const Run&) const = default;
};

} // namespace faultline
