#include "models/domain/outline/printing.h"
#include "models/domain/outline/reading.h"
#include "models/domain/reduction/answers.h"
#include "models/domain/reduction/onechanges.h"
#include "models/domain/shrinking/components.h"
#include "models/domain/shrinking/deletions.h"
#include "models/domain/shrinking/directivesteps.h"
#include "models/domain/shrinking/expressions.h"
#include "models/domain/shrinking/hazards.h"
#include "models/domain/shrinking/hostforms.h"
#include "models/domain/shrinking/inlining.h"
#include "models/domain/shrinking/lifting.h"
#include "models/domain/shrinking/mappings.h"
#include "models/domain/shrinking/polishing.h"
#include "models/domain/shrinking/unused.h"
#include "models/domain/shrinking/values.h"
#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace faultline::fuzz {
namespace {

using namespace shrinking;

/// Reads the input in the language that its first byte chooses, and applies some changes of every step.
void takeOutline(const QByteArray& input)
{
    constexpr qsizetype longestInput = 4000;
    const QString name = input.startsWith('C') ? "a.f" : input.startsWith('!') ? "a.F90" : "a.cpp";
    const Variant variant{.program = {{{name, QString::fromUtf8(input.left(longestInput))}}}};
    const Outline outline = outlineOf(variant, Reading::Resolved);
    QSet<int> ids;
    outline.forEach([&](const Node& node) {
        require(node.id > 0 && !ids.contains(node.id), "each node has an id of its own");
        ids << node.id;
    });
    const Subject subject{outline, input.size() % 2 == 0, outline.lastId / 2};
    for (const auto step : {allButNamedLine, procedures, variables, specifications, blocks, allUnusedParts, constructs,
                            clauses, scopes, arguments, calls, components, namedValues, expressions, extents,
                            constantSums, explicitTypes, joinedDeclarations, privateWords}) {
        const Changes changes = step(subject);
        if (!changes.isEmpty()) {
            const Outline candidate = changed(outline, changes[input.size() % changes.size()]);
            hazardsOf(candidate, subject.isRun);
            losesNeededClause(outline, candidate, subject.isRun);
            variantOf(candidate);
        }
    }
    variantOf(inHostForm(outline, HostForm::WithoutOffload));
    reduction::oneChangesOf(variant);
}

void takeAnswers(const QByteArray& input)
{
    const Observation wrong{Stage::RunOk, 0, input.first(input.size() / 2)};
    const Observation right{Stage::RunOk, 0, input.sliced(input.size() / 2)};
    const reduction::AnswerComparison answers({}, wrong, {right});
    require(!answers.showsBug(right, right), "an answer agrees with itself");
    if (const Result<Check> check = answers.checkFor({}, wrong, {right})) {
        require(validate(*check).has_value(), "a check that is written is valid");
    }
}

QByteArrayList outlineSeeds()
{
    QByteArrayList seeds{
        "C\n      SUBROUTINE S(A)\n      COMMON /B/ X\nC$OMP THREADPRIVATE(/B/)\nC$OMP DO\n      DO 10 I=1,\n     & 20\n   10 A = X\n      END\n"};
    for (const QString name : {"firstprivate-component.f90", "acc-private-allocatable.f90", "lastprivate-conditional.c",
                               "member-reduction.cc"}) {
        seeds << test::readBytes(SOURCE_DIR "/resources/demo/programs/" + name);
    }
    return seeds
           << "!\n#define F(a) a\n#if F > 1\n#endif\nmodule m\ncontains\nfunction f(x)\nf = F(x)\nend\nend\nuse m\nprint *, f(2)\nend\n";
}

} // namespace

QList<Target> outlineTargets()
{
    return {
        {"outline", takeOutline, outlineSeeds},
        {"answers", takeAnswers, [] { return QByteArrayList{"sum = 1.5e3 in 2 s\nFAIL\nsum = -NaN in 3 s\nPASS\n"}; }}};
}

} // namespace faultline::fuzz
