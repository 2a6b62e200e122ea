#include "models/domain/finding/followup.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/machine/compilerflags.h"

namespace faultline {

QList<Filing> filingsOf(const DerivedFinding& finding)
{
    const QList<Filing>& known = finding.values.filings;
    QList<Filing> filings;
    for (const Ticket& ticket : finding.values.tickets) {
        const auto found = std::ranges::find(known, ticket.reference, &Filing::reference);
        filings << (found == known.end() ? Filing::of(ticket.reference) : *found);
    }
    std::ranges::copy_if(known, std::back_inserter(filings),
                         [](const Filing& filing) { return filing.reference.isEmpty(); });
    return filings;
}

QList<const Cell*> newestFailures(const Matrix& matrix, Vendor vendor)
{
    QList<const Cell*> cells;
    for (const Cell& cell : matrix.cells) {
        if (!cell.showsBug() || vendorOf(cell.cellKey.toolchain.family) != vendor) {
            continue;
        }
        if (!cells.isEmpty() && cells.first()->cellKey.toolchain.release() != cell.cellKey.toolchain.release()) {
            cells.clear();
        }
        cells << &cell;
    }
    return cells;
}

FollowUp followUpOf(const Filing& filing, const DerivedFinding& finding)
{
    using enum Filing::State;
    const QList<const Cell*> failing =
        filing.vendor ? newestFailures(finding.matrix, *filing.vendor) : QList<const Cell*>();
    if (failing.isEmpty()) {
        return {};
    }
    const Toolchain& toolchain = failing.first()->cellKey.toolchain;
    const auto family = std::ranges::find(finding.families, toolchain.family, &FamilyStatus::family);
    const Status status = family == finding.families.end() ? Status() : family->status;
    QStringList targets;
    for (const Cell* cell : failing) {
        appendOnce(targets, cell->cellKey.target);
    }
    const QString where = targets.join(u", "_s);
    if (filing.state == FixShipped && status.standing == Standing::Open) {
        return {
            u"said fixed, still fails"_s,
            u"This still fails with %1 on %2, the newest release that we have a result for there.\n\n%3\n\n"
            "Which release has the fix?"_s.arg(toolchain.label(), where, withoutAddresses(failing.first()->message))};
    }
    if (filing.state == FixShipped && status.standing == Standing::Changed) {
        return {u"said fixed, still fails"_s,
                u"With %1 %2 the reproducer still fails, in another way than with %3."_s.arg(
                    toolchain.family, status.version, toolchain.label())};
    }
    if (QList{Filed, Confirmed, FixMerged}.contains(filing.state) && status.standing == Standing::Fixed) {
        if (status.note == StatusNote::Caution) {
            return {u"may be fixed: see the cells' cautions"_s, {}};
        }
        return {u"fixed, ticket still open"_s,
                u"The reproducer %1 with %2 %3 on %4, where it failed with %5. This can be closed."_s.arg(
                    passingInWords(finding.values.check, lastStepOf(finding.variant(), toolchain)), toolchain.family,
                    status.version, where, toolchain.label())};
    }
    return {};
}

} // namespace faultline
