#include "models/workspace/edit/editguard.h"

namespace faultline {
namespace {

constexpr qsizetype longestQuotedValue = 200;
constexpr qsizetype mostOutdatedNamed = 8;

QString changeOfField(Field field, const FindingFields& now)
{
    QString value = describeField(field, now).simplified();
    if (value.isEmpty()) {
        return u"The %1 has been cleared."_s.arg(labelOf(field));
    }
    if (value.size() > longestQuotedValue) {
        value = value.first(longestQuotedValue) + u'…';
    }
    const QString author = field == Field::Verdict && now.verdict ? u" by "_s + now.verdict->author : QString();
    return u"The %1 has been changed%2 to “%3”."_s.arg(labelOf(field), author, value);
}

/// Returns a sentence about the first premise that no longer holds, or an empty text. `edited` is what the edit makes
/// of the finding's values.
QString brokenPremise(const Premises& premises, const ShownFinding& shown, const Finding& now,
                      const FindingFields& edited)
{
    if (premises.program && shown.revision != now.revision) {
        return shown.revision.isEmpty() ? u"The finding has been imported again."_s : u"The program has changed."_s;
    }
    for (const EnumName<Field>& word : enumNames(Field{})) {
        const Field field = word.value;
        const bool matters =
            premises.fields.contains(field) || (premises.changedFields && !sameField(field, edited, now.values));
        if (matters && (shown.unseenFields.contains(field) || !readsTheSame(field, shown.values, now.values))) {
            return changeOfField(field, now.values);
        }
    }
    return premises.compare && shown.snapshot ? premises.compare(*shown.snapshot, now) : QString();
}

QString refusalOfEdit(const QStringList& changes)
{
    QStringList named = changes.mid(0, mostOutdatedNamed);
    if (changes.size() > named.size()) {
        named << u"The same goes for %1."_s.arg(counted(changes.size() - named.size(), u"other finding"));
    }
    return u"Your edit was not stored, because of a change that you had not seen. "_s + named.join(u' ');
}

/// Names what was lost, because a locked workspace fails an edit long after the user has moved on.
QString failureOfEdit(const QStringList& ids, const Edit& edit, const QString& cause)
{
    return u"Your %1 for %2 was not stored. %3"_s.arg(edit.chooses ? labelOf(*edit.chooses) : u"edit"_s,
                                                      nameOfFindings(ids), cause);
}

QString refusalOfReplay(EditKind kind, const std::optional<UndoStep>& step)
{
    const QString verb = keyOf(kind);
    if (!step) {
        return u"The workspace has changed since you looked, and there is nothing left to %1."_s.arg(verb);
    }
    return u"Nothing was %1ne, because the workspace has changed since you looked. The next step to %1 is the change that %2 made to the %3. Ask again to %1 that."_s
        .arg(verb, step->author, step->label());
}

} // namespace

Result<> EditGuard::start(Workspace& workspace)
{
    for (const EditKind kind : {EditKind::Undo, EditKind::Redo}) {
        const Result<QList<qint64>> steps = workspace.replayableSteps(kind);
        knownSteps(kind) = steps.value_or(QList<qint64>());
        if (!steps) {
            return fail(steps);
        }
    }
    return {};
}

ShownPtr EditGuard::show(const FindingPtr& finding)
{
    auto shown =
        std::make_shared<ShownFinding>(ShownFinding{finding->id(), finding, finding->values, finding->revision});
    m_shown.removeIf([](const std::weak_ptr<ShownFinding>& other) { return other.expired(); });
    m_shown << shown;
    return shown;
}

Result<QList<ShownPtr>> EditGuard::showListed(Workspace& workspace, const QStringList& ids, journal::Position listed)
{
    QList<ShownPtr> list;
    const auto add = [&](const Finding& finding, const journal::News& news) {
        ShownFinding shown{finding.id(), nullptr, finding.values, finding.revision};
        for (const auto& [step, field] : news.edits) {
            if (!m_undoable.contains(step)) {
                shown.unseenFields << field;
            }
        }
        if (news.imported || shown.unseenFields.contains(Field::Program)) {
            shown.revision.clear();
        }
        list << std::make_shared<ShownFinding>(shown);
    };
    return workspace.visitSince(ids, listed, add).transform([&] { return list; });
}

Result<> EditGuard::showStep(Workspace& workspace, EditKind kind, qint64 step)
{
    return workspace.undoState().transform([&](const UndoState& state) {
        if (state.next(kind).value_or(UndoStep()).id != step) {
            return;
        }
        // Steps are undone from the latest, and redone from the earliest.
        QList<qint64>& known = knownSteps(kind);
        known.removeIf(
            [&](qint64 other) { return step == 0 || (kind == EditKind::Undo ? other >= step : other <= step); });
        if (step != 0) {
            known << step;
        }
    });
}

EditOutcome EditGuard::edit(Workspace& workspace, const QStringList& ids, const Edit& edit,
                            const QList<ShownPtr>& shown)
{
    EditOutcome outcome;
    if (edit.explains && m_unstoredChoices.contains({ids.value(0), *edit.explains})) {
        outcome = {fail(u"Your reason for %1 was not stored, because its %2 was not."_s.arg(ids.first(),
                                                                                            labelOf(*edit.explains))),
                   true};
    } else {
        outcome = editIfAsShown(workspace, ids, edit, shown);
    }
    if (edit.chooses) {
        noteChoice(ids, *edit.chooses, outcome.result);
    }
    if (outcome.isUnexpectedFailure() && !edit.isRetry) {
        ++m_refusals;
    }
    if (!outcome.result && outcome.result.error().retryable) {
        outcome.result.error().message = failureOfEdit(ids, edit, outcome.result.error().message);
    }
    return outcome;
}

void EditGuard::noteChoice(const QStringList& ids, Field field, const Result<>& result)
{
    for (const QString& id : ids) {
        if (result) {
            m_unstoredChoices.erase({id, field});
        } else if (result.error().retryable) {
            m_unstoredChoices.emplace(id, field);
        }
    }
}

EditOutcome EditGuard::editIfAsShown(Workspace& workspace, const QStringList& ids, const Edit& edit,
                                     const QList<ShownPtr>& shown)
{
    QHash<QString, ShownPtr> shownById;
    for (const ShownPtr& each : shown) {
        shownById[each->id] = each;
    }
    QStringList outdated;
    QList<OwnChange> changes;
    Edit guarded = edit;
    guarded.apply = [&](FindingFields& values, const EditContext& context) -> Result<> {
        const Finding& now = context.finding;
        const Result<> applied = edit.apply(values, context);
        const ShownPtr known = shownById.value(now.id());
        if (const QString broken = known ? brokenPremise(edit.premises, *known, now, values) : QString();
            !broken.isEmpty()) {
            outdated << u"%1: %2"_s.arg(now.id(), broken);
        }
        if (!outdated.isEmpty()) {
            // It fails only at the last finding, so that the refusal can name all that have changed.
            return now.id() == ids.last() ? fail(QString()) : Result<>();
        }
        const QString revision = values.program ? values.program->program.revision() : now.sourceRevision;
        changes << OwnChange{now.id(), now.values, values, now.revision, revision};
        return applied;
    };

    const Result<qint64> step = workspace.editAsStep(ids, guarded);
    if (!outdated.isEmpty()) {
        return {fail(refusalOfEdit(outdated)), true};
    }
    if (step.value_or(0) != 0) {
        follow(changes);
        appendOnce(m_undoable, *step);
        m_redoable.clear();
    }
    return {step.transform([](qint64) {})};
}

ReplayOutcome EditGuard::replay(Workspace& workspace, EditKind kind, int knownRefusals)
{
    if (kind == EditKind::Undo && knownRefusals != m_refusals) {
        return {fail(u"Nothing was undone, because your last edit was not stored."_s)};
    }
    QList<qint64>& known = knownSteps(kind);
    ReplayOutcome outcome;
    QList<OwnChange> changes;
    ReplayHooks hooks;
    hooks.approve = [&](const std::optional<UndoStep>& step) -> Result<> {
        if (step.value_or(UndoStep()).id == known.value(known.size() - 1)) {
            return {};
        }
        outcome.unseen = step;
        return fail(refusalOfReplay(kind, step));
    };
    for (const ShownPtr& shown : stillShown()) {
        appendOnce(hooks.watched, shown->id);
    }
    hooks.changed = [&](const Finding& before, const Finding& after) {
        changes << OwnChange{before.id(), before.values, after.values, before.revision, after.revision};
    };

    outcome.result = workspace.replay(kind, hooks);
    if (outcome.result && *outcome.result) {
        follow(changes);
        knownSteps(kind == EditKind::Undo ? EditKind::Redo : EditKind::Undo) << known.takeLast();
    }
    return outcome;
}

QList<ShownPtr> EditGuard::stillShown()
{
    QList<ShownPtr> list;
    for (const std::weak_ptr<ShownFinding>& each : std::as_const(m_shown)) {
        if (const ShownPtr shown = each.lock()) {
            list << shown;
        }
    }
    return list;
}

/// Applies the user's own changes to the findings that they were shown. A field that someone else had changed first
/// stays outdated.
void EditGuard::follow(const QList<OwnChange>& changes)
{
    for (const ShownPtr& shown : stillShown()) {
        const auto change = std::ranges::find(changes, shown->id, &OwnChange::id);
        if (change == changes.end()) {
            continue;
        }
        for (const EnumName<Field>& word : enumNames(Field{})) {
            if (!sameField(word.value, change->before, change->after) &&
                readsTheSame(word.value, shown->values, change->before)) {
                copyField(word.value, change->after, shown->values);
            }
        }
        if (shown->revision == change->revisionBefore) {
            shown->revision = change->revisionAfter;
        }
    }
}

} // namespace faultline
