#include "models/domain/reduction/reducer.h"

#include "models/domain/outline/printing.h"
#include "models/domain/outline/reading.h"
#include "models/domain/reduction/search.h"
#include "models/domain/shrinking/components.h"
#include "models/domain/shrinking/deletions.h"
#include "models/domain/shrinking/directivesteps.h"
#include "models/domain/shrinking/expressions.h"
#include "models/domain/shrinking/inlining.h"
#include "models/domain/shrinking/lifting.h"
#include "models/domain/shrinking/polishing.h"
#include "models/domain/shrinking/settings.h"
#include "models/domain/shrinking/unused.h"
#include "models/domain/shrinking/values.h"
#include <QUuid>

namespace faultline::reduction {
namespace {

using namespace shrinking;
using Step = Search::Step;
using enum Step::Order;
using enum Step::Nature;

/// C-Vise is asked only if a C++ program is still longer than this.
constexpr int shortEnoughLines = 25;

/// Returns the outline that interprets most of the text, and still behaves like it.
Outline startingOutline(Oracle& oracle, const Variant& original)
{
    Variant withUsualBuild = original;
    withUsualBuild.program.build.clear();
    QList<Variant> tried;
    for (const Variant& variant : {withUsualBuild, original}) {
        for (const Reading reading : {Reading::Resolved, Reading::Included, Reading::Statements}) {
            const Outline apart = outlineOf(variant, reading, oracle.cellKey().toolchain);
            // One file needs one compiler run for each candidate, and several need several.
            for (const Outline& outline : {changed(apart, mergedFiles({apart})), apart}) {
                const Variant printed = variantOf(outline);
                if (!tried.contains(printed) && oracle.behavesLikeOriginal(tried.emplace_back(printed))) {
                    return outline;
                }
            }
        }
    }
    return outlineOf(original, Reading::Lines);
}

class Reducer
{
public:
    Reducer(Tester& tester, Oracle& oracle, const Outline& start, const Evidence& evidence)
        : m_tester(tester), m_oracle(oracle), m_search(tester, oracle, start, evidence), m_firstNames(namesIn(start))
    {
    }

    void shrinkFully()
    {
        m_search.take({u"Stopping the build early"_s, earlierStop, OneByOne, Rearranges});
        // The first evidence is the original's, whose lines are not those of the outline.
        if (!m_oracle.failure().needsRun() && m_search.evidence().failing.id == m_oracle.failure().original().id) {
            m_search.offer(m_search.best());
        }
        m_search.take({u"Keeping only the line that the compiler names"_s, allButNamedLine, OneByOne});
        for (bool goesOn = true; goesOn;) {
            while (deleteParts() || simplifyParts()) {
            }
            m_search.forgetFailures(); // What could not go earlier may be free now.
            goesOn = deleteParts() || simplifyParts();
        }
    }

    void handOver()
    {
        const Variant variant = m_search.bestVariant();
        if (!variant.program.uses(Language::Cxx) || m_oracle.failure().kind() != Failure::Kind::Build ||
            lineCountOf(variant.program.files) <= shortEnoughLines || m_tester.isTimeToStop()) {
            return;
        }
        m_tester.showStep(u"Handing over to C-Vise"_s);
        std::optional<Attempt> witness;
        for (const Guard& guard : m_oracle.guards().mid(0, 1)) {
            witness = guard.attemptFor(m_search.best(), variant);
            // C-Vise has only one text, so the directives are switched off and not taken out.
            witness->variant.program.model = guard.kind == Guard::Kind::OwnBuild ? Model::None : variant.program.model;
        }
        Variant smaller = variant;
        smaller.program.files =
            m_tester.runCVise({variant, m_oracle.cellKey(), m_search.evidence().failing.observation, witness});
        smaller.check = m_search.best().variant.check;
        const Outline outline = outlineOf(smaller, Reading::Statements);
        if (smaller.program.files.isEmpty()) {
            m_warnings
                << u"C-Vise could take this C++ further, but the machine does not have it, or it gave nothing back."_s;
        } else if (weightOf(outline) < weightOf(m_search.best()) && !m_search.offer(outline)) {
            m_warnings << u"What C-Vise made of the program did not pass the guards, and was not kept."_s;
        }
    }

    Reduced finish(bool hidesNames)
    {
        const bool isUnfinished = m_tester.isTimeToStop();
        const qsizetype length = m_search.length();
        Reduced reduced = polishAndConfirm(hidesNames);
        if (reduced.confirmation.isRarer) {
            reduced = steadyEarlierResult(length, hidesNames).value_or(reduced);
        }
        reduced.isUnfinished = isUnfinished;
        return reduced;
    }

private:
    /// One failure is enough to accept a candidate, so the search may have drifted to where the bug is rare. This goes
    /// back in ever longer strides. If nothing earlier holds either, the best program is left as it was.
    std::optional<Reduced> steadyEarlierResult(qsizetype length, bool hidesNames)
    {
        const qsizetype latest = m_search.length();
        for (qsizetype back = 1, tried = length; tried > 1; back *= 2) {
            tried = std::max<qsizetype>(1, length - back);
            m_search.goBackTo(tried);
            if (Reduced reduced = polishAndConfirm(hidesNames); reduced.confirmation.holds) {
                reduced.warnings << u"Smaller programs showed the bug too seldom, so this is an earlier one."_s;
                return reduced;
            }
        }
        m_search.goBackTo(latest);
        return std::nullopt;
    }

