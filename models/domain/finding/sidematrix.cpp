#include "models/domain/finding/sidematrix.h"

#include "models/domain/finding/controls.h"

#include <array>

namespace faultline {
namespace {

struct Column {
    QString title;
    Check check;
    QList<Run> runs;
    bool isControl = false;
};

QList<Run> runsWhere(QList<Run> runs, const std::function<bool(const Run&)>& wanted)
{
    runs.removeIf([&](const Run& run) { return run.offMatrix || !wanted(run); });
    return runs;
}

QList<Run> countingRuns(const Finding& finding)
{
    return runsWhere(finding.runs, [&](const Run& run) { return finding.isCurrent(run) && !finding.isRetired(run); });
}

/// In the order of the finding's matrix.
QList<Place> placesOf(const QList<Run>& runs, const Finding& finding)
{
    QList<Place> places;
    for (const Run& run : runs) {
        appendOnce(places, run.place);
    }
    QList<Place> ordered;
    for (const Cell& cell : widened(finding.matrix, places).cells) {
        if (places.contains(cell.place)) {
            ordered << cell.place;
        }
    }
    return ordered;
}

Study tabulate(const QList<Place>& rows, QList<Column> columns)
{
    Study study{.rows = rows, .entries = QList<Study::Entry>(rows.size() * columns.size()), .remarks = {}};
    study.remarks.resize(rows.size());
    for (Column& column : columns) {
        column.check.affected.reset();
        const Classifier classifier(column.check);
        for (qsizetype row = 0; row < rows.size(); ++row) {
            QList<ClassedRun> runs;
            for (const Run& run : std::as_const(column.runs)) {
                if (run.place == rows[row]) {
                    runs << ClassedRun{&run, classifier.classify(run)};
                }
            }
            Study::Entry& entry = study.entries[(row * columns.size()) + study.columns.size()];
            entry.cell = measureCell(rows[row], runs, column.check, {});
            entry.cell.cautions.removeAll(Caution::OneEnvironment);
            if (column.isControl && failsAsExpected(entry.cell)) {
                entry.cell.state = CellState::FailsDifferently;
            }
            entry.latest = runs.isEmpty() ? std::nullopt : std::optional(*runs.last().run);
        }
        study.columns << column.title;
    }
    return study;
}

Study gateStudy(const Finding& finding)
{
    const QList<Run> runs = countingRuns(finding);
    QList<Run> beyondBaseline = runsWhere(runs, [](const Run& run) { return run.env != u"a"; });
    QList<Column> columns;
    for (const QString env : u"abcd"_s) {
        columns << Column{environmentName(env), finding.values.check,
                          runsWhere(runs, [&](const Run& run) { return run.env == env; })};
    }
    for (qsizetype index = 0; index < finding.controls.size(); ++index) {
        if (const Control& control = finding.controls[index]; control.variant) {
            columns << Column{u"control %1"_s.arg(index + 1), control.variant->check, runsOf(control, finding), true};
            beyondBaseline << runsWhere(columns.last().runs, [](const Run&) { return true; });
        }
    }

    Study study = tabulate(placesOf(beyondBaseline, finding), columns);
    for (qsizetype row = 0; row < study.rows.size(); ++row) {
        if (const Cell* cell = finding.matrix.find(study.rows[row]); cell && cell->gate) {
            study.remarks[row] = labelOf(*cell->gate);
            if (cell->cautions.contains(Caution::ControlFails)) {
                study.remarks[row] += u", but "_s + labelOf(Caution::ControlFails);
            }
        }
    }
    return study;
}

Study sweepStudy(const Finding& finding)
{
    const QList<Run> runs = runsWhere(finding.sideRuns, [&](const Run& run) {
        return run.purpose == Purpose::Sweep && !run.isImported() && finding.isCurrent(run);
    });
    QList<Column> columns;
    for (const Run& run : runs) {
        auto column = std::ranges::find(columns, run.variant, &Column::title);
        if (column == columns.end()) {
            column = columns.insert(column, {run.variant, finding.values.check, {}});
        }
        column->runs << run;
    }
    return tabulate(placesOf(runs, finding), columns);
}

/// Fills the first column with the cells of the finding's own matrix, for comparison.
void copyMatrix(const Finding& finding, Study& study)
{
    const QList<Run> runs = countingRuns(finding);
    for (qsizetype row = 0; row < study.rows.size(); ++row) {
        Study::Entry& entry = study.entries[row * study.columns.size()];
        if (const Cell* cell = finding.matrix.find(study.rows[row])) {
            entry.cell = *cell;
        }
        for (const Run& run : runs) {
            entry.latest = run.place == study.rows[row] ? run : entry.latest;
        }
    }
}

Study casesStudy(const Finding& finding)
{
    if (!finding.facts.checkout) {
        return {};
    }
    const QList<Run> runs = runsWhere(finding.sideRuns, &Run::isImported);
    const auto runsNamed = [&](const QString& name) {
        return runsWhere(runs, [&](const Run& run) { return run.variant == name; });
    };
    QList<Column> columns{{.title = u"matrix"_s}};
    for (const FurtherCase& further : finding.facts.checkout->furtherCases) {
        columns << Column{further.name, further.check, runsNamed(further.name)};
        if (further.controlCheck) {
            columns << Column{further.controlName(), *further.controlCheck, runsNamed(further.controlName()), true};
        }
    }
    Study study = tabulate(placesOf(runs, finding), columns);
    copyMatrix(finding, study);
    return study;
}

Study draftStudy(const Finding& finding)
{
    const std::optional<Variant>& draft = finding.values.draft;
    if (!draft) {
        return {};
    }
    const QList<Run> tried = runsWhere(finding.sideRuns, [&](const Run& run) { return run.variant == draft->id; });
    Study study = tabulate(placesOf(tried, finding),
                           {{u"present"_s, {}, {}}, {u"draft"_s, draft->check, runsOf({.variant = draft}, finding)}});
    copyMatrix(finding, study);
    for (qsizetype row = 0; row < study.rows.size(); ++row) {
        if (!study.at(row, 1).latest) {
            study.remarks[row] = u"the draft has changed since it ran here"_s;
        }
    }
    return study;
}

} // namespace

Words<StudyKind> wordsOf(StudyKind)
{
    static constexpr auto words = std::to_array<Word<StudyKind>>({
        {StudyKind::Gate, u"gate", u"Gate"},
        {StudyKind::Sweep, u"sweep", u"Sweep"},
        {StudyKind::Draft, u"draft", u"Draft"},
        {StudyKind::Cases, u"cases", u"Further cases"},
    });
    return words;
}

Study studyOf(StudyKind kind, const Finding& finding)
{
    switch (kind) {
    case StudyKind::Gate: return gateStudy(finding);
    case StudyKind::Sweep: return sweepStudy(finding);
    case StudyKind::Cases: return casesStudy(finding);
    case StudyKind::Draft: break;
    }
    return draftStudy(finding);
}

QString environmentName(const QString& env)
{
    static const QHash<QString, QString> names = {
        {u"a"_s, u"baseline"_s}, {u"b"_s, u"other folder"_s}, {u"c"_s, u"other node"_s}, {u"d"_s, u"repeat"_s}};
    return names.value(env, env);
}

} // namespace faultline
