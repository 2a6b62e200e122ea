#include "models/domain/reduction/oracle.h"

#include "models/domain/base/text.h"
#include "models/domain/check/checkwords.h"
#include "models/domain/check/pointing.h"
#include "models/domain/outline/printing.h"
#include <cmath>

namespace faultline::reduction {
namespace {

constexpr qsizetype mostSurveyedCells = 12;
constexpr int runsForRate = 20;
constexpr int mostTries = 40;
/// A candidate that has an intermittent bug is tried until it would be missed this seldom.
constexpr double chanceOfMiss = 0.02;
constexpr int confirmingRuns = 3;
/// Once a smaller program has shown a steady bug only now and then, a result must fail in this many runs.
constexpr int steadyRuns = 10;

QList<Observation> observationsOf(const QList<Run>& runs)
{
    QList<Observation> observations;
    std::ranges::transform(runs, std::back_inserter(observations), &Run::observation);
    return observations;
}

} // namespace

Oracle::Oracle(Tester& tester, const Finding& finding, const Machine& machine)
    : m_tester(tester), m_finding(finding), m_chooser(tester, finding, machine, m_failure)
{
}

QList<Run> Oracle::run(const QList<Attempt>& attempts)
{
    return m_tester.run(attempts, Tester::SetUp::Remembered);
}

Result<> Oracle::survey(const Variant& original, const QList<CellKey>& cellKeys)
{
    m_original = original;
    m_check = original.check;
    if (const Result<> found = findFailure(original, cellKeys); !found) {
        return found;
    }
    if (seemsToVary()) {
        noteRate(failuresOfOriginal(runsForRate));
    }
    m_chooser.chooseWitness(original);
    const Complaint complaint = Classifier(m_check).complaintAbout(m_failure.original().observation).first;
    if (complaint != Complaint::None && complaint != Complaint::FalseWarning && guards().isEmpty()) {
        return fail(
            u"The bug is a missing message, and no other compiler here gives it. So nothing could tell whether a smaller program still deserves it."_s);
    }
    return {};
}

Result<> Oracle::findFailure(const Variant& original, const QList<CellKey>& cellKeys)
{
    const auto known = std::ranges::find_if(cellKeys, [this](const CellKey& cellKey) {
        return m_finding.matrix.find(cellKey) && m_finding.matrix.find(cellKey)->showsBug();
    });
    QList<Attempt> attempts;
    for (const CellKey& cellKey : known == cellKeys.end() ? cellKeys.mid(0, mostSurveyedCells) : QList{*known}) {
        attempts << Attempt{original, cellKey};
    }
    const Classifier classifier(m_check);
    const Cell* only = attempts.size() == 1 ? m_finding.matrix.find(attempts[0].cellKey) : nullptr;
    const bool takesAnyFailure = m_check.symptoms.isEmpty() || (only && only->state == CellState::FailsDifferently);
    const auto fails = [&](const Run& each) {
        const RunClass found = classifier.classify(each);
        return showsSymptom(found) || (found == RunClass::Other && takesAnyFailure);
    };
    QList<Run> runs = run(attempts);
    // A program that has run may fail only now and then.
    if (std::ranges::none_of(runs, fails) && runs.size() == 1 && !runs[0].isVoid() && runs[0].observation.wasBuilt()) {
        runs << run(QList<Attempt>(only && only->showsBug() ? mostTries : confirmingRuns, attempts[0]));
    }
    if (const auto failing = std::ranges::find_if(runs, fails); failing != runs.end()) {
        m_failure = Failure(*failing, m_check);
        return {};
    }
    QStringList outcomes;
    for (const Run& each : std::as_const(runs)) {
        appendOnce(outcomes, u"%1: %2"_s.arg(each.cellKey.label(),
                                             each.isVoid() ? each.voidText : labelOf(classifier.classify(each))));
    }
    return fail(u"The %1 does not show the bug (%2)."_s.arg(m_finding.values.draft ? u"draft"_s : u"program"_s,
                                                            outcomes.join(u"; "_s)));
}

bool Oracle::failsLikeOriginal(const Run& run) const
{
    const Classifier classifier(m_check);
    return m_failure.isShownBy(run) && (m_failure.kind() != Failure::Kind::Answer ||
                                        classifier.classify(run) == classifier.classify(m_failure.original()));
}

qsizetype Oracle::failuresOfOriginal(int count)
{
    return std::ranges::count_if(run(QList<Attempt>(count, Attempt{m_original, cellKey()})),
                                 [this](const Run& each) { return failsLikeOriginal(each); });
}

bool Oracle::seemsToVary()
{
    const Cell* cell = m_finding.matrix.find(cellKey());
    if (cell && (cell->isIntermittent() || cell->failsAtTimes)) {
        return true;
    }
    // Builds seldom vary, and each run of a hang costs its whole time limit.
    return m_failure.needsRun() && !m_failure.hangs() && failuresOfOriginal(confirmingRuns) < confirmingRuns;
}

void Oracle::noteRate(qsizetype failures)
{
    // It has been seen both to fail and not to, so the rate is neither 0 nor 1.
    const double rate = double(failures + 1) / (runsForRate + 2);
    m_tries = std::min(mostTries, int(std::ceil(std::log(chanceOfMiss) / std::log(1 - rate))));
    m_rate = u"The bug showed in %1 of %2 runs, so each candidate gets up to %3."_s.arg(failures)
                 .arg(runsForRate)
                 .arg(m_tries);
}

bool Oracle::behavesLikeOriginal(const Variant& variant)
{
    QList<Attempt> attempts;
    for (const Guard& guard : guards()) {
        attempts << guard.attemptFor({}, variant);
    }
    QList<Run> runs = run(attempts + QList<Attempt>(m_tries, Attempt{variant, cellKey()}));
    const Classifier classifier(m_check);
    for (const Guard& guard : guards()) {
        const Run each = runs.takeFirst();
        if (!guard.isPassedBy(each) ||
            (m_failure.needsRun() && classifier.classify(each) != classifier.classify(guard.original))) {
            return false;
        }
    }
    const auto fails = [this](const Run& each) { return failsLikeOriginal(each); };
    if (std::ranges::any_of(runs, fails)) {
        return true;
    }
    // This may be the first sign that the bug does not show in every run.
    const bool mayVary = m_failure.needsRun() && runs.first().observation.stage == Stage::RunOk;
    if (std::ranges::none_of(run(QList<Attempt>(mayVary ? confirmingRuns : 0, Attempt{variant, cellKey()})), fails)) {
        return false;
    }
    // Beside an original that always fails, it is the rewriting that has made the bug rarer.
    const qsizetype failures = failuresOfOriginal(runsForRate);
    if (failures < runsForRate) {
        noteRate(failures);
    }
    return failures < runsForRate;
}

Result<Evidence> Oracle::chooseGuards(const outline::Outline& outline)
{
    m_chooser.chooseOthers(outline);
    Evidence evidence{m_failure.original()};
    std::ranges::transform(guards(), std::back_inserter(evidence.guards), &Guard::original);
    if (m_failure.needsRun() && guards().isEmpty()) {
        return fail(
            u"Nothing on this machine runs the program correctly: no other compiler, and no build without its directives or "
            "without offload. So a smaller program's right result could not be known. Add a compiler that is correct, or see whether the check is right."_s);
    }
    if (m_failure.kind() == Failure::Kind::Answer) {
        const QList<Run> references = evidence.guards + run({guards().first().attemptFor(outline, variantOf(outline))});
        m_answers = AnswerComparison(m_check, evidence.failing.observation, observationsOf(references));
        if (!showsBug(evidence.failing, references.first())) {
            return fail(
                u"The wrong output differs from the right one only in numbers that vary among correct runs too."_s);
        }
    }
    return evidence;
}

QStringList Oracle::guardSentences() const
{
    return m_chooser.sentences() + (m_rate.isEmpty() ? QStringList() : QStringList{m_rate});
}

QList<Guard> Oracle::guardsOfCandidates() const
{
    QList<Guard> needed = guards();
    needed.removeIf([this](const Guard& plain) {
        return plain.isPlain() && std::ranges::any_of(guards(), [&](const Guard& other) {
                   return other.kind == Guard::Kind::Valgrind && other.cellKey == plain.cellKey &&
                          other.form == plain.form;
               });
    });
    return needed;
}

Attempt Oracle::attemptAt(Variant variant) const
{
    // A hang is told from a slow run by the time that a correct one takes.
    const bool hangs = m_failure.needsRun() && m_failure.hangs() && !guards().isEmpty();
    variant.check.runSeconds = runSecondsLike(hangs ? guards().last().original : m_failure.original(), variant.check);
    return {variant, cellKey()};
}

bool Oracle::showsBug(const Run& run, const std::optional<Run>& reference) const
{
    return m_failure.isShownBy(run) && (m_failure.kind() != Failure::Kind::Answer ||
                                        (reference && m_answers.showsBug(run.observation, reference->observation)));
}

bool Oracle::passes(const QList<Guard>& guards, const QList<Run>& runs) const
{
    return std::ranges::all_of(std::views::zip(guards, runs), [&](const auto& pair) {
        const auto& [guard, each] = pair;
        return guard.isPassedBy(each) && m_answers.agree(each.observation, runs.first().observation) &&
               (m_failure.kind() != Failure::Kind::Message ||
                Classifier(m_check).complaintAbout(each.observation).first == Complaint::None);
    });
}

std::optional<std::pair<qsizetype, Evidence>> Oracle::firstAccepted(const QList<outline::Outline>& candidates)
{
    QList<Attempt> attempts;
    for (const outline::Outline& candidate : candidates) {
        attempts << attemptAt(variantOf(candidate));
    }
    QList<Evidence> evidence;
    for (const Run& each : run(attempts)) {
        evidence << Evidence{each};
    }
    // Only a reference can tell which answers are wrong, so all that have answered get theirs at once.
    QList<qsizetype> answered;
    QList<Attempt> references;
    for (qsizetype index = 0; index < candidates.size() && m_failure.kind() == Failure::Kind::Answer; ++index) {
        if (m_failure.isShownBy(evidence[index].failing)) {
            answered << index;
            references << guardsOfCandidates().first().attemptFor(candidates[index], variantOf(candidates[index]));
        }
    }
    for (const auto& [index, reference] : std::views::zip(answered, run(references))) {
        evidence[index].guards << reference;
    }
    for (qsizetype index = 0; index < candidates.size(); ++index) {
        if (const std::optional<Evidence> whole = complete(candidates[index], attempts[index], evidence[index])) {
            return std::pair(index, *whole);
        }
    }
    return std::nullopt;
}

/// Makes the runs that a candidate still needs, as long as it may be accepted.
std::optional<Evidence> Oracle::complete(const outline::Outline& candidate, const Attempt& attempt, Evidence evidence)
{
    const QList<Guard> needed = guardsOfCandidates();
    const std::optional<Run> reference =
        evidence.guards.isEmpty() ? std::nullopt : std::optional(evidence.guards.first());
    if (!passes(needed, evidence.guards)) {
        return std::nullopt;
    }
    if (!showsBug(evidence.failing, reference)) {
        const bool mayVary = evidence.failing.observation.stage == Stage::RunOk;
        const QList<Run> more = run(QList<Attempt>(mayVary ? m_tries - 1 : 0, attempt));
        const auto failing = std::ranges::find_if(more, [&](const Run& each) { return showsBug(each, reference); });
        if (failing == more.end()) {
            return std::nullopt;
        }
        evidence.failing = *failing;
    }
    QList<Attempt> attempts;
    for (const Guard& guard : needed.mid(evidence.guards.size())) {
        attempts << guard.attemptFor(candidate, variantOf(candidate));
    }
    evidence.guards << run(attempts);
    return passes(needed, evidence.guards) ? std::optional(evidence) : std::nullopt;
}

Check Oracle::checkFor(const Variant& variant, const Evidence& evidence) const
{
    Check check = m_check;
    const Classifier classifier(check);
    const auto isRight = [&](const Run& each) { return classifier.classify(each) == RunClass::Pass; };
    const bool stillFits =
        showsSymptom(classifier.classify(evidence.failing)) && std::ranges::all_of(evidence.guards, isRight);
    if (m_failure.kind() == Failure::Kind::Answer) {
        return stillFits ? check
                         : m_answers.checkFor(check, evidence.failing.observation, observationsOf(evidence.guards))
                               .value_or(check);
    }
    // A program that is only built prints nothing, and one that is run no longer prints what it did.
    const bool isOriginal = variant.program.revision() == m_failure.original().revision;
    if (!expectsMessage(check) && !isOriginal && !(m_failure.needsRun() && stillFits)) {
        check.expect = u"ok"_s;
    }
    return m_failure.kind() == Failure::Kind::Message ||
                   (isOriginal && !check.symptoms.isEmpty() && showsSymptom(classifier.classify(evidence.failing)))
               ? check
               : pointing::atBug(check, evidence.failing.observation).value_or(check);
}

Confirmation Oracle::confirm(const outline::Outline& outline, const Variant& draft)
{
    QList<Attempt> attempts;
    for (const Guard& guard : guards()) {
        attempts << guard.attemptFor(outline, draft);
        attempts.last().variant.check = draft.check;
    }
    const int count = m_tries > 1 ? 2 * m_tries : m_failure.hangs() ? 1 : m_hasWeakened ? steadyRuns : confirmingRuns;
    const QList<Run> runs =
        m_tester.run(attempts + QList<Attempt>(count, Attempt{draft, cellKey()}), Tester::SetUp::FromScratch);
    const QList<Run> ofGuards = runs.first(attempts.size());
    Confirmation confirmation{.runs = runs.sliced(attempts.size())};
    const auto showing = std::ranges::count_if(confirmation.runs, [&](const Run& each) {
        return showsBug(each, ofGuards.value(0)) && showsSymptom(Classifier(draft.check).classify(each));
    });
    const bool isLegal = passes(guards(), ofGuards);
    if (isLegal && showing < count && m_tries == 1 && m_failure.needsRun() && !m_failure.hangs() && !m_hasWeakened) {
        // Either the original varies too, which a few runs did not reveal, or the edits have made the bug rarer.
        const qsizetype failures = failuresOfOriginal(runsForRate);
        if (failures == 0 && showing == 0) {
            confirmation.remark = u"The original no longer shows the bug either."_s;
            return confirmation;
        }
        if (failures < runsForRate) {
            noteRate(failures);
            return confirm(outline, draft);
        }
        m_hasWeakened = true;
    }
    confirmation.holds = isLegal && showing >= (m_tries > 1 ? 1 : count);
    confirmation.isRarer = isLegal && !confirmation.holds && m_hasWeakened;
    confirmation.remark = !isLegal          ? u"The result did not pass every guard."_s
                          : showing < count ? u"The result showed the bug in %1 of %2."_s.arg(QString::number(showing),
                                                                                              counted(count, u"run"))
                                            : QString();
    for (const auto& [guard, attempt, each] : std::views::zip(guards(), attempts, ofGuards)) {
        if (guard.isPlain() && attempt.variant == draft) {
            confirmation.runs << each;
        }
    }
    return confirmation;
}

Factor::Effect Oracle::effectOf(const outline::Outline& outline, const Variant& variant, const QList<Run>& runs)
{
    const auto isSound = [this](const Run& each) {
        return !each.isVoid() &&
               (m_failure.needsRun() ? each.observation.stage == Stage::RunOk : each.observation.wasBuilt());
    };
    const auto passesCheck = [&](const Run& each) {
        return Classifier(variant.check).classify(each) == RunClass::Pass;
    };
    if (std::ranges::all_of(runs, passesCheck)) {
        return Factor::Effect::Vanishes;
    }
    std::optional<Run> reference;
    if (m_failure.needsRun() && guards().isEmpty()) {
        // Without a reference, only the original's own output shows that the bug has stayed.
        const bool isSame = std::ranges::any_of(runs, [this](const Run& each) {
            return failsLikeOriginal(each) && (m_failure.kind() == Failure::Kind::Ending ||
                                               each.observation.output == m_failure.original().observation.output);
        });
        return isSame ? Factor::Effect::Stays : Factor::Effect::Unclear;
    }
    if (m_failure.needsRun() &&
        std::ranges::any_of(runs, [](const Run& each) { return each.observation.wasBuilt(); })) {
        reference = run({guards().first().attemptFor(outline, variant)}).first();
        if (!guards().first().isPassedBy(*reference)) {
            return Factor::Effect::Unclear;
        }
    }
    if (std::ranges::any_of(runs, [&](const Run& each) { return showsBug(each, reference); })) {
        return Factor::Effect::Stays;
    }
    const bool isRight = std::ranges::all_of(runs, isSound);
    // An answer that fails the check but agrees with its reference is that of a program with another meaning.
    return isRight && m_failure.kind() != Failure::Kind::Answer ? Factor::Effect::Vanishes : Factor::Effect::Unclear;
}

} // namespace faultline::reduction
