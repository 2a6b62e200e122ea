#include "models/tickets/text/history.h"

namespace faultline::tickets {
ReleaseHistory ReleaseHistory::of(const Matrix& matrix, const Cell& failingCell)
{
    const CellKey& own = failingCell.cellKey;
    ReleaseHistory history;
    bool hasEnded = false; // A later release has not shown the bug.
    for (const Cell& cell : matrix.cells) {
        const Toolchain& toolchain = cell.cellKey.toolchain;
        const bool isOtherInstall = toolchain != own.toolchain && toolchain.release() == own.toolchain.release();
        if (cell.cellKey.target != own.target || toolchain.family != own.toolchain.family || isOtherInstall) {
            continue;
        }
        const bool isLater = history.failing.contains(own.toolchain);
        const bool passes = cell.isSoundPass();
        if (cell.showsBug()) {
            history.failing << (hasEnded ? QList<Toolchain>() : QList{toolchain});
            history.nextGood.reset();
            history.nextOtherwise.reset();
        } else if (!isLater && passes) {
            history = {.lastGood = toolchain};
        } else if (!isLater && cell.state == CellState::FailsDifferently) {
            history = {.otherwise = toolchain};
        } else if (passes || cell.state == CellState::FailsDifferently) {
            hasEnded = true;
            history.nextOtherwise =
                passes ? std::nullopt : history.nextOtherwise.or_else([&] { return std::optional(toolchain); });
            history.nextGood = passes && !history.nextGood ? toolchain : history.nextGood;
        } else if (history.failing.isEmpty() && (cell.runs > 0 || cell.state == CellState::Correct ||
                                                 (cell.report && cell.report->statesResult()))) {
            history.hasUnclearEarlier = true;
        }
    }
    return history;
}

QString ReleaseHistory::sentences(const QString& passes) const
{
    const QString first = failing.value(0).label();
    QString text;
    if (lastGood) {
        text = u"This is a regression: %1 %2 there, and %3 is the first after it that is known to fail."_s.arg(
            lastGood->label(), passes, first);
    } else if (otherwise) {
        text = u"It has failed like this since %1. The release tested before that, %2, fails in another way."_s.arg(
            first, otherwise->label());
    } else if (hasUnclearEarlier) {
        text = u"It has failed since %1 at least, and the results of earlier releases are inconclusive."_s.arg(first);
    } else if (failing.size() > 1) {
        text = u"It has failed since %1 at least, the oldest release tested there."_s.arg(first);
    } else {
        text = u"No earlier release was tested there."_s;
    }
    if (nextGood) {
        return u"%1 %2 %3."_s.arg(text, nextGood->label(), passes);
    }
    return nextOtherwise ? u"%1 %2 fails in another way."_s.arg(text, nextOtherwise->label()) : text;
}

QString historyElsewhere(const Matrix& matrix, const Cell& failingCell, const QString& passes)
{
    const ReleaseHistory own = ReleaseHistory::of(matrix, failingCell);
    for (const Cell& cell : matrix.cells | std::views::reverse) {
        if (!cell.showsBug() || cell.cellKey.target == failingCell.cellKey.target ||
            cell.cellKey.toolchain.family != failingCell.cellKey.toolchain.family) {
            continue;
        }
        const ReleaseHistory other = ReleaseHistory::of(matrix, cell);
        const bool isOlder =
            std::is_lt(compareVersions(other.failing.value(0).release(), own.failing.value(0).release()));
        if (isOlder || (other.nextGood && !own.nextGood)) {
            return u"On %1, it fails with %2%3."_s.arg(
                cell.cellKey.target, other.failing.value(0).label(),
                other.nextGood ? u", and %1 %2"_s.arg(other.nextGood->label(), passes) : QString());
        }
    }
    return {};
}

} // namespace faultline::tickets
