#pragma once

#include "models/domain/base/cellkey.h"
#include "models/domain/run/conditions.h"
#include "models/domain/run/voidcause.h"

#include <QDateTime>

namespace faultline {

enum class Stage { CompileFail, CompileTimeout, RunOk, RunFail, RunTimeout, NotApplicable, HarnessError };
EnumNames<Stage> enumNames(Stage);

/// How far a run got and what it printed: all that the rules look at.
struct Observation {
    Stage stage = Stage::HarnessError;
    int exitCode = 0;
    QByteArray output;               ///< Standard output and error of the last step, as bytes.
    std::optional<int> statedSignal; ///< A result row's own word, which then stands in place of the exit code's.

    /// The signal that ended the program, or 0.
    int signal() const;
    /// "RUN_FAIL rc=134 signal=6".
    QString head() const;
    QString body() const { return QString::fromUtf8(output); }
    /// The head, a newline and the body.
    QString whole() const { return head() + u'\n' + body(); }
    bool operator==(const Observation&) const = default;
};

/// The first word of a result row's `obs`.
std::optional<Stage> stageOf(QByteArrayView text);
/// From a result row's `obs`: a head such as "RUN_FAIL rc=-6 signal=6", a newline and the body.
std::optional<Observation> parseObservation(QByteArrayView text);

/// Why a run was made. Only evidence decides a finding's cells.
enum class Purpose { Evidence, Control, Sweep, Trial };
EnumNames<Purpose> enumNames(Purpose);

/// What a run found around it.
struct RunEnvironment {
    QString queuedAs; ///< The scheduler's id for the job.
    QString gpu;
    QStringList modules;
    QStringList variables; ///< "NAME=value", for those that steer compilers and offload runtimes.

    bool operator==(const RunEnvironment&) const = default;
};

/// One compile and execution. A stored run never changes.
struct Run {
    QString id; ///< Unique across workspaces, so that collecting a job twice adds nothing.
    QString finding;
    QString revision;
    QString flags;                        ///< The reproducer's own flags at the time.
    std::optional<Conditions> conditions; ///< Nothing for a result row, which ran under its source's.
    std::optional<MachineSetup> setup;    ///< Nothing for a result row, or for a run from workspace format 1.
    CellKey cellKey;
    QString env = u"a"_s; ///< a: baseline, b: another build directory, c: another node, d: a repeat.
    Observation observation;
    VoidCause voidCause = VoidCause::None;
    QString voidText; ///< The cause in words, with what the machine said.
    QString machine;
    QString node;
    QString job;
    QString compilerVersion; ///< As the compiler gave it.
    QString compilerBanner;  ///< All that the compilers said when asked for their versions.
    QString commands;
    QString buildLog;
    QDateTime started; ///< A result row names no zone, so its machine's clock is taken for UTC.
    int compileMs = 0;
    int runMs = 0;
    QString sourceHash; ///< SHA-256 of the files' bytes, one after another.
    RunEnvironment environment;
    QString cutFor; ///< If the output was too long to keep whole: the patterns that were matched before it was cut.
    Purpose purpose = Purpose::Evidence;
    QString variant; ///< The id of the control or draft, or the sweep's setting.

    // Only for a run that was imported as a result row.
    QString file;
    int line = 0;
    bool fromCheckout = false; ///< OffTarget's runner made it, and not Faultline.
    bool offMatrix = false;    ///< It belongs to no cell, though its signature can be a reference.
    bool olderProgram = false; ///< Its hash names no file that is known to hold today's program.

    /// "demo/sum", "demo/sum (control)", "demo/sum (-O3)".
    QString label() const;
    bool isVoid() const { return voidCause != VoidCause::None; }
    bool isImported() const { return !file.isEmpty(); }

    bool operator==(const Run&) const = default;
};

} // namespace faultline
