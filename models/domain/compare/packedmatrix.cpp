#include "models/domain/compare/packedmatrix.h"

#include "models/domain/vendormessages/diagnosis.h"

namespace faultline {
namespace {

constexpr qsizetype packedCellBytes = 6;
const QStringList failureKinds{u"ice"_s,   u"link"_s,    u"reject"_s,          u"crash"_s,
                               u"wrong"_s, u"timeout"_s, u"compile_timeout"_s, u"run_timeout"_s};

QStringView comparedKindOf(FailureClass failure)
{
    switch (failure) {
    case FailureClass::CompilerCrash: return u"ice";
    case FailureClass::LinkFailure: return u"link";
    case FailureClass::Refusal: return u"reject";
    case FailureClass::CompilerHang: return u"compile_timeout";
    case FailureClass::Crash: return u"crash";
    case FailureClass::Hang: return u"run_timeout";
    case FailureClass::RunError:
    case FailureClass::WrongAnswer: break;
    }
    return u"wrong";
}

PackedCell packedCellOf(const Cell& cell)
{
    PackedCell packedCell{.tile = weighedTileOf(cell), .envs = char('0' + std::min(cell.envs, 9))};
    if (cell.cautions.contains(Caution::RanOnHost)) {
        packedCell.tile = Tile::Doubt;
    }
    if (cell.mayHideBug) {
        packedCell.doubt = PackedCell::Doubt::MayHideBug;
    } else if (cell.hasDoubt()) {
        packedCell.doubt = PackedCell::Doubt::Caution;
    }
    if (cell.runs > 0) {
        packedCell.source =
            cell.cautions.contains(Caution::OlderProgram) ? PackedCell::Source::Older : PackedCell::Source::Recorded;
    }
    return packedCell;
}

} // namespace

char failureClass(QStringView kind)
{
    const qsizetype index = failureKinds.indexOf(kind);
    return index < 0 ? '.' : char('a' + index);
}

QString failureKind(char failure)
{
    return failureKinds.value(failure - 'a');
}

PackedMatrix PackedMatrix::of(const Finding& finding)
{
    Layout layout{finding.matrix.toolchains};
    std::ranges::transform(finding.matrix.targets, std::back_inserter(layout.targets), &Target::name);
    PackedMatrix packedMatrix{finding.id(), finding.values.title, std::make_shared<const Layout>(layout)};
    QList<QStringList> flagSets;
    const Observation* diagnosed = nullptr; // Neighbouring cells mostly fail alike, so the last diagnosis is reused.
    char failure = '.';
    for (const Cell& cell : finding.matrix.cells) {
        PackedCell packedCell = packedCellOf(cell);
        if (packedCell.fails() && cell.observation) {
            if (!diagnosed || *diagnosed != *cell.observation) {
                diagnosed = &*cell.observation;
                failure = failureClass(comparedKindOf(diagnose(*diagnosed).kind));
            }
            packedCell.failure = failure;
        }
        if (cell.flags) {
            appendOnce(flagSets, *cell.flags);
            packedCell.flags = char(u'A' + flagSets.indexOf(*cell.flags));
        }
        for (const char byte : {char(packedCell.tile), packedCell.failure, packedCell.envs, char(packedCell.source),
                                packedCell.flags, char(packedCell.doubt)}) {
            packedMatrix.cells.append(byte);
        }
    }
    return packedMatrix;
}

PackedCell PackedMatrix::at(qsizetype row, qsizetype column) const
{
    const qsizetype start = ((row * layout->targets.size()) + column) * packedCellBytes;
    if (row < 0 || column < 0 || start + packedCellBytes > cells.size()) {
        return {};
    }
    return {Tile(cells[start]), cells[start + 1],
            cells[start + 2],   PackedCell::Source(cells[start + 3]),
            cells[start + 4],   PackedCell::Doubt(cells[start + 5])};
}

} // namespace faultline
