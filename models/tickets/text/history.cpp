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
        } else if (!isLater && passes) {
            history = {.lastGood = toolchain};
        } else if (!isLater && cell.state == CellState::FailsDifferently) {
            history = {.otherwise = toolchain};
        } else if (passes || cell.state == CellState::FailsDifferently) {
            hasEnded = true;
            history.nextGood = passes && !history.nextGood ? toolchain : history.nextGood;
        }
    }
    return history;
}

QString ReleaseHistory::sentences(const QString& passes) const
{
    const QString first = failing.value(0).label();
    QString text;
    if (lastGood) {
        text = u"This is a regression: %1 %2 there, and %3 is the first release tested that fails."_s.arg(
            lastGood->label(), passes, first);
    } else if (otherwise) {
        text = u"It has failed like this since %1, and %2 fails in another way."_s.arg(first, otherwise->label());
    } else if (failing.size() > 1) {
        text = u"It has failed since %1 at least, the oldest release tested there."_s.arg(first);
    } else {
        text = u"No earlier release was tested there."_s;
    }
    return nextGood ? u"%1 %2 %3."_s.arg(text, nextGood->label(), passes) : text;
}

} // namespace faultline::tickets
