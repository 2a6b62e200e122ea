#include "models/domain/run/run.h"

#include <array>

namespace faultline {
namespace {

QByteArrayView upTo(QByteArrayView text, char end)
{
    const qsizetype at = text.indexOf(end);
    return at < 0 ? text : text.first(at);
}

} // namespace

EnumNames<Stage> enumNames(Stage)
{
    static constexpr auto words = std::to_array<EnumName<Stage>>({
        {Stage::CompileFail, u"COMPILE_FAIL", u"did not compile"},
        {Stage::CompileTimeout, u"COMPILE_TIMEOUT", u"compiler timed out"},
        {Stage::RunOk, u"RUN_OK", u"exited 0"},
        {Stage::RunFail, u"RUN_FAIL", u"failed at run time"},
        {Stage::RunTimeout, u"RUN_TIMEOUT", u"timed out"},
        {Stage::NotApplicable, u"NOT_APPLICABLE", u"not applicable"},
        {Stage::HarnessError, u"HARNESS_ERROR", u"did not finish"},
    });
    return words;
}

EnumNames<LastStep> enumNames(LastStep)
{
    static constexpr auto words = std::to_array<EnumName<LastStep>>({
        {LastStep::Run, u"run", u"Build and run"},
        {LastStep::Link, u"link", u"Link only"},
        {LastStep::Compile, u"compile", u"Compile only"},
    });
    return words;
}

EnumNames<Purpose> enumNames(Purpose)
{
    static constexpr auto words = std::to_array<EnumName<Purpose>>({
        {Purpose::Evidence, u"evidence", u"reproducer"},
        {Purpose::Control, u"control", u"control"},
        {Purpose::Sweep, u"sweep", u"sweep"},
        {Purpose::Trial, u"trial", u"draft"},
        {Purpose::BundleTest, u"bundle", u"bundle"},
    });
    return words;
}

int signalInExitCode(int exitCode)
{
    if (exitCode < 0) {
        return -exitCode;
    }
    return exitCode > 128 && exitCode < 160 ? exitCode - 128 : 0;
}

int Observation::signal() const
{
    if (stage != Stage::RunFail && stage != Stage::RunTimeout) {
        return 0;
    }
    return statedSignal.value_or(signalInExitCode(exitCode));
}

QString Observation::ending() const
{
    if (stage != Stage::RunOk || lastStep == LastStep::Run) {
        return labelOf(stage);
    }
    return lastStep == LastStep::Compile ? u"compiled"_s : u"linked"_s;
}

QString Observation::shownOutput() const
{
    switch (complaint) {
    case Complaint::None: return body();
    case Complaint::TooSlow: return complaintLine + u'\n' + body();
    case Complaint::FalseWarning: return buildLog;
    case Complaint::MissingWarning:
    case Complaint::AcceptsInvalid: break;
    }
    return buildLog.trimmed().isEmpty() ? u"(the build succeeds without a message)"_s : buildLog;
}

QString Observation::head() const
{
    if (stage == Stage::NotApplicable || stage == Stage::HarnessError) {
        return keyOf(stage);
    }
    const QString text = u"%1 rc=%2"_s.arg(keyOf(stage)).arg(exitCode);
    return signal() == 0 ? text : u"%1 signal=%2"_s.arg(text).arg(signal());
}

QString Run::label() const
{
    return purpose == Purpose::Evidence
               ? finding
               : u"%1 (%2)"_s.arg(finding, purpose == Purpose::Sweep ? variant : labelOf(purpose));
}

std::optional<Stage> stageOf(QByteArrayView text)
{
    const QLatin1StringView word(upTo(upTo(text, '\n'), ' ').trimmed());
    const EnumNames<Stage> stages = enumNames(Stage{});
    const auto found = std::ranges::find_if(stages, [&](const EnumName<Stage>& known) { return known.key == word; });
    return found == stages.end() ? std::nullopt : std::optional(found->value);
}

std::optional<Observation> parseObservation(QByteArrayView text)
{
    const std::optional<Stage> stage = stageOf(text);
    if (!stage) {
        return std::nullopt;
    }
    if (stage == Stage::HarnessError) {
        return Observation{.stage = *stage, .output = text.sliced(keyOf(*stage).size()).trimmed().toByteArray()};
    }
    const QByteArrayView head = upTo(text, '\n');
    const auto number = [&](QByteArrayView key) {
        const qsizetype at = head.indexOf(key);
        return at < 0 ? 0 : upTo(head.sliced(at + key.size()), ' ').toInt();
    };
    return Observation{*stage, number(" rc="), text.mid(head.size() + 1).toByteArray(), number(" signal=")};
}

} // namespace faultline
