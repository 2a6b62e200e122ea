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
    return runsWhere(finding.runs,
                     [&](const Run& run) { return finding.isCurrent(run) && !finding.isVoidedByTriager(run); });
}

/// Returns the cells that these runs belong to, in the order of the finding's matrix.
QList<CellKey> cellKeysOf(const QList<Run>& runs, const Finding& finding)
{
    QList<CellKey> cellKeys;
    for (const Run& run : runs) {
        appendOnce(cellKeys, run.cellKey);
    }
    QList<CellKey> ordered;
    for (const Cell& cell : widened(finding.matrix, cellKeys).cells) {
        if (cellKeys.contains(cell.cellKey)) {
            ordered << cell.cellKey;
        }
    }
    return ordered;
}

SideMatrix tabulate(const QList<CellKey>& rows, QList<Column> columns)
{
    SideMatrix sideMatrix{
        .rows = rows, .entries = QList<SideMatrix::Entry>(rows.size() * columns.size()), .remarks = {}};
    sideMatrix.remarks.resize(rows.size());
    for (Column& column : columns) {
        column.check.affected.reset();
        const Classifier classifier(column.check);
        for (qsizetype row = 0; row < rows.size(); ++row) {
            QList<ClassedRun> runs;
            for (const Run& run : std::as_const(column.runs)) {
                if (run.cellKey == rows[row]) {
                    runs << ClassedRun{&run, classifier.classify(run)};
                }
            }
            SideMatrix::Entry& entry = sideMatrix.entries[(row * columns.size()) + sideMatrix.columns.size()];
            entry.cell = measureCell(rows[row], runs, column.check, {});
            entry.cell.cautions.removeAll(Caution::OneEnvironment);
            if (column.isControl && failsAsExpected(entry.cell)) {
                entry.cell.state = CellState::FailsDifferently;
            }
            entry.latest = runs.isEmpty() ? std::nullopt : std::optional(*runs.last().run);
        }
        sideMatrix.columns << column.title;
    }
    return sideMatrix;
}

SideMatrix gateMatrix(const Finding& finding)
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

    SideMatrix sideMatrix = tabulate(cellKeysOf(beyondBaseline, finding), columns);
    for (qsizetype row = 0; row < sideMatrix.rows.size(); ++row) {
        if (const Cell* cell = finding.matrix.find(sideMatrix.rows[row]); cell && cell->gate) {
            sideMatrix.remarks[row] = labelOf(*cell->gate);
            if (cell->cautions.contains(Caution::ControlFails)) {
                sideMatrix.remarks[row] += u", but "_s + labelOf(Caution::ControlFails);
            }
        }
    }
    return sideMatrix;
}

SideMatrix sweepMatrix(const Finding& finding)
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
    return tabulate(cellKeysOf(runs, finding), columns);
}

/// Fills the first column with the cells of the finding's own matrix, for comparison.
void copyMatrix(const Finding& finding, SideMatrix& sideMatrix)
{
    const QList<Run> runs = countingRuns(finding);
    for (qsizetype row = 0; row < sideMatrix.rows.size(); ++row) {
        SideMatrix::Entry& entry = sideMatrix.entries[row * sideMatrix.columns.size()];
        if (const Cell* cell = finding.matrix.find(sideMatrix.rows[row])) {
            entry.cell = *cell;
        }
        for (const Run& run : runs) {
            entry.latest = run.cellKey == sideMatrix.rows[row] ? run : entry.latest;
        }
    }
}

SideMatrix casesMatrix(const Finding& finding)
{
    const QList<FurtherCase> furtherCases = finding.imported.furtherCases();
    if (furtherCases.isEmpty()) {
        return {};
    }
    const QList<Run> runs = runsWhere(finding.sideRuns, &Run::isImported);
    const auto runsNamed = [&](const QString& name) {
        return runsWhere(runs, [&](const Run& run) { return run.variant == name; });
    };
    QList<Column> columns{{.title = u"matrix"_s}};
    for (const FurtherCase& further : furtherCases) {
        columns << Column{further.name, further.check, runsNamed(further.name)};
        if (further.controlCheck) {
            columns << Column{further.controlName(), *further.controlCheck, runsNamed(further.controlName()), true};
        }
    }
    SideMatrix sideMatrix = tabulate(cellKeysOf(runs, finding), columns);
    copyMatrix(finding, sideMatrix);
    return sideMatrix;
}

SideMatrix draftMatrix(const Finding& finding)
{
    const std::optional<Variant>& draft = finding.values.draft;
    if (!draft) {
        return {};
    }
    const QList<Run> tried = runsWhere(finding.sideRuns, [&](const Run& run) { return run.variant == draft->id; });
    SideMatrix sideMatrix =
        tabulate(cellKeysOf(tried, finding),
                 {{u"present"_s, {}, {}}, {u"draft"_s, draft->check, runsOf({.variant = draft}, finding)}});
    copyMatrix(finding, sideMatrix);
    for (qsizetype row = 0; row < sideMatrix.rows.size(); ++row) {
        if (!sideMatrix.at(row, 1).latest) {
            sideMatrix.remarks[row] = u"the draft has changed since it ran here"_s;
        }
    }
    return sideMatrix;
}

} // namespace

EnumNames<SideMatrixKind> enumNames(SideMatrixKind)
{
    static constexpr auto words = std::to_array<EnumName<SideMatrixKind>>({
        {SideMatrixKind::Gate, u"gate", u"Confirmation"},
        {SideMatrixKind::Sweep, u"sweep", u"Sweep"},
        {SideMatrixKind::Draft, u"draft", u"Draft"},
        {SideMatrixKind::Cases, u"cases", u"Further cases"},
    });
    return words;
}

SideMatrix sideMatrixOf(SideMatrixKind kind, const Finding& finding)
{
    switch (kind) {
    case SideMatrixKind::Gate: return gateMatrix(finding);
    case SideMatrixKind::Sweep: return sweepMatrix(finding);
    case SideMatrixKind::Cases: return casesMatrix(finding);
    case SideMatrixKind::Draft: break;
    }
    return draftMatrix(finding);
}

QString environmentName(const QString& env)
{
    static const QHash<QString, QString> names = {
        {u"a"_s, u"baseline"_s}, {u"b"_s, u"other folder"_s}, {u"c"_s, u"other node"_s}, {u"d"_s, u"repeat"_s}};
    return names.value(env, env);
}

} // namespace faultline
