#include "models/tickets/composition.h"

#include "models/domain/finding/controls.h"
#include "models/domain/finding/followup.h"
#include "models/domain/planning/gaps.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/tickets/text/values.h"

namespace faultline::tickets {
namespace {

using Remedy = Shortfall::Remedy;

Scrubber scrubberFor(const Request& request)
{
    QStringList users{request.user};
    QStringList hosts;
    for (const Machine& machine : request.machines) {
        users << machine.ssh.section(u'@', 0, -2);
        hosts << machine.ssh.section(u'@', -1);
        if (!machine.ssh.isEmpty()) {
            hosts << machine.name;
        }
    }
    for (const Run& run : request.finding->runs) {
        hosts << run.node << run.node.section(u'.', 0, 0);
        if (run.isImported()) {
            hosts << run.machine;
        }
    }
    hosts.removeDuplicates();
    return request.keepsPrivate ? Scrubber() : Scrubber(users, hosts);
}

QList<Shortfall> shortfallsInDecisions(const Request& request)
{
    const Finding& finding = *request.finding;
    const std::optional<Verdict>& verdict = finding.values.verdict;
    QList<Shortfall> list;
    if (!verdict || finding.hasStaleVerdict()) {
        list << Shortfall{verdict ? u"The verdict is stale: the program has changed since."_s
                                  : u"There is no verdict."_s,
                          Remedy::Rule};
    } else if (verdict->value !=
               (finding.values.check.expect.startsWith(u"refused") ? Legality::Illegal : Legality::Legal)) {
        list << Shortfall{u"The verdict is “%1”."_s.arg(keyOf(verdict->value)), Remedy::Rule};
    }
    if (const QString warning = finding.imported.legality.warning(); !warning.isEmpty()) {
        list << Shortfall{warning, Remedy::Rule};
    }
    if (!finding.isPublished()) {
        list << Shortfall{u"The finding is set aside."_s, Remedy::Rule};
    }
    if (finding.values.citations.isEmpty()) {
        list << Shortfall{u"There is no citation."_s, Remedy::Cite};
    }
    QStringList unchecked;
    for (const auto& [citation, check] : std::views::zip(finding.values.citations, finding.citationChecks)) {
        if (check.fails()) {
            list << Shortfall{u"%1 is left out: %2."_s.arg(citation.label(), labelOf(check.status)), Remedy::Cite};
        } else if (check.status == CitationCheck::Status::Unchecked) {
            appendOnce(unchecked, citation.spec + u' ' + citation.version);
        }
    }
    if (!unchecked.isEmpty()) {
        list << Shortfall{u"Citations are unchecked: no PDF of %1 is registered."_s.arg(unchecked.join(u" or "_s)),
                          Remedy::Cite};
    }
    for (const FindingPtr& member : QList{request.finding} + request.sameDefect) {
        for (const Filing& filing : filingsOf(*member)) {
            if (filing.state != Filing::State::Draft &&
                filing.vendor.value_or(ownerOf(request.tracker)) == ownerOf(request.tracker)) {
                list << Shortfall{u"This defect has a ticket already: %1 (%2), on %3."_s.arg(
                                      filing.reference, labelOf(filing.state), member->id()),
                                  Remedy::Tickets};
            }
        }
    }
    return list;
}

QList<Shortfall> shortfallsInRuns(const Request& request, const Lead& lead)
{
    const Finding& finding = *request.finding;
    const CellKey& cellKey = lead.cell->cellKey;
    QList<Shortfall> list;
    // No number of runs can confirm a race, so its ticket says how often it fails instead.
    const bool isRace = lead.cell->failsAtTimes && lead.cell->gate == Gate::Nondeterministic;
    if (lead.cell->gate != Gate::Confirmed && !isRace) {
        list << Shortfall{
            u"The gate is incomplete on %1: %2."_s.arg(
                cellKey.label(), lead.cell->gate ? labelOf(*lead.cell->gate) : u"no run here stands behind the cell"_s),
            Remedy::Gate,
            {cellKey}};
    }
    for (const Caution caution : lead.cell->cautions) {
        if (caution != Caution::OneEnvironment) {
            list << Shortfall{u"Caution on %1: %2."_s.arg(cellKey.label(), labelOf(caution)), Remedy::Gate, {cellKey}};
        }
    }
    QList<CellKey> installed;
    for (const Machine& machine : request.machines) {
        installed << machine.cellsFor(finding.program);
    }
    Cell newest = *lead.cell;
    for (const Cell& cell : widened(finding.matrix, installed).cells) {
        if (cell.cellKey.target == cellKey.target && cell.cellKey.toolchain.family == cellKey.toolchain.family &&
            cell.state != CellState::NotApplicable &&
            std::is_gt(compareVersions(cell.cellKey.toolchain.release(), newest.cellKey.toolchain.release()))) {
            newest = cell;
        }
    }
    if (!newest.showsBug()) {
        const QString what = newest.state == CellState::Unknown   ? u"has no result"_s
                             : newest.state == CellState::Correct ? u"runs it correctly"_s
                                                                  : labelOf(newest.state);
        list << Shortfall{
            u"The newest release, %1, %2 on %3."_s.arg(newest.cellKey.toolchain.label(), what, cellKey.target),
            Remedy::Rerun,
            {newest.cellKey}};
    }
    if (finding.controls.isEmpty()) {
        list << Shortfall{u"There is no control."_s, Remedy::Control};
    } else if (passingControls(finding, lead).isEmpty()) {
        list << Shortfall{u"No control is recorded as passing on %1."_s.arg(cellKey.label()), Remedy::Gate, {cellKey}};
    }
    return list;
}

QList<Shortfall> shortfallsInValues(const Values& values, const Template& form, const Lead& lead)
{
    QList<Shortfall> list;
    for (const QString& name : QStringList{u"program"_s, u"commands"_s, u"expected"_s, u"observed"_s} + form.needs) {
        if (values[name].text.isEmpty() && values[name].blocks.isEmpty()) {
            const Remedy remedy = name == u"expected"  ? Remedy::Check
                                  : name == u"program" ? Remedy::Control
                                                       : Remedy::Rerun;
            list << Shortfall{
                u"Not recorded: %1."_s.arg(QString(name).replace(u'_', u' ').replace(u"rocm"_s, u"ROCm"_s)),
                remedy,
                {lead.cell->cellKey}};
        }
    }
    if (!form.asks.isEmpty()) {
        list << Shortfall{
            u"This tracker also asks for %1, which Faultline does not record."_s.arg(form.asks.join(u" and "_s))};
    }
    return list;
}

} // namespace

Result<Composition> compose(const Request& request)
{
    const Result<Lead> lead = Lead::of(*request.finding, request.tracker);
    if (!lead) {
        return fail(lead);
    }
    Scrubber scrubber = scrubberFor(request);
    const Values values = valuesOf(*request.finding, *lead, scrubber);
    const Result<Template> form = Template::parse(request.templateText, values);
    if (!form) {
        return fail(u"template: "_s + form.error().message);
    }
    Composition ticket{form->titleWith(values), form->bodyWith(values)};
    ticket.link = form->linkWith(values, ticket.title, ticket.body);
    ticket.shortfalls =
        shortfallsInDecisions(request) + shortfallsInRuns(request, *lead) + shortfallsInValues(values, *form, *lead);
    ticket.bundle = bundleOf(*request.finding, *lead, ShownProgram(*request.finding, scrubber), scrubber);
    ticket.cellKey = lead->cell->cellKey;
    ticket.tellingLine =
        scrubber.text(lead->cell->observation ? diagnose(*lead->cell->observation).line : lead->cell->message);
    ticket.removed = scrubber.removed();
    return ticket;
}

} // namespace faultline::tickets
