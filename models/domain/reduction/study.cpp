#include "models/domain/reduction/study.h"

#include "models/domain/outline/reading.h"
#include "models/domain/program/revision.h"
#include "models/domain/reduction/onechanges.h"

namespace faultline::reduction {
namespace {

constexpr qsizetype mostControls = 4;
/// A change may only make a bug rarer. So one that seems to cure a failure that may vary gets a batch of further runs,
/// and several if the unchanged program does not fail every time.
constexpr int runsInBatch = 12;
constexpr int mostBatches = 4;
/// Beside fewer failures of the unchanged program than this, a change without any may have had luck.
constexpr qsizetype fewestFailures = 4;

/// A change with its runs in the failing cell.
struct Trial {
    OneChange change;
    Attempt attempt;
    QList<Run> runs;

    bool passes() const
    {
        const Classifier classifier(change.variant.check);
        return std::ranges::all_of(runs, [&](const Run& run) { return classifier.classify(run) == RunClass::Pass; });
    }
};

/// Runs each trial this many times more, and judges it anew.
void advance(Tester& tester, Oracle& oracle, const QList<Trial*>& trials, int count)
{
    QList<Attempt> attempts;
    for (const Trial* trial : trials) {
        attempts << QList<Attempt>(count, trial->attempt);
    }
    const QList<Run> runs = tester.run(attempts, Tester::SetUp::Remembered);
    for (qsizetype index = 0; Trial * trial : trials) {
        trial->runs << runs.mid(index++ * count, count);
        const Variant& variant = trial->change.variant;
        trial->change.factor.effect =
            oracle.effectOf(outlineOf(variant, outline::Reading::Statements), variant, trial->runs);
        // The answer of a program with another meaning says nothing of the bug, unless it is the original's right one.
        if (trial->change.changesMeaning && oracle.failure().needsRun() && !trial->passes()) {
            trial->change.factor.effect = Factor::Effect::Unclear;
        }
    }
}

/// Runs a batch of the unchanged program, and counts the runs that show the bug.
qsizetype failuresInBatch(Tester& tester, const Oracle& oracle, const Variant& variant)
{
    const Classifier classifier(variant.check);
    return std::ranges::count_if(
        tester.run(QList<Attempt>(runsInBatch, oracle.attemptAt(variant)), Tester::SetUp::Remembered),
        [&](const Run& run) {
            const RunClass found = classifier.classify(run);
            return oracle.failure().isShownBy(run) && found != RunClass::Pass && found != RunClass::Unchecked;
        });
}

/// Goes on running the trials in which the failure has vanished, beside the unchanged program.
void makeSureOfCures(Tester& tester, Oracle& oracle, const Variant& variant, QList<Trial*> trials)
{
    const auto isNoCure = [](const Trial* trial) { return trial->change.factor.effect != Factor::Effect::Vanishes; };
    trials.removeIf(isNoCure);
    qsizetype failures = 0;
    bool isSteady = false;
    for (int batch = 0; batch < mostBatches && !isSteady && !trials.isEmpty(); ++batch) {
        tester.showStep(u"Repeating the changes that seem to help"_s);
        advance(tester, oracle, trials, runsInBatch);
        trials.removeIf(isNoCure);
        failures += failuresInBatch(tester, oracle, variant);
        isSteady = oracle.tries() == 1 && failures == qsizetype(batch + 1) * runsInBatch;
    }
    for (Trial* trial : failures < fewestFailures ? trials : QList<Trial*>()) {
        trial->change.factor.effect = Factor::Effect::Unclear;
    }
}

/// Returns true if an answer that fails the check may be right after this change. That is so for an edit when there is
/// no guard to compute the right answer. It is so on the host, where nothing is copied, unless a guard runs there too.
bool mayDeserveItsAnswer(const Factor& factor, const Oracle& oracle, const Machine& machine)
{
    const auto isOnHost = [&](const Guard& guard) {
        return guard.form != shrinking::HostForm::AsItIs || !machine.targetNamed(guard.cellKey.target)->device;
    };
    return oracle.failure().kind() == Failure::Kind::Answer &&
           (factor.kind == Factor::Kind::Host ? std::ranges::none_of(oracle.guards(), isOnHost)
                                              : factor.line > 0 && oracle.guards().isEmpty());
}

/// Returns the failing compiler's cell on the host, if the failing cell is on a device.
std::optional<CellKey> hostCellOf(const CellKey& failing, const Machine& machine, const Variant& variant)
{
    for (const CellKey& cellKey : machine.cellsFor(variant.program)) {
        if (cellKey.toolchain == failing.toolchain && machine.targetNamed(failing.target)->device &&
            !machine.targetNamed(cellKey.target)->device) {
            return cellKey;
        }
    }
    return std::nullopt;
}

} // namespace

Result<> checkFitForStudy(const Variant& variant)
{
    qsizetype directives = 0;
    outlineOf(variant, outline::Reading::Statements).forEach([&](const outline::Node& node) {
        directives += node.isDirective() ? 1 : 0;
    });
    if (directives > mostStudiedChanges || oneChangesOf(variant).size() > mostStudiedChanges) {
        return fail(u"The program has more than %1 clauses, constructs and flags to try. Reduce it first."_s.arg(
            mostStudiedChanges));
    }
    return {};
}

Result<Studied> study(Tester& tester, Oracle& oracle, const Machine& machine, const Variant& variant)
{
    if (const Result<> fit = checkFitForStudy(variant); !fit) {
        return fail(fit);
    }
    tester.showStep(u"Trying one change at a time"_s);
    QList<OneChange> changes = oneChangesOf(variant, oracle.cellKey().toolchain);
    const std::optional<CellKey> host = hostCellOf(oracle.cellKey(), machine, variant);
    if (host) {
        changes << OneChange{{.kind = Factor::Kind::Host}, variant};
    }
    QList<Trial> trials;
    for (OneChange& change : changes) {
        change.variant.id = foundControlPrefix + identityOf(change.variant).left(12);
        change.variant.what = change.factor.change();
        const CellKey cellKey = change.factor.kind == Factor::Kind::Host ? host.value_or(CellKey()) : oracle.cellKey();
        trials << Trial{change, {change.variant, cellKey, Purpose::Control}};
    }
    QList<Trial*> all;
    std::ranges::transform(trials, std::back_inserter(all), [](Trial& trial) { return &trial; });
    advance(tester, oracle, all, oracle.tries());
    if (oracle.failure().needsRun() || oracle.tries() > 1) {
        makeSureOfCures(tester, oracle, variant, all);
    }

    Studied studied{{oracle.cellKey(), identityOf(variant), sourceHashOf(variant.program.files)}};
    QList<std::pair<OneChange, QList<Run>>> passing;
    for (const Trial& trial : std::as_const(trials)) {
        Factor factor = trial.change.factor;
        if (factor.effect == Factor::Effect::Stays && mayDeserveItsAnswer(factor, oracle, machine)) {
            factor.effect = Factor::Effect::Unclear;
        }
        const bool cures = factor.effect == Factor::Effect::Vanishes && trial.passes();
        factor.isWorkaround = cures && !trial.change.changesMeaning;
        if (cures && factor.kind != Factor::Kind::Host) {
            passing.emplace_back(trial.change, trial.runs);
        }
        studied.dependence.factors << factor;
    }
    // The best control keeps the meaning, and takes away least.
    std::ranges::stable_sort(passing, {}, [](const auto& each) {
        return std::pair(each.first.changesMeaning, each.first.factor.kind == Factor::Kind::Construct);
    });
    for (const auto& [change, own] : passing.mid(0, mostControls)) {
        studied.dependence.controls << change.variant;
        studied.runs << own;
    }
    return studied;
}

} // namespace faultline::reduction
