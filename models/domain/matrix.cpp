#include "models/domain/matrix.h"

namespace faultline {
namespace {

/// Families and GPUs already in the matrix keep their order. New ones follow by name, so that the order in which runs
/// happened to land changes nothing.
void addAxes(Matrix& matrix, QList<Place> places)
{
    std::ranges::stable_sort(places, {}, [](const Place& place) { return place.toolchain.family; });
    for (const Place& place : std::as_const(places)) {
        appendOnce(matrix.toolchains, place.toolchain);
    }
    const QStringList families = matrix.families();
    std::ranges::stable_sort(matrix.toolchains, [&](const Toolchain& left, const Toolchain& right) {
        return left.family == right.family ? std::is_lt(compareVersions(left.version, right.version))
                                           : families.indexOf(left.family) < families.indexOf(right.family);
    });

    std::ranges::stable_sort(places, {}, &Place::target);
    for (const Place& place : std::as_const(places)) {
        if (!std::ranges::contains(matrix.targets, place.target, &Target::name)) {
            matrix.targets << targetNamed(place.target);
        }
    }
    QStringList gpus;
    for (const Target& target : std::as_const(matrix.targets)) {
        appendOnce(gpus, target.gpu);
    }
    std::ranges::stable_sort(matrix.targets, {}, [&](const Target& target) { return gpus.indexOf(target.gpu); });
}

template <class CellAt>
void fillCells(Matrix& matrix, CellAt cellAt)
{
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
        cell.regression = cell.state == CellState::FailsLike && above.state == CellState::Correct &&
                          above.place.toolchain.family == cell.place.toolchain.family &&
                          above.place.toolchain.release() != cell.place.toolchain.release();
    }
}

} // namespace

bool Retirement::covers(const Report& report) const
{
    return run.isEmpty() && place == report.place && reported == report.state;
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

    Matrix matrix{.targets = evidence.targets};
    QList<Place> places;
    for (const Report& report : evidence.reports) {
        appendOnce(matrix.toolchains, report.place.toolchain);
        places << report.place;
    }

    const Classifier classifier(evidence.check);
    QList<ClassedRun> classed;
    QList<Signature> references;
    for (const Run& run : evidence.runs) {
        appendOnce(places, run.place);
        if (isRetired(run)) {
            continue;
        }
        classed << ClassedRun{&run, classifier.classify(run)};
        if (evidence.check.affected && classed.last().runClass == RunClass::Reproduces &&
            evidence.check.affects(run.place.toolchain)) {
            appendOnce(references, signatureOf(run.observation));
        }
    }

    addAxes(matrix, places);
    fillCells(matrix, [&](const Place& place) {
        QList<ClassedRun> here;
        std::ranges::copy_if(classed, std::back_inserter(here),
                             [&](const ClassedRun& run) { return run.run->place == place; });
        Cell cell = measureCell(place, here, evidence.check, references);
        const auto report = std::ranges::find(evidence.reports, place, &Report::place);
        if (report != evidence.reports.end() && !isRetired(*report)) {
            cell = withReport(std::move(cell), *report);
        }
        cell.overruled = std::ranges::contains(evidence.retirements, place, &Retirement::place);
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
        if (cell.state == CellState::FailsLike) {
            appendOnce(failing, cell.place.toolchain.family);
        }
    }
    QList<Toolchain> witnesses;
    for (const Cell& cell : matrix.cells) {
        if (cell.state == CellState::Correct && !failing.contains(cell.place.toolchain.family)) {
            appendOnce(witnesses, cell.place.toolchain);
        }
    }
    return witnesses;
}

} // namespace faultline
