#include "models/domain/compare/packedmatrix.h"

#include "models/domain/vendormessages/diagnosis.h"

namespace faultline {
namespace {

constexpr qsizetype readingBytes = 6;
// Their places are stored.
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

Reading readingOf(const Cell& cell)
{
    Reading reading{.tile = weighedTileOf(cell), .envs = char('0' + std::min(cell.envs, 9))};
    if (cell.cautions.contains(Caution::RanOnHost)) {
        reading.tile = Tile::Doubt;
    }
    if (cell.mayHideBug) {
        reading.doubt = Reading::Doubt::MayHideBug;
    } else if (cell.hasDoubt()) {
        reading.doubt = Reading::Doubt::Caution;
    }
    if (cell.runs > 0) {
        reading.source =
            cell.cautions.contains(Caution::OlderProgram) ? Reading::Source::Older : Reading::Source::Recorded;
    }
    return reading;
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

Card Card::of(const Finding& finding)
{
    Layout layout{finding.matrix.toolchains};
    std::ranges::transform(finding.matrix.targets, std::back_inserter(layout.targets), &Target::name);
    Card card{finding.id(), finding.values.title, std::make_shared<const Layout>(layout)};
    QList<QStringList> flagSets;
    const Observation* diagnosed = nullptr; // Neighbouring cells mostly fail alike.
    char failure = '.';
    for (const Cell& cell : finding.matrix.cells) {
        Reading reading = readingOf(cell);
        if (reading.fails() && cell.observation) {
            if (!diagnosed || *diagnosed != *cell.observation) {
                diagnosed = &*cell.observation;
                failure = failureClass(comparedKindOf(diagnose(*diagnosed).kind));
            }
            reading.failure = failure;
        }
        if (cell.flags) {
            appendOnce(flagSets, *cell.flags);
            reading.flags = char(u'A' + flagSets.indexOf(*cell.flags));
        }
        for (const char byte : {char(reading.tile), reading.failure, reading.envs, char(reading.source), reading.flags,
                                char(reading.doubt)}) {
            card.readings.append(byte);
        }
    }
    return card;
}

Reading Card::at(qsizetype row, qsizetype column) const
{
    const qsizetype start = ((row * layout->targets.size()) + column) * readingBytes;
    if (row < 0 || column < 0 || start + readingBytes > readings.size()) {
        return {};
    }
    return {Tile(readings[start]), readings[start + 1],
            readings[start + 2],   Reading::Source(readings[start + 3]),
            readings[start + 4],   Reading::Doubt(readings[start + 5])};
}

} // namespace faultline
