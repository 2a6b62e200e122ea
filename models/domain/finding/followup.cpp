#include "models/domain/finding/followup.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/machine/compilerflags.h"
#include "models/domain/vendormessages/diagnosis.h"

namespace faultline {
namespace {

constexpr qint64 daysToAnswer = 30;
constexpr qint64 daysToStayQuiet = 90;

QList<const Cell*> newestFailuresAmong(const Matrix& matrix, const std::function<bool(const QString& family)>& admits)
{
    QList<const Cell*> cells;
    for (const Cell& cell : matrix.cells) {
        if (!cell.showsBug() || !admits(cell.cellKey.toolchain.family)) {
            continue;
        }
        if (!cells.isEmpty() && cells.first()->cellKey.toolchain.release() != cell.cellKey.toolchain.release()) {
            cells.clear();
        }
        cells << &cell;
    }
    return cells;
}

/// Returns the newest failures of the compiler by which a ticket is judged. That is the tracker's own compiler if it
/// shows the bug. Otherwise a ticket at LLVM is about another vendor's compiler that is made from LLVM.
QList<const Cell*> failuresBehind(const Filing& filing, const Matrix& matrix)
{
    if (!filing.vendor) {
        return {};
    }
    QList<const Cell*> named = newestFailuresAmong(matrix, [&](const QString& each) { return each == filing.family; });
    QList<const Cell*> own = newestFailures(matrix, *filing.vendor);
    if (!named.isEmpty() && (own.isEmpty() || vendorOf(filing.family) == filing.vendor)) {
        return named;
    }
    if (!own.isEmpty() || filing.vendor != Vendor::Llvm || !filing.family.isEmpty()) {
        return own;
    }
    QList<QList<const Cell*>> candidates;
    for (const EnumName<Vendor>& vendor : enumNames(Vendor{})) {
        if (const auto cells = newestFailures(matrix, vendor.value); buildsOnLlvm(vendor.value) && !cells.isEmpty()) {
            candidates << cells;
        }
    }
    return candidates.size() == 1 ? candidates.first() : QList<const Cell*>();
}

/// What the runs say about the compiler that a ticket is about.
struct TicketEvidence {
    Toolchain toolchain; ///< This is its newest release that shows the bug.
    QString targets;
    QString message;
    Status status;
    bool isDownstream = false; ///< The ticket is at LLVM, but the compiler is another vendor's.
};

std::optional<TicketEvidence> evidenceBehind(const Filing& filing, const DerivedFinding& finding)
{
    const QList<const Cell*> failing = failuresBehind(filing, finding.matrix);
    if (failing.isEmpty()) {
        return std::nullopt;
    }
    const Toolchain& toolchain = failing.first()->cellKey.toolchain;
    const auto family = std::ranges::find(finding.families, toolchain.family, &FamilyStatus::family);
    QStringList targets;
    for (const Cell* cell : failing) {
        appendOnce(targets, cell->cellKey.target);
    }
    const Cell& first = *failing.first();
    const QString line = first.observation ? diagnose(*first.observation).line : QString();
    static const QRegularExpression folders(uR"((?<![\w.:/])/(?:[\w.+-]+/)+)"_s); // They may be private.
    return TicketEvidence{toolchain, targets.join(u", "_s),
                          withoutAddresses(line.isEmpty() ? first.message : line).remove(folders),
                          family == finding.families.end() ? Status() : family->status,
                          filing.vendor == Vendor::Llvm && vendorOf(toolchain.family) != Vendor::Llvm};
}

FollowUp followUpOfShipped(const Filing& filing, const TicketEvidence& evidence)
{
    const Toolchain& toolchain = evidence.toolchain;
    const QString flag =
        evidence.isDownstream ? u"fixed in LLVM, %1 still fails"_s.arg(toolchain.family) : u"said fixed, still fails"_s;
    if (evidence.status.standing == Standing::Open) {
        const QString question = evidence.isDownstream
                                     ? u"LLVM has shipped a fix for %1. Which release of %2 will have it?"_s.arg(
                                           filing.reference, toolchain.family)
                                     : u"Which release has the fix?"_s;
        return {
            flag,
            u"This still fails with %1 on %2, the newest release that we have a result for there.\n\n%3\n\n%4"_s.arg(
                toolchain.label(), evidence.targets, evidence.message, question)};
    }
    if (evidence.status.standing == Standing::Changed) {
        return {flag, u"With %1 %2 the reproducer still fails, in another way than with %3."_s.arg(
                          toolchain.family, evidence.status.version, toolchain.label())};
    }
    return {};
}

FollowUp followUpOfFixed(const TicketEvidence& evidence, const DerivedFinding& finding)
{
    if (evidence.status.note == StatusNote::Caution) {
        return {u"may be fixed: see the cells' warnings"_s, {}};
    }
    const Toolchain& toolchain = evidence.toolchain;
    const QString passing = u"The reproducer %1 with %2 %3 on %4, where it failed with %5."_s.arg(
        passingInWords(finding.values.check, lastStepOf(finding.variant(), toolchain)), toolchain.family,
        evidence.status.version, evidence.targets, toolchain.label());
    // A vendor may have mended only its own copy of LLVM.
    if (evidence.isDownstream) {
        return {u"fixed in %1, ticket still open"_s.arg(toolchain.family),
                passing + u" We do not know whether the fix is in LLVM itself."_s};
    }
    return {u"fixed, ticket still open"_s, passing + u" This can be closed."_s};
}

} // namespace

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
    return newestFailuresAmong(matrix, [vendor](const QString& family) { return vendorOf(family) == vendor; });
}

FollowUp followUpOf(const Filing& filing, const DerivedFinding& finding)
{
    using enum Filing::State;
    if (filing.reference.isEmpty()) {
        return {u"no id recorded"_s, {}};
    }
    const std::optional<TicketEvidence> evidence = evidenceBehind(filing, finding);
    if (!evidence) {
        return {};
    }
    if (filing.state == FixShipped) {
        return followUpOfShipped(filing, *evidence);
    }
    if (QList{Filed, Confirmed, FixMerged}.contains(filing.state) && evidence->status.standing == Standing::Fixed) {
        return followUpOfFixed(*evidence, finding);
    }
    return {};
}

FollowUp followUpOf(const Filing& filing, const DerivedFinding& finding, const QDateTime& now)
{
    FollowUp followUp = followUpOf(filing, finding);
    const bool wasAnswered = filing.active.isValid();
    const QDateTime since = wasAnswered ? filing.active : filing.opened;
    if (!followUp.flag.isEmpty() || filing.state != Filing::State::Filed || !since.isValid() ||
        since.daysTo(now) < (wasAnswered ? daysToStayQuiet : daysToAnswer)) {
        return followUp;
    }
    followUp = {u"no %1 for %2"_s.arg(wasAnswered ? u"news"_s : u"answer"_s, counted(since.daysTo(now), u"day")),
                u"Is there any news on this?"_s, true};
    if (const auto evidence = evidenceBehind(filing, finding);
        evidence && evidence->status.standing == Standing::Open) {
        followUp.comment += u" It fails with %1 on %2, the newest release that we have a result for there."_s.arg(
            evidence->toolchain.label(), evidence->targets);
    }
    return followUp;
}

} // namespace faultline
