#include "models/domain/matrix/matrix.h"

#include "models/domain/matrix/messagegroups.h"
#include "models/domain/vendormessages/endings.h"

#include <QHash>

namespace faultline {
namespace {

void insertInOrder(QList<Toolchain>& toolchains, const Toolchain& toolchain)
{
    const auto family = std::ranges::find(toolchains, toolchain.family, &Toolchain::family);
    const auto after = std::find_if(family, toolchains.end(), [&](const Toolchain& other) {
        return other.family != toolchain.family || std::is_gt(compareVersions(other.version, toolchain.version));
    });
    toolchains.insert(after, toolchain);
}

qsizetype columnOf(const Matrix& matrix, const QString& target)
{
    const auto found = std::ranges::find(matrix.targets, target, &Target::name);
    return found == matrix.targets.end() ? -1 : found - matrix.targets.begin();
}

/// -1 for a place that the matrix lacks.
qsizetype indexOf(const Matrix& matrix, const Place& place)
{
    const qsizetype row = matrix.toolchains.indexOf(place.toolchain);
    const qsizetype column = columnOf(matrix, place.target);
    return row < 0 || column < 0 ? -1 : (row * matrix.targets.size()) + column;
}

/// What is already in the matrix keeps its order. New families and GPUs follow by name, so that the order in which runs
/// happened to land changes nothing.
void addAxes(Matrix& matrix, QList<Place> places)
{
    std::ranges::stable_sort(places, {}, [](const Place& place) { return place.toolchain.family; });
    for (const Place& place : std::as_const(places)) {
        if (!matrix.toolchains.contains(place.toolchain)) {
            insertInOrder(matrix.toolchains, place.toolchain);
        }
    }

    std::ranges::stable_sort(places, {}, &Place::target);
    for (const Place& place : std::as_const(places)) {
        if (columnOf(matrix, place.target) < 0) {
            matrix.targets << targetNamed(place.target);
        }
    }
    QStringList gpus;
    for (const Target& target : std::as_const(matrix.targets)) {
        appendOnce(gpus, target.gpu);
    }
    std::ranges::stable_sort(matrix.targets, {}, [&](const Target& target) { return gpus.indexOf(target.gpu); });
}

Matrix axesOf(const Evidence& evidence)
{
    Matrix matrix{.toolchains = evidence.grid.toolchains, .targets = evidence.grid.targets};
    QList<Place> places;
    for (const Report& report : evidence.reports) {
        if (!matrix.toolchains.contains(report.place.toolchain)) {
            insertInOrder(matrix.toolchains, report.place.toolchain);
        }
        places << report.place;
    }
    for (const Run& run : evidence.runs) {
        if (!run.offMatrix && indexOf(matrix, run.place) < 0) {
            appendOnce(places, run.place);
        }
    }
    addAxes(matrix, places);
    return matrix;
}

/// Rows of one case share the bytes of equal outputs, so each distinct output is judged once.
class Judge
{
public:
    explicit Judge(const Check& check) : m_check(check), m_classifier(check) {}

    ClassedRun classify(const Run& run)
    {
        if (run.isVoid()) {
            return {&run, m_classifier.classify(run)};
        }
        const Observation& observation = run.observation;
        Seen& seen = m_seen[observation.output.constData()];
        if (!seen.observation || *seen.observation != observation) {
            seen = {&observation, m_classifier.classify(observation), outsideEndingOf(observation).has_value()};
        }
        const RunClass runClass = m_classifier.classify(run, seen.runClass);
        const bool shows = run.fromCheckout ? runClass == RunClass::Reproduces : showsSymptom(runClass);
        if (shows && !seen.isReference && m_check.affected && m_check.affectsInAnyMode(run.place)) {
            seen.isReference = true;
            m_references << &observation;
        }
        return {&run, runClass, run.fromCheckout && seen.wasKilled};
    }

    QList<Signature> references() const
    {
        QList<Signature> signatures;
        for (const Observation* observation : m_references) {
            appendOnce(signatures, signatureOf(*observation));
        }
        return signatures;
    }

private:
    struct Seen {
        const Observation* observation = nullptr;
        RunClass runClass = RunClass::Other;
        bool wasKilled = false;
        bool isReference = false;
    };

