#include "models/domain/planning/bisection.h"

namespace faultline {
namespace {

using Release = Bisection::Release;
using State = Release::State;

QList<qsizetype> indexesOf(const QList<Release>& releases, std::initializer_list<State> states)
{
    QList<qsizetype> indexes;
    for (qsizetype index = 0; index < releases.size(); ++index) {
        if (std::ranges::contains(states, releases[index].state)) {
            indexes << index;
        }
    }
    return indexes;
}

/// Returns the indexes of each two consecutive decided releases of which one is good and the other bad.
QList<std::pair<qsizetype, qsizetype>> changesIn(const QList<Release>& releases)
{
    const QList<qsizetype> decided = indexesOf(releases, {State::Good, State::Bad});
    QList<std::pair<qsizetype, qsizetype>> changes;
    for (qsizetype index = 1; index < decided.size(); ++index) {
        if (releases[decided[index - 1]].state != releases[decided[index]].state) {
            changes.emplace_back(decided[index - 1], decided[index]);
        }
    }
    return changes;
}

} // namespace

Bisection Bisection::of(const Finding& finding, const Machine& machine, const QString& family, const QString& target,
                        const QList<Toolchain>& tried)
{
    const QList<CellKey> runnable = machine.cellsFor(finding.program);
    Bisection bisection;
    for (const Cell& cell : widened(finding.matrix, runnable).cells) {
        const Toolchain& toolchain = cell.cellKey.toolchain;
        if (toolchain.family != family || cell.cellKey.target != target || cell.state == CellState::NotApplicable) {
            continue;
        }
        Release release{toolchain, State::Skipped, cell.reason};
        if (cell.cautions.contains(Caution::RanOnHost)) {
            release.why = u"it ran on the host"_s;
        } else if (cell.showsBug()) {
            release.state = State::Bad;
        } else if (cell.state == CellState::Correct && !cell.isSoundPass()) {
            release.why = labelOf(cell.cautions.last());
        } else if (cell.state == CellState::FailsDifferently) {
            release.why = labelOf(cell.state);
        } else if (cell.state == CellState::Correct) {
            release.state = State::Good;
            release.caution = cell.hasDoubt() ? labelOf(cell.cautions.last()) : QString();
        } else if (!runnable.contains(cell.cellKey)) {
            release.why = u"not installed"_s;
        } else if (cell.runs == 0 && !tried.contains(toolchain)) {
            release.state = State::Untried;
        }
        bisection.releases << release;
    }
    return bisection;
}

std::optional<Toolchain> Bisection::next() const
{
    const QList<qsizetype> untried = indexesOf(releases, {State::Untried});
    const QList<qsizetype> decided = indexesOf(releases, {State::Good, State::Bad});
    if (untried.isEmpty()) {
        return std::nullopt;
    }
    // The newest and the oldest release are tried first.
    if (decided.isEmpty() || untried.last() > decided.last()) {
        return releases[untried.last()].toolchain;
    }
    if (untried.first() < decided.first()) {
        return releases[untried.first()].toolchain;
    }
    for (const auto& [from, to] : changesIn(releases)) {
        const QList<qsizetype> between(std::ranges::lower_bound(untried, from), std::ranges::upper_bound(untried, to));
        if (!between.isEmpty()) {
            return releases[between[between.size() / 2]].toolchain;
        }
    }
    // If no release is bad so far, the search goes on, because the bug may have appeared and been fixed in between.
    return indexesOf(releases, {State::Bad}).isEmpty() ? std::optional(releases[untried[untried.size() / 2]].toolchain)
                                                       : std::nullopt;
}

QStringList Bisection::conclusions() const
{
    QStringList sentences;
    for (const auto& [from, to] : changesIn(releases)) {
        const bool broke = releases[to].state == State::Bad;
        const QString verb = broke ? u"Broke"_s : u"Fixed"_s;
        const QString before = releases[from].toolchain.label();
        const QString after = releases[to].toolchain.label();
        QStringList between;
        for (const Release& release : releases.mid(from + 1, to - from - 1)) {
            between << u"%1 (%2)"_s.arg(release.toolchain.version, release.why);
        }
        sentences << (between.isEmpty()
                          ? u"%1 in %2; %3 is the last %4."_s.arg(verb, after, before, broke ? u"good"_s : u"bad"_s)
                          : u"%1 after %2, and no later than %3. Skipped: %4."_s.arg(verb, before, after,
                                                                                     between.join(u", "_s)));
        if (const Release& good = releases[broke ? from : to]; !good.caution.isEmpty()) {
            sentences.last() += u" Warning on %1: %2."_s.arg(good.toolchain.label(), good.caution);
        }
    }
    const QList<qsizetype> decided = indexesOf(releases, {State::Good, State::Bad});
    if (decided.isEmpty()) {
        return {u"No release either shows it or runs it correctly."_s};
    }
    if (sentences.isEmpty()) {
        sentences << u"%1 in every release that was decided, from %2 to %3."_s.arg(
            releases[decided.first()].state == State::Bad ? u"It shows"_s : u"It is correct"_s,
            releases[decided.first()].toolchain.label(), releases[decided.last()].toolchain.version);
    }
    return sentences;
}

} // namespace faultline
