#include "models/items/wording.h"

namespace faultline::wording {

QString state(const Cell& cell, std::optional<Kind> kind)
{
    if (cell.state == CellState::FailsLike) {
        return kind == Kind::Unsupported ? u"not supported"_s : u"behaves incorrectly"_s;
    }
    if (cell.state == CellState::Unknown && !cell.reason.isEmpty()) {
        return cell.reason == reasons::notRun ? cell.reason : u"unknown: "_s + cell.reason;
    }
    return labelOf(cell.state);
}

QString basis(const Cell& cell)
{
    const QString runs = counted(cell.runs, u"run");
    QStringList parts;
    if (cell.basis == Basis::Report) {
        parts << labelOf(Basis::Report);
    } else if (cell.basis == Basis::Runs) {
        parts << (cell.envs > 1 ? u"%1 in %2"_s.arg(runs, counted(cell.envs, u"environment")) : runs);
    } else if (cell.basis == Basis::ReportAndRuns && cell.report) {
        parts << (cell.state == CellState::Unknown
                      ? u"%1, against the page's “%2”"_s.arg(
                            runs, state({.state = cell.report->state, .reason = cell.report->reason}, {}))
                      : u"%1, confirmed by %2"_s.arg(labelOf(Basis::Report), runs));
    }
    if (cell.gate && cell.state == CellState::FailsLike) {
        parts << labelOf(*cell.gate);
    }
    if (cell.regression) {
        parts << u"a regression from the release before"_s;
    }
    if (cell.overruled) {
        parts << u"older evidence retired"_s;
    }
    return parts.join(u" · "_s);
}

QString outcome(const Run& run, const Finding& finding)
{
    if (!run.voidCause.isEmpty()) {
        return u"void: "_s + run.voidCause;
    }
    const QString text = labelOf(Classifier(finding.values.check).classify(run));
    if (run.revision != finding.revision) {
        return text + u" (stale: an older program)"_s;
    }
    if (run.flags != finding.values.flags) {
        return text + u" (stale: other flags)"_s;
    }
    return finding.isRetired(run) ? text + u" (retired)"_s : text;
}

QString tags(const Finding& finding)
{
    QStringList parts{labelOf(finding.facts.language), labelOf(finding.facts.model)};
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

QString legality(const ImportedLegality& legality)
{
    const QString text = u"%1. %2"_s.arg(legality.words, capitalised(legality.why)).trimmed();
    return legality.isModelReading() ? text + u" (Readings by language models.)"_s : text;
}

QString environment(const QString& env)
{
    static const QHash<QString, QString> names = {
        {u"a"_s, u"baseline"_s}, {u"b"_s, u"other folder"_s}, {u"c"_s, u"other node"_s}, {u"d"_s, u"repeat"_s}};
    return names.value(env, env);
}

QString time(const QDateTime& time)
{
    return time.toLocalTime().toString(u"yyyy-MM-dd HH:mm"_s);
}

QString toolTip(const QString& text)
{
    return u"<div style='white-space:pre-wrap'>%1</div>"_s.arg(text.toHtmlEscaped());
}

} // namespace faultline::wording
