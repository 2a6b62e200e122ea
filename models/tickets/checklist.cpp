#include "models/tickets/checklist.h"

#include "models/domain/finding/followup.h"
#include "models/domain/planning/gaps.h"
#include "models/tickets/text/argument.h"
#include "models/tickets/text/opening.h"

namespace faultline::tickets {
namespace {

using Remedy = Shortfall::Remedy;

Shortfall forbidding(const QString& text, Remedy remedy, const QList<CellKey>& cellKeys = {})
{
    return {text, remedy, cellKeys, true};
}

QList<Shortfall> shortfallsInVerdict(const Finding& finding, const Values& values)
{
    const std::optional<Verdict>& verdict = finding.values.verdict;
    const Legality claimed = legalityClaimedBy(finding.values.check);
    QList<Shortfall> list;
    if (verdict && verdict->value != claimed) {
        const QString why = verdict->value == Legality::Legal
                                ? u"but the ticket asks the compiler to reject the program"_s
                                : u"so the vendor may answer that the fault is the program's"_s;
        list << forbidding(u"The verdict is “%1”, %2."_s.arg(keyOf(verdict->value), why), Remedy::Rule);
    } else if (!verdict || finding.hasStaleVerdict()) {
        list << Shortfall{verdict ? u"The verdict is stale: the program has changed since."_s
                                  : u"There is no verdict."_s,
                          Remedy::Rule};
    } else if (values[u"reason"_s].isEmpty()) {
        list << Shortfall{u"The verdict gives no reason."_s, Remedy::Rule};
    }
    if (const QString warning = finding.imported.legality.warning(); !warning.isEmpty()) {
        list << Shortfall{warning, Remedy::Rule, {}, finding.imported.legality.key() == u"refuted" && !verdict};
    }
    if (!finding.isPublished()) {
        list << forbidding(u"The finding is set aside."_s, Remedy::Rule);
    }
    return list;
}

QList<Shortfall> shortfallsInCitations(const Finding& finding)
{
    QList<Shortfall> list;
    if (finding.values.citations.isEmpty()) {
        list << Shortfall{u"There is no citation."_s, Remedy::Cite};
    }
    QStringList unchecked;
    qsizetype unquoted = 0;
    for (const auto& [citation, check] : std::views::zip(finding.values.citations, finding.citationChecks)) {
        if (check.fails()) {
            list << Shortfall{u"%1 is left out: %2."_s.arg(citation.label(), labelOf(check.status)), Remedy::Cite};
            continue;
        }
        unquoted += citation.quote.isEmpty() && check.citedText.isEmpty() ? 1 : 0;
        if (check.status == CitationCheck::Status::Unchecked) {
            appendOnce(unchecked, citation.spec + u' ' + citation.version);
        }
    }
    if (!unchecked.isEmpty()) {
        list << Shortfall{u"Citations are unchecked: no PDF of %1 is registered."_s.arg(unchecked.join(u" or "_s)),
                          Remedy::Cite};
    }
    if (unquoted > 0) {
        list << Shortfall{u"There is no quote in %1."_s.arg(counted(unquoted, u"citation")), Remedy::Cite};
    }
    return list;
}

QList<Shortfall> shortfallsInFilings(const Request& request)
{
    const Vendor owner = ownerOf(request.options.tracker);
    QList<Shortfall> list;
    for (const FindingPtr& member : QList{request.finding} + request.sameDefect) {
        for (const Filing& filing : filingsOf(*member)) {
            if (filing.state != Filing::State::Draft && member == request.finding &&
                filing.writtenFor == request.options.tracker) {
                list << Shortfall{
                    u"You have filed this ticket as %1 (%2)."_s.arg(filing.reference, labelOf(filing.state)),
                    Remedy::Tickets};
            } else if (filing.state != Filing::State::Draft && filing.vendor.value_or(owner) == owner) {
                list << Shortfall{u"This bug has a ticket already: %1 (%2), on %3."_s.arg(
                                      filing.reference, labelOf(filing.state), member->id()),
                                  Remedy::Tickets,
                                  {},
                                  filing.vendor.has_value()};
            }
        }
    }
    return list;
}

QList<Shortfall> shortfallsInCell(const Finding& finding, const Lead& lead)
{
    const CellKey& cellKey = lead.cell->cellKey;
    QList<Shortfall> list;
    // No number of runs can confirm a race, so its ticket says how often it fails instead.
    const bool isRace = lead.cell->failsAtTimes && lead.cell->gate == Gate::Nondeterministic;
    if (lead.cell->gate == Gate::ConfirmedPartial && lead.cell->envs == 3) {
        list << Shortfall{
            u"On %1 it is confirmed in three of the four environments. The fourth usually takes a second node."_s.arg(
                cellKey.label()),
            Remedy::Gate,
            {cellKey}};
    } else if (lead.cell->gate != Gate::Confirmed && !isRace) {
        list << Shortfall{
            u"The failure is not confirmed on %1: %2."_s.arg(
                cellKey.label(), lead.cell->gate ? labelOf(*lead.cell->gate) : u"you have not rerun it"_s),
            Remedy::Gate,
            {cellKey}};
    }
    for (const Caution caution : lead.cell->cautions) {
        // With these, the failure may not be the one that the ticket describes.
        const bool misleads =
            QList{Caution::OlderProgram, Caution::RanOnHost, Caution::DirectivesOff, Caution::OtherGpu}.contains(
                caution);
        if (caution != Caution::OneEnvironment && (!isRace || caution != Caution::Intermittent)) {
            list << Shortfall{
                u"Warning on %1: %2."_s.arg(cellKey.label(), labelOf(caution)), Remedy::Gate, {cellKey}, misleads};
        }
    }
    if (finding.controls.isEmpty()) {
        list << Shortfall{u"There is no control: a copy of the program with one change that makes it pass."_s,
                          Remedy::Control};
    } else if (passingControls(finding, lead).isEmpty()) {
        list << Shortfall{u"No control is recorded as passing on %1."_s.arg(cellKey.label()), Remedy::Gate, {cellKey}};
    }
    return list;
}

QList<Shortfall> shortfallsInReleases(const Request& request, const Lead& lead)
{
    const Finding& finding = *request.finding;
    const CellKey& cellKey = lead.cell->cellKey;
    QList<CellKey> installed;
    for (const Machine& machine : request.machines) {
        installed << machine.cellsFor(finding.program);
    }
    Cell newest = *lead.cell;
    std::optional<Cell> upstream;
    for (const Cell& cell : widened(finding.matrix, installed).cells) {
        const Toolchain& toolchain = cell.cellKey.toolchain;
        if (cell.cellKey.target != cellKey.target || cell.state == CellState::NotApplicable) {
            continue;
        }
        if (toolchain.family == cellKey.toolchain.family &&
            std::is_gt(compareVersions(toolchain.release(), newest.cellKey.toolchain.release()))) {
            newest = cell;
        }
        upstream = vendorOf(toolchain.family) == Vendor::Llvm ? cell : upstream;
    }
    QList<Shortfall> list;
    if (!newest.showsBug()) {
        const QString what = newest.state == CellState::Unknown   ? u"has no result"_s
                             : newest.state == CellState::Correct ? passInWords(finding, newest.cellKey.toolchain)
                                                                  : labelOf(newest.state);
        list << Shortfall{
            u"The newest release, %1, %2 on %3."_s.arg(newest.cellKey.toolchain.label(), what, cellKey.target),
            Remedy::Rerun,
            {newest.cellKey},
            newest.isSoundPass()};
    }
    if (lead.vendor() != ownerOf(lead.tracker)) {
        const bool passes = upstream && upstream->isSoundPass();
        list << Shortfall{
            passes ? u"LLVM's own release, %1, does not crash, so the fault may be in the vendor's changes."_s.arg(
                         upstream->cellKey.toolchain.label())
                   : u"LLVM's own compiler has not shown this crash. Its maintainers will ask for that."_s,
            Remedy::Rerun, upstream ? QList{upstream->cellKey} : QList<CellKey>()};
    }
    return list;
}

/// Returns the section that shows a value, on its own or as part of the environment.
QString sectionWith(const Template& form, const QString& value)
{
    for (const QString& name : {value, u"environment"_s}) {
        for (const Template::Paragraph& paragraph : form.paragraphs) {
            if (paragraph.placeholders().contains(name)) {
                return paragraph.name;
            }
        }
    }
    return {};
}

QList<Shortfall> shortfallsInValues(const Lead& lead, const Template& form, const Values& values,
                                    const Composition& ticket)
{
    static const QMap<QString, QString> words{{u"gcc_v"_s, u"the output of gcc -v"_s},
                                              {u"compiler"_s, u"the compiler's own version text"_s},
                                              {u"os"_s, u"the operating system"_s},
                                              {u"cpu"_s, u"the CPU"_s},
                                              {u"rocm_version"_s, u"ROCm version"_s}};
    QList<Shortfall> list;
    QStringList unrecorded;
    for (const QString& name : QStringList{u"program"_s, u"commands"_s, u"expected"_s, u"observed"_s} + form.needs) {
        const QString where = sectionWith(form, name);
        const auto section = std::ranges::find(ticket.sections, where, &Section::name);
        const bool isWritten = section != ticket.sections.end() && section->isEdited &&
                               section->text != section->blank.trimmed() && !section->text.isEmpty();
        const bool isNeedless = name == u"driver_version" && !lead.isOnDevice;
        if (!values[name].isEmpty() || isWritten || isNeedless) {
            continue;
        }
        if (name == u"expected") {
            list << Shortfall{u"Nothing says in words what the right result is."_s,
                              where.isEmpty() ? Remedy::Check : Remedy::AddByHand,
                              {},
                              true,
                              where};
        } else if (name == u"project") {
            list << Shortfall{u"The help desk asks for your project's id. Give the machine one."_s, Remedy::Machine};
        } else if (name == u"program" || name == u"commands" || name == u"observed") {
            list << forbidding(u"Not recorded: %1."_s.arg(name), name == u"program" ? Remedy::Control : Remedy::Rerun,
                               {ticket.cellKey});
        } else if (name != u"job_ids" || !lead.run || lead.run->isImported()) { // A run without a scheduler has no id.
            unrecorded << words.value(name, QString(name).replace(u'_', u' '));
        }
    }
    if (!unrecorded.isEmpty()) {
        list << Shortfall{u"Not recorded: %1. A rerun records what the machine knows."_s.arg(unrecorded.join(u", "_s)),
                          Remedy::Rerun,
                          {ticket.cellKey}};
    }
    if (!form.asks.isEmpty()) {
        list << Shortfall{.text = u"This tracker also asks for %1, which Faultline does not record."_s.arg(
                              form.asks.join(u" and "_s)),
                          .section = u"description"_s};
    }
    return list;
}

/// The bundle is made from the evidence, and does not follow what the triager does to the ticket.
QList<Shortfall> shortfallsInEdits(const Template& form, const Values& values, const Composition& ticket)
{
    QList<Shortfall> list;
    for (const QString& name : {u"program"_s, u"commands"_s, u"expected"_s, u"observed"_s}) {
        const auto section = std::ranges::find(ticket.sections, sectionWith(form, name), &Section::name);
        if (section == ticket.sections.end() || !section->isEdited || section->outdatedBasis) {
            continue;
        }
        const bool isInBundle = (name == u"program" || name == u"commands") && !ticket.bundle.files.isEmpty();
        const bool altersCode = std::ranges::any_of(values[name].parts, [&](const Value::Part& part) {
            return part.kind >= Value::Part::Kind::Code && !section->text.contains(part.text.trimmed());
        });
        if (section->text.isEmpty()) {
            list << Shortfall{
                u"You have left out “%1”."_s.arg(section->label), Remedy::AddByHand, {}, !isInBundle, section->name};
        } else if (isInBundle && altersCode) {
            list << Shortfall{
                u"“%1” now differs from the bundle, and nobody has run your version. Change the finding instead."_s.arg(
                    section->label),
                Remedy::AddByHand,
                {},
                name == u"program",
                section->name};
        }
    }
    return list;
}

QList<Shortfall> shortfallsInText(const Composition& ticket)
{
    // GitHub and Bugzilla refuse anything longer.
    constexpr qsizetype longestTitle = 255;
    constexpr qsizetype longestBody = 65'535;
    QList<Shortfall> list;
    for (const Section& section : ticket.sections) {
        if (section.outdatedBasis) {
            list << Shortfall{u"The facts under “%1” have changed since you edited it."_s.arg(section.label),
                              Remedy::Review,
                              {},
                              true,
                              section.name};
        }
    }
    if (ticket.title.isEmpty() || ticket.title.size() > longestTitle) {
        list << Shortfall{u"The title must have between 1 and %1 characters."_s.arg(longestTitle),
                          Remedy::AddByHand,
                          {},
                          true,
                          titleSection};
    }
    if (ticket.body.size() > longestBody) {
        const Section longest =
            std::ranges::max(ticket.sections, {}, [](const Section& section) { return section.text.size(); });
        list << Shortfall{
            u"The text has %1 characters, and trackers take %2."_s.arg(ticket.body.size()).arg(longestBody),
            Remedy::AddByHand,
            {},
            true,
            longest.name};
    }
    return list;
}

} // namespace

QList<Shortfall> checklistOf(const Request& request, const Lead& lead, const Template& form, const Values& values,
                             const Composition& ticket)
{
    const Finding& finding = *request.finding;
    QList<Shortfall> list =
        shortfallsInVerdict(finding, values) + shortfallsInFilings(request) + shortfallsInText(ticket) +
        shortfallsInEdits(form, values, ticket) + shortfallsInCitations(finding) + shortfallsInReleases(request, lead) +
        shortfallsInCell(finding, lead) + shortfallsInValues(lead, form, values, ticket) + ticket.bundle.shortfalls;
    std::ranges::stable_partition(list, &Shortfall::forbids);
    return list;
}

} // namespace faultline::tickets
