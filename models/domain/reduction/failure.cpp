#include "models/domain/reduction/failure.h"

#include "models/domain/base/text.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/stablewords.h"

namespace faultline::reduction {
namespace {

/// A compiler that has lost its way in a broken program may crash as it did on the sound one.
qsizetype errorsIn(const Observation& observation)
{
    static const QRegularExpression error(
        uR"(^(?:Fatal )?Error:|: (?:fatal )?error(?: #\d+)?:|^\w+-[SF]-|^ftn-\d+ \w+: ERROR)"_s,
        QRegularExpression::MultilineOption);
    return observation.body().count(error);
}

} // namespace

Failure::Failure(const Run& run, const Check& check) : m_run(run), m_check(check)
{
    if (Classifier(check).complaintAbout(run.observation).first != Complaint::None) {
        m_kind = Kind::Message;
    } else if (run.observation.wasBuilt()) {
        m_kind = run.observation.stage == Stage::RunOk ? Kind::Answer : Kind::Ending;
    }
}

bool Failure::isShownBy(const Run& run) const
{
    if (run.isVoid() || (m_kind != Kind::Answer && looksLessLegal(run.observation, m_run.observation))) {
        return false;
    }
    switch (m_kind) {
    case Kind::Build:
        return endAlike(run.observation, m_run.observation) && errorsIn(run.observation) <= errorsIn(m_run.observation);
    case Kind::Ending:
        return endAlike(run.observation, m_run.observation) && run.observation.exitCode == m_run.observation.exitCode;
    case Kind::Answer: return run.observation.stage == Stage::RunOk;
    case Kind::Message: break;
    }
    const Classifier classifier(m_check);
    const auto [complaint, line] = classifier.complaintAbout(run.observation);
    const auto [before, lineBefore] = classifier.complaintAbout(m_run.observation);
    return complaint == before && vendors::stableWords(line) == vendors::stableWords(lineBefore);
}

bool looksLessLegal(const Observation& seen, const Observation& original)
{
    static const QRegularExpression sign(
        uR"(\[-W(int-conversion|implicit-(?:int|function-declaration)|incompatible-pointer-types|return-type)\]|[\x00-\x06])"_s);
    const auto signsIn = [](const Observation& observation) {
        QSet<QString> signs;
        for (const QRegularExpressionMatch& match : sign.globalMatch(observation.buildLog + observation.body())) {
            signs << match.captured(1); // All stray bytes count as one sign.
        }
        return signs;
    };
    return !signsIn(original).contains(signsIn(seen));
}

bool endAlike(const Observation& one, const Observation& other)
{
    const Diagnosis first = diagnose(one);
    const Diagnosis second = diagnose(other);
    return one.stage == other.stage && first.kind == second.kind && first.key == second.key;
}

} // namespace faultline::reduction
