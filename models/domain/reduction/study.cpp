#include "models/domain/reduction/study.h"

#include "models/domain/outline/reading.h"
#include "models/domain/program/revision.h"
#include "models/domain/reduction/onechanges.h"

namespace faultline::reduction {
namespace {

constexpr qsizetype mostControls = 4;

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
    QList<OneChange> changes = oneChangesOf(variant);
    const std::optional<CellKey> host = hostCellOf(oracle.cellKey(), machine, variant);
    if (host) {
        changes << OneChange{{.kind = Factor::Kind::Host}, variant};
    }
    QList<Attempt> attempts;
    for (OneChange& change : changes) {
        change.variant.id = foundControlPrefix + identityOf(change.variant).left(12);
        change.variant.what = change.factor.change();
        attempts << QList<Attempt>(
            oracle.tries(),
            Attempt{change.variant,
                    change.factor.kind == Factor::Kind::Host ? host.value_or(CellKey()) : oracle.cellKey(),
                    Purpose::Control});
    }
    const QList<Run> runs = tester.run(attempts, Tester::SetUp::Remembered);

    Studied studied{{oracle.cellKey(), identityOf(variant), sourceHashOf(variant.program.files)}};
    QList<std::pair<OneChange, QList<Run>>> passing;
    for (qsizetype index = 0; OneChange & change : changes) {
        const QList<Run> own = runs.mid(index++ * oracle.tries(), oracle.tries());
        Factor& factor = change.factor;
        factor.effect = oracle.effectOf(outlineOf(change.variant, outline::Reading::Statements), change.variant, own);
        const bool passes = std::ranges::all_of(
            own, [&](const Run& run) { return Classifier(variant.check).classify(run) == RunClass::Pass; });
        // The answer of a program with another meaning says nothing of the bug, unless it is the original's right one.
        factor.effect =
            change.changesMeaning && oracle.failure().needsRun() && !passes ? Factor::Effect::Unclear : factor.effect;
        factor.isWorkaround = passes && !change.changesMeaning;
        if (passes && factor.kind != Factor::Kind::Host) {
            passing.emplace_back(change, own);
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
