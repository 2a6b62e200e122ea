#include "models/workspace/edit/edits.h"

#include <ranges>

namespace faultline::edits {
namespace {

/// Returns an edit that cannot fail.
Edit simple(std::function<void(FindingFields&)> change)
{
    return {[change = std::move(change)](FindingFields& values, const EditContext&) -> Result<> {
        change(values);
        return {};
    }};
}

Edit restingOn(Premises premises, Edit edit)
{
    edit.premises = std::move(premises);
    return edit;
}

/// Marks an edit that touches only the items that it names, so that changes to the rest of the list do not refuse it.
Edit itemwise(Edit edit)
{
    return restingOn({.changedFields = false}, std::move(edit));
}

/// Returns the premises for choosing a side of a conflict: both sides must still be the ones that were shown.
Premises sidesOfConflict(Field field)
{
    const auto otherSides = [field](const Finding& finding) {
        QList<FindingFields> sides{finding.undecided};
        for (const MergeConflict& mergeConflict : finding.mergeConflicts) {
            if (mergeConflict.decision.field == field) {
                sides << mergeConflict.decision.value;
            }
        }
        return sides;
    };
    return {.fields = {field}, .compare = [field, otherSides](const Finding& shown, const Finding& now) {
                const bool same =
                    std::ranges::equal(otherSides(shown), otherSides(now), std::bind_front(readsTheSame, field));
                return same ? QString() : u"The conflict over the %1 has changed."_s.arg(labelOf(field));
            }};
}

Edit ofCheck(std::function<void(Check&)> change)
{
    return restingOn({.fields = {Field::Draft}},
                     {[change = std::move(change)](FindingFields& values, const EditContext&) {
                         Check& check = values.draft ? values.draft->check : values.check;
                         change(check);
                         return validate(check);
                     }});
}

Edit ofCitation(const Citation& citation, std::function<void(QList<Citation>&, qsizetype)> change)
{
    return itemwise({[citation, change = std::move(change)](FindingFields& values, const EditContext&) -> Result<> {
        const qsizetype index = values.citations.indexOf(citation);
        if (index < 0) {
            return fail(u"The citation %1 is no longer there."_s.arg(citation.label()));
        }
        change(values.citations, index);
        return {};
    }});
}

QStringList withTags(QStringList tags, const QString& line)
{
    static const QRegularExpression between(uR"([\s,;"“”]+#?|^#)"_s);
    for (const QString& tag : line.split(between, Qt::SkipEmptyParts)) {
        if (!tags.contains(tag, Qt::CaseInsensitive)) {
            tags << tag;
        }
    }
    return tags;
}

} // namespace

Edit setTitle(const QString& title)
{
    return {[title](FindingFields& values, const EditContext&) -> Result<> {
        values.title = title.simplified();
        if (values.title.isEmpty()) {
            return fail(u"A finding needs a title."_s);
        }
        return {};
    }};
}

Edit setSummary(const QString& summary)
{
    return simple([summary](FindingFields& values) { values.summary = summary; });
}

Edit setNotes(const QString& notes)
{
    return simple([notes](FindingFields& values) { values.notes = notes; });
}

Edit setWorkaround(const QString& workaround)
{
    return simple([workaround](FindingFields& values) { values.workaround = workaround; });
}

Edit setSameAs(const QString& id)
{
    return simple([id](FindingFields& values) { values.sameAs = id.trimmed(); });
}

Edit groupUnder(const QString& id)
{
    return {[root = id.trimmed()](FindingFields& values, const EditContext& context) -> Result<> {
        values.sameAs = context.finding.id() == root ? values.sameAs : root;
        return {};
    }};
}

Edit setTags(const QString& line)
{
    return simple([line](FindingFields& values) { values.tags = withTags({}, line); });
}

Edit addTags(const QString& line)
{
    return itemwise(simple([line](FindingFields& values) { values.tags = withTags(values.tags, line); }));
}

Edit setOwner(const QString& owner)
{
    return simple([owner](FindingFields& values) { values.owner = owner.simplified(); });
}

Edit setStarred(bool starred)
{
    return itemwise(simple([starred](FindingFields& values) { values.starred = starred; }));
}

Edit setTickets(const QString& line)
{
    return simple([line](FindingFields& values) { values.tickets = parseTickets(line); });
}

Edit addTickets(const QString& line)
{
    return itemwise(simple([line](FindingFields& values) {
        for (const Ticket& ticket : parseTickets(line)) {
            appendOnce(values.tickets, ticket);
        }
    }));
}

Edit setVerdict(std::optional<Legality> value, const std::optional<QString>& why)
{
    Edit edit{[value, why](FindingFields& values, const EditContext& context) -> Result<> {
        // A verdict that replaces a maintainer's ruling is the triager's own, and inherits nothing from the ruling.
        const bool isRuling = values.verdict == context.finding.imported.values.verdict;
        const Verdict old = isRuling ? Verdict() : values.verdict.value_or(Verdict());
        if (!value) {
            values.verdict.reset();
        } else if (old.value != *value || old.why != why.value_or(old.why) ||
                   old.revision != context.finding.revision) {
            values.verdict = Verdict{*value, why.value_or(old.why), context.author, QDateTime::currentDateTimeUtc(),
                                     context.finding.revision};
        }
        return {};
    }};
    edit.premises.program = value.has_value();
    if (value && !why) {
        edit.chooses = Field::Verdict;
    }
    return edit;
}

Edit setVerdictReason(const QString& why)
{
    Edit edit{[why](FindingFields& values, const EditContext& context) -> Result<> {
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
    edit.premises.fields = {Field::Verdict};
    edit.explains = Field::Verdict;
    return edit;
}

Edit setDisposition(std::optional<DispositionKind> kind, const std::optional<QString>& why)
{
    Edit edit = simple([kind, why](FindingFields& values) {
        const QString reason = why.value_or(values.disposition.value_or(Disposition()).why);
        values.disposition = kind.transform([&](DispositionKind value) { return Disposition{value, reason}; });
    });
    if (kind && !why) {
        edit.chooses = Field::Disposition;
    }
    return edit;
}

Edit setDispositionReason(const QString& why)
{
    Edit edit = {[why](FindingFields& values, const EditContext&) -> Result<> {
        if (!values.disposition) {
            return fail(u"Choose what to set it aside as before giving the reason."_s);
        }
        values.disposition->why = why;
        return {};
    }};
    edit.explains = Field::Disposition;
    return edit;
}

Edit addCitations(const QList<Citation>& citations)
{
    return itemwise(simple([citations](FindingFields& values) {
        for (const Citation& citation : citations) {
            appendOnce(values.citations, citation);
        }
    }));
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
    return restingOn({.fields = {Field::Draft}}, simple([flags](FindingFields& values) {
                         (values.draft ? values.draft->flags : values.flags) = flags.simplified();
                     }));
}

Edit setVariables(const QString& lines)
{
    return restingOn(
        {.fields = {Field::Draft}}, {[lines](FindingFields& values, const EditContext&) {
            return (values.draft ? values.draft->extras : values.extras).setVariables(nonBlankLines(lines));
        }});
}

Edit setFamilyFlags(const QString& lines)
{
    return restingOn({.fields = {Field::Draft}}, {[lines](FindingFields& values, const EditContext&) {
                         return (values.draft ? values.draft->extras : values.extras).setFlags(nonBlankLines(lines));
                     }});
}

Edit setPatterns(const QString& expect, const QStringList& symptoms)
{
    return {[expect, symptoms](FindingFields& values, const EditContext&) {
        // A draft that has not changed the check would otherwise bring the old one back when it is kept.
        if (values.draft && values.draft->check.patterns() == values.check.patterns()) {
            values.draft->check.expect = expect;
            values.draft->check.symptoms = symptoms;
        }
        values.check.expect = expect;
        values.check.symptoms = symptoms;
        return validate(values.check);
    }};
}

Edit removeFinding()
{
    return {[](FindingFields& values, const EditContext& context) -> Result<> {
        if (context.finding.origin.kind == SourceKind::Checkout && !context.finding.origin.gone) {
            return fail(
                u"%1 comes from %2, so it cannot be deleted here. Set it aside under Decision, or delete its file there."_s
                    .arg(context.finding.id(), labelOf(context.finding.origin.kind)));
        }
        values.removed = true;
        return {};
    }};
}

Edit restoreFinding()
{
    Edit edit{[](FindingFields& values, const EditContext& context) -> Result<> {
        if (!std::exchange(values.removed, false)) {
            return fail(u"%1 has not been removed."_s.arg(context.finding.id()));
        }
        return {};
    }};
    edit.appliesToRemoved = true;
    return edit;
}

Edit keepMine(Field field)
{
    Edit edit = simple([](FindingFields&) {});
    edit.reaffirm = field;
    edit.premises = sidesOfConflict(field);
    return edit;
}

Edit takeSource(Field field)
{
    return restingOn(sidesOfConflict(field), {[field](FindingFields& values, const EditContext& context) -> Result<> {
                         copyField(field, context.finding.undecided, values);
                         return {};
                     }});
}

Edit takeMerged(Field field)
{
    return restingOn(sidesOfConflict(field), {[field](FindingFields& values, const EditContext& context) -> Result<> {
                         const QList<MergeConflict>& mergeConflicts = context.finding.mergeConflicts;
                         const auto mergeConflict = std::ranges::find(
                             mergeConflicts, field, [](const MergeConflict& other) { return other.decision.field; });
                         if (mergeConflict == mergeConflicts.end()) {
                             return fail(u"That conflict is settled already."_s);
                         }
                         copyField(field, mergeConflict->decision.value, values);
                         return {};
                     }});
}

} // namespace faultline::edits
