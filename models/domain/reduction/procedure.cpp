#include "models/domain/reduction/procedure.h"

#include "models/domain/base/sha256.h"
#include "models/domain/outline/printing.h"
#include "models/domain/outline/reading.h"

namespace faultline::reduction {

Variant subjectOf(const Finding& finding)
{
    return finding.values.draft.value_or(finding.variant());
}

QString startingPointOf(const Finding& finding)
{
    return sha256HexOf(describeField(Field::Draft, {.draft = subjectOf(finding)}).toUtf8());
}

Result<OpenReduction> planReduction(const Finding& finding, const QList<CellKey>& cellKeys,
                                    const ReductionOptions& options)
{
    const Variant variant = subjectOf(finding);
    if (options.minutes < 1) {
        return fail(u"The budget is a whole number of minutes, 1 or more."_s);
    }
    if (variant.check.speedLimit()) {
        return fail(u"%1 is about speed, and a smaller program does other work. Reduce it by hand, in a draft."_s.arg(
            finding.id()));
    }
    return validate(variant.program)
        .and_then([&] { return options.shrinks ? Result<>() : checkFitForStudy(variant); })
        .transform([&] {
            return OpenReduction{.finding = finding.id(),
                                 .cellKeys = cellKeys,
                                 .options = options,
                                 .startedFrom = startingPointOf(finding),
                                 .firstLines = outline::lineCountOf(variant.program.files)};
        });
}

Result<Outcome> carryOut(Tester& tester, const Finding& finding, const Machine& machine, const OpenReduction& reduction,
                         const std::function<void(const Outcome&)>& beforeStudy)
{
    Variant variant = reduction.best.value_or(subjectOf(finding));
    Oracle oracle(tester, finding, machine);
    tester.showStep(u"Running the original"_s);
    if (const Result<> surveyed = oracle.survey(variant, reduction.cellKeys); !surveyed) {
        return fail(surveyed);
    }
    Outcome outcome{oracle.cellKey()};
    if (reduction.options.shrinks) {
        const Result<Reduced> reduced = shrink(tester, oracle, variant, reduction.options.hidesNames);
        if (!reduced) {
            return fail(reduced);
        }
        outcome.reduced = *reduced;
        outcome.guards = oracle.guardSentences();
        outcome.warnings = reduced->warnings;
        variant = reduced->draft;
        if (reduction.options.hidesNames) {
            outcome.warnings
                << u"The finding's title, description and earlier controls are as they were, and a ticket may quote them."_s;
        }
    } else if (const Result<Evidence> evidence =
                   oracle.chooseGuards(outlineOf(variant, outline::Reading::Statements))) {
        variant.check = variant.check.expect.isEmpty() ? oracle.checkFor(variant, *evidence) : variant.check;
    } else if (oracle.guards().isEmpty()) {
        outcome.warnings
            << u"Nothing on this machine runs the program correctly, so only its pass and fail rules say what is right."_s;
    }
    if (reduction.options.findsControls &&
        (!outcome.reduced || (outcome.reduced->confirmation.holds && !tester.isTimeToStop()))) {
        beforeStudy(outcome);
        const Result<Studied> studied = study(tester, oracle, machine, variant);
        outcome.studied = studied ? std::optional(*studied) : std::nullopt;
        outcome.warnings << (studied ? QStringList() : QStringList{studied.error().message});
    }
    return outcome;
}

} // namespace faultline::reduction
