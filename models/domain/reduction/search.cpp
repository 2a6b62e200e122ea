#include "models/domain/reduction/search.h"

#include "models/domain/base/sha256.h"
#include "models/domain/outline/printing.h"
#include "models/domain/shrinking/hazards.h"
#include "models/domain/shrinking/mappings.h"

namespace faultline::reduction {
namespace {

using namespace shrinking;

/// A range of this many changes is not halved, but tried one by one.
constexpr int fewChanges = 3;

QByteArray hashOf(const Outline& outline)
{
    const Variant variant = variantOf(outline);
    QStringList parts = settingsOf(variant) << variant.program.commands();
    for (const SourceFile& file : variant.program.files) {
        parts << file.name << file.flags << file.text;
    }
    return sha256Of(parts.join(QChar()).toUtf8());
}

/// Returns the node on the first line of the program that the output names, or 0.
int nodeNamedBy(const Outline& outline, const Observation& observation)
{
    const QString output = observation.shownOutput();
    for (const File& file : outline.files) {
        // These are the forms "a.f90:12", "a.f90(12)", "a.f90: 12", "a.f90, Line = 12" and "a.f90", line 12.
        const QRegularExpression place(uR"((?<![\w.-])%1(?:: ?|\(|"?, line =? ?)(\d+))"_s.arg(
                                           QRegularExpression::escape(file.source.name.section(u'/', -1))),
                                       anyCase);
        if (const QRegularExpressionMatch match = place.match(output);
            match.hasMatch() && file.syntax != Syntax::Plain) {
            return Listing::of(file.root.children, file.syntax).ids.value(match.captured(1).toInt() - 1);
        }
    }
    return 0;
}

void addParts(Range range, bool oneByOne, QList<Range>& pending)
{
    const int size = oneByOne || range.size() <= fewChanges ? 1 : (range.size() + 1) / 2;
    for (int to = range.to; to > range.from; to -= size) {
        pending << Range{std::max(range.from, to - size), to};
    }
}

} // namespace

Search::Search(Tester& tester, Oracle& oracle, const Outline& start, const Evidence& evidence)
    : m_tester(tester), m_oracle(oracle)
{
    adopt(start, evidence);
}

void Search::adopt(const Outline& candidate, const Evidence& evidence)
{
    m_best = candidate;
    m_evidence = evidence;
    m_history.emplace_back(candidate, evidence);
    m_hazards = hazardsOf(m_best, subject().isRun);
    m_namedNode = nodeNamedBy(m_best, evidence.failing.observation);
    m_tester.showBest(bestVariant());
}

void Search::goBackTo(qsizetype length)
{
    // What failed on a program that seldom shows the bug may have failed by chance.
    forgetFailures();
    m_rejected.clear();
    const auto [earlier, evidence] = m_history.value(length - 1);
    adopt(earlier, evidence);
}

Variant Search::bestVariant() const
{
    Variant variant = variantOf(m_best);
    variant.check = m_oracle.checkFor(variant, m_evidence);
    return variant;
}

bool Search::isWorthTrying(const Step& step, const Outline& candidate) const
{
    const bool hasSource =
        std::ranges::any_of(candidate.files, [](const File& file) { return file.syntax != Syntax::Plain; });
    if (!hasSource || (step.nature != Step::Nature::Polishes && weightOf(candidate) >= weightOf(m_best))) {
        return false;
    }
    const bool isRun = subject().isRun;
    return step.nature != Step::Nature::Shrinks ||
           (m_hazards.contains(hazardsOf(candidate, isRun)) && !losesNeededClause(m_best, candidate, isRun));
}

Search::Round Search::planRound(const Step& step, const Changes& changes, Ranges& pending, int width) const
{
    Round round;
    const QByteArray ofBest = hashOf(m_best);
    while (!pending.isEmpty() && round.candidates.size() < width) {
        const Range range = pending.takeLast();
        const Outline candidate = changed(m_best, std::span(changes).subspan(range.from, range.size()));
        const bool isWorth = isWorthTrying(step, candidate);
        const QByteArray hash = isWorth || weightOf(candidate) == weightOf(m_best) ? hashOf(candidate) : QByteArray();
        if (hash == ofBest) {
            continue;
        }
        if (isWorth && !m_rejected.contains(hash) && !round.hashes.contains(hash)) {
            round.candidates << candidate;
            round.hashes << hash;
            round.rests << pending;
            round.failedBefore << round.failed.size();
        }
        if (range.size() > 1) {
            addParts(range, false, pending);
        } else if (isWorth) {
            round.failed << changes[range.from].what;
        }
    }
    return round;
}

bool Search::takeOnce(const Step& step)
{
    Changes changes = step.changes(subject());
    changes.removeIf(
        [failed = m_failed.value(step.title)](const Change& change) { return failed.contains(change.what); });
    Ranges pending;
    if (step.order == Step::Order::OneByOne) {
        addParts({0, int(changes.size())}, true, pending);
    } else if (!changes.isEmpty()) {
        pending << Range{0, int(changes.size())};
    }
    // What follows an accepted candidate is wasted, so a round is wide only after others have found nothing.
    const int narrowest = std::clamp(m_tester.workers() / 2, 1, 8);
    bool hasChanged = false;
    for (int width = narrowest;
         !pending.isEmpty() && (step.nature == Step::Nature::Polishes || !m_tester.isTimeToStop());) {
        const Round round = planRound(step, changes, pending, width);
        if (!round.candidates.isEmpty()) {
            m_tester.showStep(step.title);
        }
        const auto accepted = m_oracle.firstAccepted(round.candidates);
        const QStringList failed = round.failed.mid(0, accepted ? round.failedBefore[accepted->first] : -1);
        m_failed[step.title] += QSet(failed.begin(), failed.end());
        const QList<QByteArray> rejected = round.hashes.mid(0, accepted ? accepted->first : -1);
        m_rejected += QSet(rejected.begin(), rejected.end());
        width = accepted ? narrowest : std::min(m_tester.workers(), 2 * width);
        if (accepted) {
            hasChanged = true;
            adopt(round.candidates[accepted->first], accepted->second);
            pending = step.order == Step::Order::OneByOne ? Ranges() : round.rests[accepted->first];
        }
    }
    return hasChanged;
}

bool Search::take(const Step& step)
{
    const bool hasChanged = takeOnce(step);
    for (bool goesOn = hasChanged && step.order == Step::Order::OneByOne; goesOn;) {
        goesOn = takeOnce(step);
    }
    return hasChanged;
}

bool Search::offer(const Outline& candidate)
{
    const auto accepted = m_oracle.firstAccepted({candidate});
    if (accepted) {
        adopt(candidate, accepted->second);
    }
    return accepted.has_value();
}

} // namespace faultline::reduction