    const Check& m_check;
    Classifier m_classifier;
    QHash<const char*, Seen> m_seen;
    QList<const Observation*> m_references;
};

void applyOverrules(Cell& cell, const Evidence& evidence)
{
    for (const Overrule& overrule : evidence.overrules) {
        if (overrule.place == cell.place && isFailure(cell.state) && cell.state != overrule.state &&
            overrule.failure == failureKey(cell)) {
            cell.state = overrule.state;
            cell.movedWhy = overrule.why;
            cell.mayHideBug = false;
            cell.cautions.removeAll(Caution::EmptySignature);
        }
    }
    cell.overruled =
        !cell.movedWhy.isEmpty() || std::ranges::contains(evidence.retirements, cell.place, &Retirement::place);
}

template <class CellAt>
void fillCells(Matrix& matrix, CellAt cellAt)
{
    matrix.cells.reserve(matrix.toolchains.size() * matrix.targets.size());
    for (const Toolchain& toolchain : std::as_const(matrix.toolchains)) {
        for (const Target& target : std::as_const(matrix.targets)) {
            matrix.cells << cellAt(Place{toolchain, target.name});
        }
    }
}

void markRegressions(Matrix& matrix)
{
    const qsizetype columns = matrix.targets.size();
    for (qsizetype index = columns; index < matrix.cells.size(); ++index) {
        Cell& cell = matrix.cells[index];
        const Cell& above = matrix.cells[index - columns];
        cell.regression = cell.showsBug() && above.state == CellState::Correct &&
                          above.place.toolchain.family == cell.place.toolchain.family &&
                          above.place.toolchain.release() != cell.place.toolchain.release();
    }
}

} // namespace

bool Retirement::covers(const Report& report) const
{
    return run.isEmpty() && place == report.place && reported == report.state;
}

QString failureKey(const Cell& cell)
{
    if (!cell.observation || cell.basis == Basis::Report) {
        return withoutAddresses(cell.message).simplified();
    }
    const Signature signature = signatureOf(*cell.observation);
    return signature.kind + u' ' +
           (signature.text.isEmpty() ? withoutAddresses(cell.message).simplified() : signature.text);
}

const Cell* Matrix::find(const Place& place) const
{
    const auto found = std::ranges::find(cells, place, &Cell::place);
    return found == cells.end() ? nullptr : &*found;
}

QStringList Matrix::families() const
{
    QStringList names;
    for (const Toolchain& toolchain : toolchains) {
        appendOnce(names, toolchain.family);
    }
    return names;
}

Matrix buildMatrix(const Evidence& evidence)
{
    const auto isRetired = [&](const auto& item) {
        return std::ranges::any_of(evidence.retirements, [&](const Retirement& entry) { return entry.covers(item); });
    };

    Matrix matrix = axesOf(evidence);
    Judge judge(evidence.check);
    QList<QList<ClassedRun>> byCell(matrix.toolchains.size() * matrix.targets.size());
    bool needsReferences = false;
    for (const Run& run : evidence.runs) {
        const ClassedRun classed = isRetired(run) ? ClassedRun{&run, RunClass::Harness} : judge.classify(run);
        if (!run.offMatrix) {
            byCell[indexOf(matrix, run.place)] << classed;
            needsReferences |= showsSymptom(classed.runClass) && !evidence.check.affectsInAnyMode(run.place);
        }
    }

    const QList<Signature> references = needsReferences ? judge.references() : QList<Signature>();
    fillCells(matrix, [&](const Place& place) {
        const QList<ClassedRun>& runs = byCell[matrix.cells.size()];
        if (runs.isEmpty() && evidence.grid.notApplicable.contains(place)) {
            return Cell{.place = place, .state = CellState::NotApplicable, .reason = reasons::notApplicable};
        }
        Cell cell = measureCell(place, runs, evidence.check, references);
        const auto report = std::ranges::find(evidence.reports, place, &Report::place);
        if (report != evidence.reports.end() && !isRetired(*report)) {
            cell = withReport(std::move(cell), *report);
        }
        applyOverrules(cell, evidence);
        return cell;
    });
    markRegressions(matrix);
    return matrix;
}

Matrix widened(const Matrix& matrix, const QList<Place>& places)
{
    Matrix wider{.toolchains = matrix.toolchains, .targets = matrix.targets};
    addAxes(wider, places);
    fillCells(wider, [&](const Place& place) {
        const Cell* known = matrix.find(place);
        return known ? *known : Cell{.place = place};
    });
    return wider;
}

QList<Toolchain> witnessesOf(const Matrix& matrix)
{
    QStringList failing;
    for (const Cell& cell : matrix.cells) {
        if (cell.showsBug()) {
            appendOnce(failing, cell.place.toolchain.family);
        }
    }
    QList<Toolchain> witnesses;
    for (const Cell& cell : matrix.cells) {
        if (cell.isSoundPass() && !failing.contains(cell.place.toolchain.family)) {
            appendOnce(witnesses, cell.place.toolchain);
        }
    }
    return witnesses;
}

} // namespace faultline
