#include "models/domain/card.h"

namespace faultline {
namespace {

constexpr qsizetype readingBytes = 4;
// Their places are stored.
const QStringList failureKinds{u"ice"_s,   u"link"_s,    u"reject"_s,          u"crash"_s,
                               u"wrong"_s, u"timeout"_s, u"compile_timeout"_s, u"run_timeout"_s};

Reading readingOf(const Cell& cell)
{
    Reading reading{.tile = tileOf(cell), .envs = char('0' + std::min(cell.envs, 9))};
    if (cell.cautions.contains(Caution::RanOnHost)) {
        reading.tile = Tile::Doubt;
    }
    if (reading.fails() && cell.observation) {
        reading.failure = failureClass(signatureOf(*cell.observation).kind);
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
    for (const Cell& cell : finding.matrix.cells) {
        const Reading reading = readingOf(cell);
        card.readings.append(char(reading.tile))
            .append(reading.failure)
            .append(reading.envs)
            .append(char(reading.source));
    }
    return card;
}

Reading Card::at(qsizetype row, qsizetype column) const
{
    const qsizetype start = ((row * layout->targets.size()) + column) * readingBytes;
    if (row < 0 || column < 0 || start + readingBytes > readings.size()) {
        return {};
    }
    return {Tile(readings[start]), readings[start + 1], readings[start + 2], Reading::Source(readings[start + 3])};
}

} // namespace faultline
