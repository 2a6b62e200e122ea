#include "models/domain/workflow/milestones.h"

#include "models/domain/finding/followup.h"
#include "models/domain/program/comments.h"
#include "models/domain/program/revision.h"

#include <array>

namespace faultline {
namespace {

using State = Milestones::State;

/// A vendor can read a program of this many lines of code as it is.
constexpr qsizetype mostLinesOfShortProgram = 50;
/// A new finding without a control has not been worked on, so it must be shorter to count as reduced.
constexpr qsizetype mostLinesOfRawProgram = 20;

/// Counts no further than it takes to tell that the program is not short.
qsizetype linesOfCode(const Reproducer& program)
{
    constexpr qsizetype longestShortText = 32 << 10;
    qsizetype lines = 0;
    for (const SourceFile& file : program.files) {
        if (lines > mostLinesOfShortProgram || file.text.size() > longestShortText) {
            return mostLinesOfShortProgram + 1;
        }
        lines += std::ranges::count_if(essenceOfLines(file.text, syntaxOf(file.name, program.language)),
                                       [](const QString& line) { return !line.trimmed().isEmpty(); });
    }
    return lines;
}

State reproductionOf(const DerivedFinding& finding)
{
    const bool isReached =
        std::ranges::any_of(finding.matrix.cells, [](const Cell& cell) { return cell.showsBug() && cell.runs > 0; });
    if (isReached) {
        return {Milestone::Reproduced, true, u"A recorded run shows the bug."_s, NextStep::Rerun};
    }
    if (!finding.runs.isEmpty() && finding.values.check.symptoms.isEmpty()) {
        return {Milestone::Reproduced, false, u"It has run. Say which part of the output is the bug."_s,
                NextStep::PointAtOutput};
    }
    return {Milestone::Reproduced, false, u"No recorded run shows the bug yet. Run it on one of your machines."_s,
            NextStep::Rerun};
}

State reductionOf(const DerivedFinding& finding)
{
    const qsizetype lines = linesOfCode(finding.program);
    const std::optional<Dependence>& study = finding.values.dependence;
    if (study && finding.values.program && study->sourceHash == sourceHashOf(finding.program.files)) {
        return {Milestone::Reduced, true, u"The program came from a reduction."_s, NextStep::Reduce};
    }
    const bool isRaw = finding.origin.kind == SourceKind::Own && finding.values.controls.isEmpty() &&
                       finding.imported.controls.isEmpty();
    if (lines > 0 && lines <= (isRaw ? mostLinesOfRawProgram : mostLinesOfShortProgram)) {
        return {Milestone::Reduced, true, u"The program is short: %1 of code."_s.arg(counted(lines, u"line")),
                NextStep::Reduce};
    }
    return {Milestone::Reduced, false, u"Cut the program down to the few lines that show the bug."_s, NextStep::Reduce};
}

bool hasReducedDraft(const DerivedFinding& finding)
{
    const FindingFields& values = finding.values;
    return values.draft && values.dependence && values.dependence->isAbout(*values.draft) &&
           linesOfCode(values.draft->program) < linesOfCode(finding.program);
}

State confirmationOf(const DerivedFinding& finding)
{
    const auto failsWith = [&](Gate gate) {
        return std::ranges::any_of(finding.matrix.cells,
                                   [gate](const Cell& cell) { return cell.showsBug() && cell.gate == gate; });
    };
    QString remark = u"It is flaky, and has failed more than once."_s;
    if (!finding.isConfirmed()) {
        remark = u"Rule out luck: run it again, in another folder and on another node."_s;
    } else if (failsWith(Gate::Confirmed)) {
        remark = u"It fails again in a repeat, in another build folder and on another node."_s;
    } else if (failsWith(Gate::ConfirmedPartial)) {
        remark = u"It fails in three of the four environments. The fourth usually takes a second node."_s;
    }
    return {Milestone::Confirmed, finding.isConfirmed(), remark, NextStep::Confirm};
}

State verdictOf(const DerivedFinding& finding)
{
    QString remark = u"Say whether the specification allows this program."_s;
    if (finding.hasStaleVerdict()) {
        remark = u"The program has changed since its verdict. Give the verdict again if it holds."_s;
    } else if (finding.values.verdict) {
        remark = u"The verdict is “%1”."_s.arg(labelOf(finding.values.verdict->value));
    } else if (finding.isRuledOn()) {
        remark = u"The source says that its legality is %1."_s.arg(finding.imported.legality.words);
    }
    return {Milestone::RuledOn, finding.isRuledOn(), remark, NextStep::GiveVerdict};
}

State reportOf(const DerivedFinding& finding)
{
    if (!finding.values.tickets.isEmpty()) {
        return {Milestone::Reported, true, u"It is reported as %1."_s.arg(ticketsLine(finding.values.tickets)),
                NextStep::ShowTicket};
    }
    if (!filingsOf(finding).isEmpty()) {
        return {Milestone::Reported, false, u"A ticket is drafted. Record its id once you have filed it."_s,
                NextStep::ShowTicket};
    }
    return {Milestone::Reported, false, u"Faultline writes the vendor's ticket from the evidence."_s,
            NextStep::WriteTicket};
}

/// Returns why the finding needs no more work, or an empty text if it does.
QString reasonToStop(const DerivedFinding& finding)
{
    if (!finding.isPublished()) {
        return u"It is set aside, so nothing is left to do."_s;
    }
    if (finding.status.standing == Standing::Fixed) {
        return u"The newest release is correct, so nothing is left to do."_s;
    }
    const std::optional<Verdict>& verdict = finding.values.verdict;
    if (verdict && !finding.hasStaleVerdict() &&
        (verdict->value == Legality::Illegal || verdict->value == Legality::Unspecified)) {
        return u"The specification does not require its result, so there is nothing to report."_s;
    }
    return {};
}

QString withoutCommentMarks(QString line)
{
    static const QRegularExpression marks(uR"(^\s*(?:!+|/\*+|//+|\*+(?!/)|[cC](?=\s|$))|\*+/\s*$)"_s);
    return line.remove(marks).trimmed();
}

} // namespace

EnumNames<Milestone> enumNames(Milestone)
{
    static constexpr auto words = std::to_array<EnumName<Milestone>>({
        {Milestone::Reproduced, u"reproduced", u"Reproduced"},
        {Milestone::Reduced, u"reduced", u"Reduced"},
        {Milestone::Confirmed, u"confirmed", u"Confirmed"},
        {Milestone::RuledOn, u"ruled-on", u"Ruled on"},
        {Milestone::Reported, u"reported", u"Reported"},
        {Milestone::Fixed, u"fixed", u"Fixed"},
    });
    return words;
}

EnumNames<NextStep> enumNames(NextStep)
{
    static constexpr auto words = std::to_array<EnumName<NextStep>>({
        {NextStep::Rerun, u"rerun", u"Run It…"},
        {NextStep::PointAtOutput, u"point", u"Point at the Output…"},
        {NextStep::ReviewDraft, u"review-draft", u"Review the Draft"},
        {NextStep::UseReduction, u"use-reduction", u"Use the Reduced Program"},
        {NextStep::Reduce, u"reduce", u"Reduce…"},
        {NextStep::Confirm, u"confirm", u"Confirm…"},
        {NextStep::GiveVerdict, u"verdict", u"Give a Verdict"},
        {NextStep::WriteTicket, u"write-ticket", u"Write a Ticket…"},
        {NextStep::ShowTicket, u"show-ticket", u"Show the Ticket"},
        {NextStep::GoToOriginal, u"go-to-original", u"Go to the Original"},
        {NextStep::SettleConflict, u"settle-conflict", u"Settle the Conflict"},
    });
    return words;
}

Milestones Milestones::of(const DerivedFinding& finding)
{
    const bool isFixed = finding.status.standing == Standing::Fixed;
    Milestones way{{
        reproductionOf(finding),
        reductionOf(finding),
        confirmationOf(finding),
        verdictOf(finding),
        reportOf(finding),
        {Milestone::Fixed, isFixed,
         isFixed ? finding.status.label() + u'.' : u"It is with the vendor. Run it again when a new release is out."_s,
         NextStep::Rerun},
    }};
    if (!finding.mergeConflicts.isEmpty() || !finding.conflictingFields().isEmpty()) {
        way.next = NextStep::SettleConflict;
        way.advice = u"Keep your value, or take theirs."_s;
    } else if (!finding.values.sameAs.isEmpty()) {
        way.next = NextStep::GoToOriginal;
        way.advice = u"It is a duplicate of %1."_s.arg(finding.values.sameAs);
    } else if (hasReducedDraft(finding)) {
        way.next = NextStep::UseReduction;
        way.advice = u"The draft shows what the reduction left. Undo brings back the original."_s;
    } else if (finding.values.draft) {
        way.next = NextStep::ReviewDraft;
        way.advice = u"A changed program is waiting. Replace the program with it, or discard it."_s;
    } else if (way.advice = reasonToStop(finding); way.advice.isEmpty()) {
        // Once the vendor has it, the steps before that no longer hold anything up.
        const State& open = way.at(Milestone::Reported).isReached
                                ? way.at(Milestone::Fixed)
                                : *std::ranges::find(way.states, false, &State::isReached);
        way.next = open.step;
        way.advice = open.remark;
    }
    return way;
}

QString descriptionOf(const DerivedFinding& finding)
{
    if (!finding.values.summary.trimmed().isEmpty() || finding.program.files.size() != 1) {
        return finding.values.summary.trimmed();
    }
    static const QRegularExpression keyed(uR"(^(?:[a-z_-]+:|-)(?:\s|$))"_s);
    constexpr qsizetype longestHeader = 16 << 10;
    const SourceFile& file = finding.program.files.first();
    const QString start = file.text.left(longestHeader);
    QStringList paragraph;
    for (const QString& line :
         start.split(u'\n').mid(0, leadingCommentLines(start, syntaxOf(file.name, finding.program.language)))) {
        const QString text = withoutCommentMarks(line);
        if (!text.isEmpty() && !text.contains(keyed)) {
            paragraph << text;
        } else if (!paragraph.isEmpty()) {
            break;
        }
    }
    return paragraph.join(u' ');
}

} // namespace faultline
