#include "models/workspace/edits.h"

#include <ranges>

namespace faultline::edits {
namespace {

/// An edit that cannot fail.
Edit simple(std::function<void(Editable&)> change)
{
    return {[change = std::move(change)](Editable& values, const EditContext&) -> Result<> {
        change(values);
        return {};
    }};
}

Edit ofCheck(std::function<void(Check&)> change)
{
    return {[change = std::move(change)](Editable& values, const EditContext&) {
        Check& check = values.draft ? values.draft->check : values.check;
        change(check);
        return validate(check);
    }};
}

Edit ofCitation(const Citation& citation, std::function<void(QList<Citation>&, qsizetype)> change)
{
    return {[citation, change = std::move(change)](Editable& values, const EditContext&) -> Result<> {
        const qsizetype index = values.citations.indexOf(citation);
        if (index < 0) {
            return fail(u"The citation %1 is no longer there."_s.arg(citation.label()));
        }
        change(values.citations, index);
        return {};
    }};
}

} // namespace

Edit setTitle(const QString& title)
{
    return {[title](Editable& values, const EditContext&) -> Result<> {
        values.title = title.simplified();
        if (values.title.isEmpty()) {
            return fail(u"A finding needs a title."_s);
        }
        return {};
    }};
}

Edit setSummary(const QString& summary)
{
    return simple([summary](Editable& values) { values.summary = summary; });
}

Edit setNotes(const QString& notes)
{
    return simple([notes](Editable& values) { values.notes = notes; });
}

Edit setWorkaround(const QString& workaround)
{
    return simple([workaround](Editable& values) { values.workaround = workaround; });
}

Edit setSameAs(const QString& id)
{
    return simple([id](Editable& values) { values.sameAs = id.trimmed(); });
}

Edit groupUnder(const QString& id)
{
    return {[root = id.trimmed()](Editable& values, const EditContext& context) -> Result<> {
        values.sameAs = context.finding.id() == root ? values.sameAs : root;
        return {};
    }};
}

Edit setTickets(const QString& line)
{
    return simple([line](Editable& values) { values.tickets = parseTickets(line); });
}

Edit addTickets(const QString& line)
{
    return simple([line](Editable& values) {
        for (const Ticket& ticket : parseTickets(line)) {
            appendOnce(values.tickets, ticket);
        }
    });
}

Edit setVerdict(std::optional<Legality> value, const std::optional<QString>& why)
{
    return {[value, why](Editable& values, const EditContext& context) -> Result<> {
        const Verdict old = values.verdict.value_or(Verdict());
        if (!value) {
            values.verdict.reset();
        } else if (old.value != *value || old.why != why.value_or(old.why) ||
                   old.revision != context.finding.revision) {
            values.verdict = Verdict{*value, why.value_or(old.why), context.author, QDateTime::currentDateTimeUtc(),
                                     context.finding.revision};
        }
        return {};
    }};
}

Edit setVerdictReason(const QString& why)
{
    return {[why](Editable& values, const EditContext& context) -> Result<> {
        if (!values.verdict) {
            return fail(u"Choose a verdict before giving its reason."_s);
        }
        if (values.verdict->why != why) {
            // The revision stays: rewording a reason does not rule on a program that has changed since.
            values.verdict = Verdict{values.verdict->value, why, context.author, QDateTime::currentDateTimeUtc(),
                                     values.verdict->revision};
        }
        return {};
    }};
}

Edit setDisposition(std::optional<DispositionKind> kind, const std::optional<QString>& why)
{
    return simple([kind, why](Editable& values) {
        const QString reason = why.value_or(values.disposition.value_or(Disposition()).why);
        values.disposition = kind.transform([&](DispositionKind value) { return Disposition{value, reason}; });
    });
}

Edit setDispositionReason(const QString& why)
{
    return {[why](Editable& values, const EditContext&) -> Result<> {
        if (!values.disposition) {
            return fail(u"Choose a disposition before giving its reason."_s);
        }
        values.disposition->why = why;
        return {};
    }};
}

Edit addCitations(const QList<Citation>& citations)
{
    return simple([citations](Editable& values) {
        for (const Citation& citation : citations) {
            appendOnce(values.citations, citation);
        }
    });
}

Edit replaceCitation(const Citation& old, const Citation& replacement)
{
    return ofCitation(old, [replacement](QList<Citation>& citations, qsizetype index) {
        const qsizetype twin = citations.indexOf(replacement);
        if (twin < 0) {
            citations[index] = replacement;
        } else if (twin != index) {
            citations.removeAt(index);
        }
    });
}

Edit moveCitation(const Citation& citation, int offset)
{
    return ofCitation(citation, [offset](QList<Citation>& citations, qsizetype index) {
        citations.move(index, std::clamp<qsizetype>(index + offset, 0, citations.size() - 1));
    });
}

Edit removeCitation(const Citation& citation)
{
    return ofCitation(citation, [](QList<Citation>& citations, qsizetype index) { citations.removeAt(index); });
}

Edit setExpectation(const QString& pattern)
{
    return ofCheck([pattern](Check& check) { check.expect = pattern.trimmed().isEmpty() ? QString() : pattern; });
}

Edit setSymptoms(const QString& patterns)
{
    return ofCheck([patterns](Check& check) { check.symptoms = nonBlankLines(patterns); });
}

Edit setCompileSeconds(const QString& seconds)
{
    return ofCheck([seconds](Check& check) { check.compileSeconds = seconds.toInt(); });
}

Edit setRunSeconds(const QString& seconds)
{
    return ofCheck([seconds](Check& check) { check.runSeconds = seconds.toInt(); });
}

Edit setMemoryMib(const QString& mib)
{
    return ofCheck([mib](Check& check) { check.memoryMib = mib.toInt(); });
}

Edit setFlags(const QString& flags)
{
    return simple(
        [flags](Editable& values) { (values.draft ? values.draft->flags : values.flags) = flags.simplified(); });
}

Edit retireOlderEvidence(const Place& place, const QString& why)
{
    return {[place, why](Editable& values, const EditContext& context) -> Result<> {
        const Finding& finding = context.finding;
        QList<Run> runs = finding.runs;
        runs.removeIf([&](const Run& run) {
            return run.place != place || !finding.isCurrent(run) || finding.isRetired(run) || !run.voidText.isEmpty();
        });
        if (why.trimmed().isEmpty()) {
            return fail(u"Give a reason for retiring evidence."_s);
        }
        if (runs.isEmpty() || runs.last().isImported()) {
            return fail(u"Rerun %1 first: there is no newer evidence to keep."_s.arg(place.label()));
        }
        const qsizetype before = values.retirements.size();
        const Cell* cell = finding.matrix.find(place);
        if (cell && cell->report && cell->report->statesResult()) {
            values.retirements << Retirement{
                .place = place, .reported = cell->report->state, .why = why, .revision = finding.revision};
        }
        for (const Run& run : std::as_const(runs)) {
            if (run.job != runs.last().job) {
                values.retirements << Retirement{
                    .place = place, .run = run.id, .why = why, .revision = finding.revision};
            }
        }
        if (values.retirements.size() == before) {
            return fail(u"%1 has no evidence older than its latest rerun."_s.arg(place.label()));
        }
        return {};
    }};
}

Edit voidRun(const QString& runId, const QString& why)
{
    return {[runId, why](Editable& values, const EditContext& context) -> Result<> {
        const Finding& finding = context.finding;
        const auto run = std::ranges::find(finding.runs, runId, &Run::id);
        if (run == finding.runs.end() || !finding.isCurrent(*run) || finding.isRetired(*run)) {
            return fail(u"That run no longer counts."_s);
        }
        if (why.trimmed().isEmpty()) {
            return fail(u"Give a reason for voiding the run."_s);
        }
        values.retirements << Retirement{
            .place = run->place, .run = runId, .why = why.simplified(), .revision = finding.revision};
        return {};
    }};
}

Edit restoreRun(const QString& runId)
{
    return simple([runId](Editable& values) {
        values.retirements.removeIf([&](const Retirement& retirement) { return retirement.run == runId; });
    });
}

Edit moveCell(const Place& place, const QString& why)
{
    return {[place, why](Editable& values, const EditContext& context) -> Result<> {
        const Cell* cell = context.finding.matrix.find(place);
        if (!cell || !isFailure(cell->state)) {
            return fail(u"%1 does not fail, so it cannot be moved."_s.arg(place.label()));
        }
        if (why.trimmed().isEmpty()) {
            return fail(u"Give a reason for moving the cell."_s);
        }
        values.overrules.removeIf([&](const Overrule& overrule) { return overrule.place == place; });
        if (cell->movedWhy.isEmpty()) {
            values.overrules << Overrule{
                place, cell->state == CellState::FailsLike ? CellState::FailsDifferently : CellState::FailsLike,
                why.simplified(), context.finding.revision, failureKey(*cell)};
        }
        return {};
    }};
}

Edit restoreEvidence(const Place& place)
{
    return simple([place](Editable& values) {
        values.retirements.removeIf([&](const Retirement& retirement) { return retirement.place == place; });
        values.overrules.removeIf([&](const Overrule& overrule) { return overrule.place == place; });
    });
}

Edit keepMine(Field field)
{
    Edit edit = simple([](Editable&) {});
    edit.reaffirm = field;
    return edit;
}

Edit takeSource(Field field)
{
    return {[field](Editable& values, const EditContext& context) -> Result<> {
        copyField(field, context.finding.undecided, values);
        return {};
    }};
}

Edit takeRival(Field field)
{
    return {[field](Editable& values, const EditContext& context) -> Result<> {
        const QList<Rival>& rivals = context.finding.rivals;
        const auto rival = std::ranges::find(rivals, field, [](const Rival& other) { return other.decision.field; });
        if (rival == rivals.end()) {
            return fail(u"That conflict is settled already."_s);
        }
        copyField(field, rival->decision.value, values);
        return {};
    }};
}

} // namespace faultline::edits
