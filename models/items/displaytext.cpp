#include "models/items/displaytext.h"

#include "models/domain/machine/compilerflags.h"

namespace faultline::displaytext {

constexpr QStringView timeFormat = u"yyyy-MM-dd HH:mm";

QString state(const Cell& cell, std::optional<Kind> kind)
{
    if (cell.state == CellState::FailsLike) {
        return kind == Kind::Unsupported ? u"not supported"_s : u"behaves incorrectly"_s;
    }
    if (cell.hasStaleRuns) {
        return u"not run since its recipe changed"_s;
    }
    if (cell.failsAtTimes && cell.isIntermittent()) {
        return u"fails intermittently"_s;
    }
    if (cell.state == CellState::Unknown && !cell.reason.isEmpty()) {
        return cell.reason == reasons::notRun ? cell.reason : u"unknown: "_s + cell.reason;
    }
    if (cell.state == CellState::Correct && cell.lastStep() != LastStep::Run) {
        return u"%1 (%2)"_s.arg(labelOf(cell.state), labelOf(cell.lastStep()).toLower());
    }
    return labelOf(cell.state);
}

QString stateWithCount(const Cell& cell, std::optional<Kind> kind)
{
    return state(cell, kind) +
           (cell.isIntermittent() ? u" (%1 of %2)"_s.arg(cell.reproducing).arg(cell.runs) : QString());
}

QString basis(const Cell& cell)
{
    const QString runs = counted(cell.runs, u"run");
    const bool isFromPage = !cell.report || !cell.report->observation;
    const QString reported = isFromPage ? labelOf(Basis::ReportedCell) : u"seen outside a rerun"_s;
    QStringList parts;
    if (cell.basis == Basis::ReportedCell) {
        parts << reported;
    } else if (cell.basis == Basis::Runs) {
        parts << (cell.envs > 1 ? u"%1 in %2"_s.arg(runs, counted(cell.envs, u"environment")) : runs);
    } else if (cell.basis == Basis::ReportAndRuns && cell.report) {
        parts << (cell.state == CellState::Unknown
                      ? u"%1, against the %3's “%2”"_s.arg(
                            runs, state({.state = cell.report->state, .reason = cell.report->reason}, {}),
                            isFromPage ? u"page"_s : u"report"_s)
                      : u"%1, confirmed by %2"_s.arg(reported, runs));
    }
    if (cell.lastStep() != LastStep::Run) {
        parts << labelOf(cell.lastStep()).toLower() + u", so nothing ran on the target"_s;
    }
    if (cell.runs > 1 && cell.reproducing > 0) {
        parts << u"symptom in %1 of %2"_s.arg(cell.reproducing).arg(cell.runs);
    }
    if (cell.gate && cell.state == CellState::FailsLike) {
        parts << labelOf(*cell.gate);
    }
    if (cell.regression) {
        parts << u"a regression from the release before"_s;
    }
    if (cell.overruled) {
        parts << u"overruled"_s;
    }
    return parts.join(u" · "_s);
}

QString outcome(const Run& run, const Finding& finding)
{
    const Classifier classifier(finding.values.check);
    QString text = labelOf(classifier.classify(run));
    if (run.isVoid()) {
        text = voidRun(run);
    } else if (classifier.isCutForOthers(run)) {
        text = u"inconclusive: its output was cut under other pass and fail rules"_s;
    }
    if (const QString change = finding.recipe.whyStale(run); !change.isEmpty()) {
        return u"%1 (stale: %2)"_s.arg(text, change);
    }
    return finding.isVoidedByTriager(run) ? text + u" (voided)"_s : text;
}

QString voidRun(const Run& run)
{
    return (isInconclusive(run.voidCause) ? u"void, and the cell stays unknown: "_s : u"void: "_s) + run.voidText;
}

QString tags(const Finding& finding)
{
    QStringList parts{labelOf(finding.program.language), labelOf(finding.program.model)};
    if (const LastStep lastStep = lastStepOf(finding.variant()); lastStep != LastStep::Run) {
        parts << labelOf(lastStep).toLower();
    }
    if (!finding.failure.isEmpty()) {
        parts << finding.failure;
    } else if (finding.kind) {
        parts << labelOf(*finding.kind).toLower();
    }
    if (std::ranges::any_of(finding.matrix.cells, &Cell::regression)) {
        parts << u"regression"_s;
    }
    return parts.join(u" · "_s);
}

QString status(const Summary& summary)
{
    if (!summary.published) {
        return u"Set aside"_s;
    }
    return summary.status.shortLabel();
}

QString priority(const Summary& summary)
{
    QStringList parts{summary.has({FacetKind::Is, u"wrong-answer"_s}) ? u"wrong answer"_s : QString(),
                      summary.has({FacetKind::Regression, u"yes"_s}) ? u"regression"_s : QString(),
                      summary.exposure > 0 ? u"in "_s + counted(summary.exposure, u"project") : QString()};
    parts.removeAll(QString());
    return parts.join(u" · "_s);
}

QString facet(const Facet& facet)
{
    // A finding can have cells of both kinds, so these say that they are about single cells.
    static const QHash<QString, QString> longerLabels{
        {u"confirmed"_s, u"Has a cell that fails in all four environments"_s},
        {u"unconfirmed"_s, u"Has a cell that needs more runs"_s}};
    const auto labelled = [&]<class Enum>(Enum) {
        return fromKey<Enum>(facet.value).transform(labelOf<Enum>).value_or(facet.value);
    };
    switch (facet.kind) {
    case FacetKind::Language: return labelled(Language{});
    case FacetKind::Model: return labelled(Model{});
    case FacetKind::Caution: return capitalised(labelled(Caution{}));
    case FacetKind::Changed:
        return u"In the last "_s + QString(facet.value).replace(u"h"_s, u" hours"_s).replace(u"d"_s, u" days"_s);
    case FacetKind::Is: return longerLabels.value(facet.value, capitalised(facet.value).replace(u'-', u' '));
    case FacetKind::Tag:
    case FacetKind::Owner:
    case FacetKind::Family:
    case FacetKind::Version:
    case FacetKind::Target:
    case FacetKind::Construct: return facet.value;
    default: return capitalised(facet.value).replace(u'-', u' ');
    }
}

QStringList cautions(const Cell& cell)
{
    QStringList lines;
    for (const Caution caution : cell.cautions) {
        lines << u"Warning: %1."_s.arg(labelOf(caution));
    }
    if (!cell.movedWhy.isEmpty()) {
        lines << u"Overruled as “%1”: %2"_s.arg(labelOf(cell.state), cell.movedWhy);
    }
    return lines;
}

QString check(const CitationCheck& check)
{
    return labelOf(check.status) + (check.correction ? u"; it is at "_s + check.correction->label() : QString());
}

QString legality(const ImportedLegality& legality)
{
    const QString text = u"%1. %2"_s.arg(legality.words, capitalised(legality.why)).trimmed();
    return legality.isModelReading() ? text + u" (Readings by language models.)"_s : text;
}

QString time(const QDateTime& time)
{
    return time.toLocalTime().toString(timeFormat);
}

QString started(const Run& run)
{
    return run.isImported() ? run.started.toString(timeFormat) : time(run.started);
}

QString toolTip(const QString& text)
{
    return u"<div style='white-space:pre-wrap'>%1</div>"_s.arg(text.toHtmlEscaped());
}

QString shortened(const QString& text, qsizetype length)
{
    return text.size() > length ? text.first(length) + u'…' : text;
}

} // namespace faultline::displaytext
