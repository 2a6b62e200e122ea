#include "models/domain/compare/packedmatrix.h"

#include "models/domain/vendormessages/diagnosis.h"

#include <array>

namespace faultline {
namespace {

constexpr qsizetype packedCellBytes = 6;

SignatureKind comparedKindOf(const Diagnosis& diagnosis)
{
    switch (diagnosis.kind) {
    case FailureClass::CompilerCrash: return SignatureKind::Ice;
    case FailureClass::LinkFailure: return SignatureKind::Link;
    case FailureClass::Refusal: return SignatureKind::Reject;
    case FailureClass::CompilerHang: return SignatureKind::CompileTimeout;
    case FailureClass::Crash: return SignatureKind::Crash;
    case FailureClass::Hang: return SignatureKind::RunTimeout;
    case FailureClass::FalseWarning:
    case FailureClass::MissingWarning:
    case FailureClass::AcceptsInvalid: return SignatureKind::Diagnostic;
    case FailureClass::TooSlow: return SignatureKind::Slow;
    // A runtime that stops the program says why, while a program that checks itself only exits with an error.
    case FailureClass::RunError: return diagnosis.pieces.isEmpty() ? SignatureKind::Wrong : SignatureKind::Crash;
    case FailureClass::WrongAnswer: break;
    }
    return SignatureKind::Wrong;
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

PackedMatrix::Apart apartOf(const DerivedFinding& finding)
{
    if (!finding.isPublished()) {
        return PackedMatrix::Apart::SetAside;
    }
    // A verdict on an earlier program says nothing about the one that ran.
    const std::optional<Verdict>& verdict = finding.values.verdict;
    return verdict && verdict->value == Legality::Illegal && !finding.hasStaleVerdict() ? PackedMatrix::Apart::Illegal
                                                                                        : PackedMatrix::Apart::No;
}

} // namespace

char failureClass(SignatureKind kind)
{
    return char('a' + int(kind));
}

QString failureKind(char failure)
{
    return keysOf<SignatureKind>().value(failure - 'a');
}

Severity severityOf(char failure)
{
    if (failure == '.') {
        return Severity::Other;
    }
    switch (SignatureKind(failure - 'a')) {
    case SignatureKind::Wrong: return Severity::WrongAnswer;
    case SignatureKind::Link:
    case SignatureKind::Reject: return Severity::Refusal;
    case SignatureKind::Diagnostic:
    case SignatureKind::Slow: return Severity::Other;
    default: return Severity::CrashOrHang;
    }
}

EnumNames<PackedMatrix::Apart> enumNames(PackedMatrix::Apart)
{
    using enum PackedMatrix::Apart;
    static constexpr auto words = std::to_array<EnumName<PackedMatrix::Apart>>(
        {{No, u"", u""}, {Illegal, u"illegal", u"ruled illegal"}, {SetAside, u"set-aside", u"set aside"}});
    return words;
}

PackedMatrix PackedMatrix::of(const DerivedFinding& finding)
{
    Layout layout{finding.matrix.toolchains};
    std::ranges::transform(finding.matrix.targets, std::back_inserter(layout.targets), &Target::name);
    PackedMatrix packedMatrix{finding.id(), finding.values.title, std::make_shared<const Layout>(layout)};
    packedMatrix.apart = apartOf(finding);
    QList<QStringList> flagSets;
    for (const Cell& cell : finding.matrix.cells) {
        PackedCell packedCell = packedCellOf(cell);
        if (packedCell.fails() && cell.observation) {
            packedCell.failure = failureClass(comparedKindOf(diagnose(*cell.observation)));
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

bool PackedMatrix::ranWith(const Toolchain& toolchain) const
{
    const qsizetype row = layout->toolchains.indexOf(toolchain);
    for (qsizetype column = 0; row >= 0 && column < layout->targets.size(); ++column) {
        if (at(row, column).ran()) {
            return true;
        }
    }
    return false;
}

} // namespace faultline
