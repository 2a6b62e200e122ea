#include "models/remote/script/steps.h"

#include <array>

namespace faultline {
namespace {

constexpr int timeoutExit = 124;
constexpr int killedExit = 137; ///< `timeout` gives this if the step ignored SIGTERM and had to be killed.

} // namespace

EnumNames<StepKind> enumNames(StepKind)
{
    static constexpr auto names = std::to_array<EnumName<StepKind>>({
        {StepKind::Unknown, u"unknown"},
        {StepKind::SetUp, u"setup"},
        {StepKind::Surroundings, u"surroundings"},
        {StepKind::Gpu, u"gpu"},
        {StepKind::Version, u"version"},
        {StepKind::Banner, u"banner"},
        {StepKind::ProbeFlags, u"probe-flags"},
        {StepKind::ProbeCompile, u"probe-compile"},
        {StepKind::ProbeLaunch, u"probe-launch"},
        {StepKind::Folder, u"folder"},
        {StepKind::ProbeRun, u"probe-run"},
        {StepKind::Compile, u"compile"},
        {StepKind::OwnBuild, u"own-build"},
        {StepKind::ProbeProgram, u"probe-program"},
        {StepKind::ProbePragmas, u"probe-pragmas"},
        {StepKind::Run, u"run"},
        {StepKind::Gather, u"gather"},
        {StepKind::Attachments, u"attachments"},
    });
    return names;
}

bool timedOut(int exitCode, qint64 milliseconds, int limitSeconds)
{
    return (exitCode == timeoutExit || exitCode == killedExit) && milliseconds >= qint64(limitSeconds) * 1000;
}

QString timedOutInBash()
{
    return uR"sh(# timed_out STATUS MILLISECONDS LIMIT_SECONDS: succeeds if `timeout` ended a step at its time limit.
timed_out() {
    ((($1 == %1 || $1 == %2) && $2 >= $3 * 1000))
}
)sh"_s.arg(QString::number(timeoutExit), QString::number(killedExit));
}

} // namespace faultline
