#include "models/tickets/evidence/lead.h"

#include "models/domain/base/gpumodel.h"
#include "models/domain/finding/controls.h"
#include "models/domain/machine/compilerflags.h"

namespace faultline::tickets {
namespace {

/// Returns true if the compiler crashed, and may have done so in code that it shares with LLVM.
bool crashesInLlvm(const Finding& finding, const Cell& cell)
{
    static const QRegularExpression ofLlvm(uR"(LLVM ERROR|llvm::|llvm/|Stack dump:|PLEASE submit a bug report)"_s);
    const std::optional<Vendor> vendor = vendorOf(cell.cellKey.toolchain.family);
    if (!vendor || !buildsOnLlvm(*vendor) ||
        diagnosisOf(finding, cell).value_or(Diagnosis()).kind != FailureClass::CompilerCrash) {
        return false;
    }
    // AMD's compilers are LLVM's own. So are the C and C++ front ends of HPE and Intel, but not their Fortran.
    const bool isClang = vendor != Vendor::Nvidia && finding.program.language != Language::Fortran;
    return vendor == Vendor::Amd || isClang ||
           (cell.observation ? cell.observation->body() : cell.message).contains(ofLlvm);
}

bool isDeviceCell(const Finding& finding, const Lead& lead)
{
    static const QRegularExpression device(u"offload|device|gpu"_s, anyCase);
    if (lead.run && lead.run->setup) {
        return lead.run->setup->device;
    }
    const auto target = std::ranges::find(finding.matrix.targets, lead.cell->cellKey.target, &Target::name);
    return target->name.contains(device) || !gpusNamedIn(target->name + u' ' + target->arch).isEmpty() ||
           std::ranges::any_of(lead.commands.simplified().split(u' '), isOffloadOption);
}

Lead leadAt(const Finding& finding, Tracker tracker, const Cell& cell)
{
    Lead lead{tracker, &cell};
    for (const ShownCommands& shown : finding.commands) {
        if (shown.cellKey == cell.cellKey && !shown.runsCorrectly) {
            lead.commands = shown.lines.join(u'\n');
        }
    }
    bool isTheShownRun = false; // The ticket quotes the cell's output, so the commands should be that run's.
    for (const Run& run : finding.runs) {
        if (run.cellKey == cell.cellKey && finding.counts(run) && cell.isShownBy(run) && !run.commands.isEmpty() &&
            (!isTheShownRun || run.observation == cell.observation)) {
            lead.run = &run;
            lead.commands = run.commands;
            isTheShownRun = run.observation == cell.observation && !run.isImported();
        }
    }
    lead.isOnDevice = isDeviceCell(finding, lead);
    return lead;
}

} // namespace

bool CellChoice::fits(const CellKey& cellKey) const
{
    return (toolchain.isEmpty() || toolchain == cellKey.toolchain.label() || toolchain == cellKey.toolchain.family) &&
           (target.isEmpty() || target == cellKey.target);
}

Result<Lead> Lead::of(const Finding& finding, Tracker tracker, const CellChoice& choice)
{
    const QList<const Cell*> all = reportableCells(finding, tracker);
    if (all.isEmpty()) {
        return fail(
            u"There is nothing to report to %1: none of the compilers that it takes is recorded as showing %2."_s.arg(
                labelOf(tracker), finding.id()));
    }
    QList<Lead> leads;
    QStringList labels;
    for (const Cell* cell : all) {
        labels << cell->cellKey.label();
        if (choice.fits(cell->cellKey)) {
            leads << leadAt(finding, tracker, *cell);
        }
    }
    if (leads.isEmpty()) {
        return fail(u"No such cell shows the bug. For %1 there are: %2."_s.arg(labelOf(tracker), labels.join(u"; "_s)));
    }
    const auto isOfOthers = [&](const Lead& lead) { return lead.vendor() != ownerOf(tracker); };
    if (!std::ranges::all_of(leads, isOfOthers)) {
        leads.removeIf(isOfOthers);
    }
    const Toolchain newest = leads.last().cell->cellKey.toolchain;
    return std::ranges::max(leads, {}, [&](const Lead& lead) {
        const Toolchain& toolchain = lead.cell->cellKey.toolchain;
        return std::tuple(toolchain.family == newest.family && toolchain.release() == newest.release(), lead.isOnDevice,
                          !lead.commands.isEmpty(), lead.cell->state == CellState::FailsLike, lead.cell->envs);
    });
}

QList<const Cell*> reportableCells(const Finding& finding, Tracker tracker)
{
    QList<const Cell*> cells;
    for (const Cell& cell : finding.matrix.cells) {
        if (cell.showsBug() && (vendorOf(cell.cellKey.toolchain.family) == ownerOf(tracker) ||
                                (tracker == Tracker::Llvm && crashesInLlvm(finding, cell)))) {
            cells << &cell;
        }
    }
    return cells;
}

std::optional<Tracker> likeliestTracker(const Finding& finding)
{
    const QList<Vendor> named = vendorsNamedIn(finding.values.title);
    std::optional<Tracker> best;
    int bestScore = 0;
    for (const EnumName<Tracker>& name : enumNames(Tracker{})) {
        if (const Result<Lead> lead = Lead::of(finding, name.value)) {
            const bool isBegun = std::ranges::contains(finding.values.wordings, name.value, &TicketWording::tracker);
            const bool isOwn = lead->vendor() == ownerOf(name.value);
            const int score = 1 + (isBegun ? 4 : 0) + (isOwn ? 2 : 0) + (named.contains(lead->vendor()) ? 1 : 0);
            if (score > bestScore) {
                best = name.value;
                bestScore = score;
            }
        }
    }
    return best;
}

std::optional<Diagnosis> diagnosisOf(const Finding& finding, const Cell& cell)
{
    if (cell.observation) {
        return diagnose(*cell.observation);
    }
    Diagnosis guess = diagnose(observationOfOutput(messageLinesOf(cell).toUtf8()));
    if (!guess.pieces.isEmpty() && guess.kind != FailureClass::WrongAnswer) {
        // A page does not say how the run ended, but AMD's runtime always aborts after this message.
        guess.kind =
            guess.line.contains(u"memory access fault", Qt::CaseInsensitive) ? FailureClass::Crash : guess.kind;
        return guess;
    }
    guess.line = cell.message.simplified();
    if (cell.state != CellState::FailsLike) {
        return std::nullopt;
    }
    for (const EnumName<FailureClass>& name : enumNames(FailureClass{})) {
        if (name.label == finding.failure) {
            guess.kind = name.value;
            return guess;
        }
    }
    // An answer that has the expected words with other numbers is a wrong one.
    static const QRegularExpression number(uR"([-+]?\d[\d.eE+-]*|\s)"_s);
    const QString expected = QString(finding.imported.expected).remove(number);
    guess.kind = FailureClass::WrongAnswer;
    const bool isAnswer = !expected.isEmpty() && QString(cell.message).remove(number).contains(expected);
    return isAnswer || cell.message.contains(u"check=fail") ? std::optional(guess) : std::nullopt;
}

bool namesOtherVendor(const QString& text, Vendor vendor)
{
    // AMD's compilers are also called clang and flang.
    return std::ranges::any_of(vendorsNamedIn(text), [&](Vendor other) {
        return other != vendor && (other != Vendor::Llvm || vendor != Vendor::Amd);
    });
}

bool isAboutOtherVendor(const QString& text, const Finding& finding, Vendor vendor)
{
    QList<Vendor> named = vendorsNamedIn(text);
    if (named.contains(vendor) || !namesOtherVendor(text, vendor)) {
        return false;
    }
    for (const Toolchain& witness : witnessesOf(finding.matrix)) {
        named.removeIf([&](Vendor other) { return other == vendorOf(witness.family); });
    }
    return !named.isEmpty();
}

QString messageLinesOf(const Cell& cell)
{
    static const QRegularExpression startOfLine(
        uR"( (?=ACC: |OFFLOAD ERROR|Kernel '|Use 'OFFLOAD|libgomp: |Libomptarget ))"_s);
    return QString(cell.message).replace(startOfLine, u"\n"_s);
}

QList<Control> passingControls(const Finding& finding, const Lead& lead)
{
    QList<Control> controls = finding.controls;
    controls.removeIf([&](const Control& control) {
        Check check = control.variant.value_or(Variant()).check;
        check.affected.reset();
        const Matrix matrix = buildMatrix({.check = check, .grid = finding.grid, .runs = runsOf(control, finding)});
        const Cell* cell = matrix.find(lead.cell->cellKey);
        return !cell || cell->state != CellState::Correct;
    });
    return controls;
}

} // namespace faultline::tickets
