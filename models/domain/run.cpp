#include "models/domain/run.h"

#include <array>

namespace faultline {

Words<Stage> wordsOf(Stage)
{
    static constexpr auto words = std::to_array<Word<Stage>>({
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

int Observation::signal() const
{
    if (stage != Stage::RunFail && stage != Stage::RunTimeout) {
        return 0;
    }
    if (exitCode < 0) {
        return -exitCode;
    }
    return exitCode > 128 && exitCode < 160 ? exitCode - 128 : 0;
}

QString Observation::head() const
{
    if (stage == Stage::NotApplicable || stage == Stage::HarnessError) {
        return keyOf(stage);
    }
    const QString text = u"%1 rc=%2"_s.arg(keyOf(stage)).arg(exitCode);
    return signal() == 0 ? text : u"%1 signal=%2"_s.arg(text).arg(signal());
}

} // namespace faultline