    Reduced polishAndConfirm(bool hidesNames)
    {
        Reduced reduced{.warnings = m_warnings};
        const auto isUnderstood = [](const File& file) {
            return !file.root.children.value(0).is(Node::Kind::Verbatim);
        };
        if (!std::ranges::all_of(m_search.best().files, isUnderstood)) {
            reduced.warnings
                << u"Faultline could not take the program apart, and has only deleted lines. It could not check those edits for races or lost mappings, nor replace names or drop comments."_s;
        }
        m_search.take({u"Declaring every variable"_s, explicitTypes, Halving, Polishes});
        m_search.take({u"Restoring names"_s,
                       [this](const Subject& subject) { return earlierNames(subject, m_firstNames); }, Halving,
                       Rearranges});
        m_search.take({u"Working out constants"_s, constantSums, Halving, Rearranges});
        m_search.take({u"Joining declarations"_s, joinedDeclarations, Halving, Rearranges});
        if (hidesNames) {
            reduced.warnings << hideNames();
        }
        m_tester.showStep(u"Confirming the result from scratch"_s);
        reduced.draft = m_search.bestVariant();
        reduced.draft.id = QUuid::createUuid().toString(QUuid::Id128);
        reduced.confirmation = m_oracle.confirm(m_search.best(), reduced.draft);
        return reduced;
    }

    /// Takes the step, and then removes what it has left without a use.
    bool take(const Step& step)
    {
        const bool hasChanged = m_search.take(step);
        return (hasChanged && removeUnused()) || hasChanged;
    }

    bool removeUnused()
    {
        const QString title = u"Removing what nothing uses"_s;
        const auto all = [this](const Subject& subject) {
            Changes changes = allUnusedParts(subject);
            changes[0].what = QString::number(++m_sweeps);
            return changes;
        };
        bool hasChanged = m_search.take({title, all});
        while (m_search.take({title, unusedParts})) {
            hasChanged = true;
        }
        return hasChanged;
    }

    bool deleteParts()
    {
        bool hasChanged = take({u"Deleting files"_s, otherFiles});
        hasChanged |= take({u"Deleting procedures"_s, procedures});
        for (int depth = 0; !statements(m_search.subject(), depth).isEmpty(); ++depth) {
            hasChanged |= take(
                {u"Deleting statements"_s, [depth](const Subject& subject) { return statements(subject, depth); }});
        }
        hasChanged |= removeUnused();
        hasChanged |= take({u"Dropping variables from clauses"_s, idleListItems});
        hasChanged |= take({u"Dropping arguments"_s, arguments, Halving, Rearranges});
        return hasChanged;
    }

    bool simplifyParts()
    {
        static const QList<Step> steps{
            {u"Dropping flags"_s, settings},
            {u"Dropping the program's arguments"_s, waysToStart},
            {u"Merging files"_s, mergedFiles, Halving, Rearranges},
            {u"Unwrapping constructs"_s, constructs},
            {u"Lifting procedures out of modules"_s, scopes, OneByOne, Rearranges},
            {u"Inlining procedures"_s, calls, OneByOne, Rearranges},
            {u"Taking structures apart"_s, components, OneByOne, Rearranges},
            {u"Dropping variables"_s, variables, OneByOne},
            {u"Dropping clauses"_s, clauses, OneByOne},
            {u"Unwrapping blocks"_s, blocks, OneByOne},
            {u"Simplifying expressions"_s, expressions, OneByOne},
            {u"Putting values in the place of names"_s, namedValues, OneByOne},
            {u"Shrinking extents"_s, extents, OneByOne},
            {u"Dropping specifications"_s, specifications, OneByOne},
        };
        bool hasChanged = false;
        for (const Step& step : steps) {
            // Deleting is cheaper than simplifying what could be deleted.
            if (take(step)) {
                hasChanged = true;
                deleteParts();
            }
        }
        return hasChanged;
    }

    /// Returns a warning if any are left.
    QStringList hideNames()
    {
        m_search.take({u"Replacing names"_s, privateWords, Halving, Polishes});
        const QStringList left = wordsLeftIn(m_search.best());
        return left.isEmpty()
                   ? left
                   : QStringList{u"These have not been replaced: %1."_s.arg(left.join(u", "_s).simplified())};
    }

    Tester& m_tester;
    Oracle& m_oracle;
    Search m_search;
    Names m_firstNames;
    QStringList m_warnings;
    int m_sweeps = 0;
};

} // namespace

Result<Reduced> shrink(Tester& tester, Oracle& oracle, const Variant& original, bool hidesNames)
{
    tester.showStep(u"Reading the program"_s);
    const Outline start = startingOutline(oracle, original);
    tester.showStep(u"Choosing the guards"_s);
    return oracle.chooseGuards(start).transform([&](const Evidence& evidence) {
        tester.showGuards(oracle.cellKey(), oracle.guardSentences());
        Reducer reducer(tester, oracle, start, evidence);
        reducer.shrinkFully();
        reducer.handOver();
        return reducer.finish(hidesNames);
    });
}

} // namespace faultline::reduction
