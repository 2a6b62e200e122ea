#include "models/tickets/text/results.h"

#include "models/tickets/text/opening.h"

namespace faultline::tickets {
namespace {

/// Returns a cell's result in words that "on TARGET" can follow, and a remark to put after the targets.
std::pair<QString, QString> resultInWords(const Material& material, const Cell& cell)
{
    const Toolchain& toolchain = cell.cellKey.toolchain;
    if (cell.isSoundPass()) {
        return {passInWords(material.finding, toolchain).remove(QRegularExpression(u"^is "_s)), {}};
    }
    if (cell.cautions.contains(Caution::RanOnHost) || (!cell.showsBug() && !isFailure(cell.state))) {
        const bool varies =
            cell.reason == reasons::variesBetweenRuns || cell.reason == reasons::variesBetweenEnvironments;
        return {varies ? u"gives different results from run to run"_s : QString(), {}};
    }
    const std::optional<Diagnosis> how = diagnosisOf(material.finding, cell);
    const bool isOwn = vendorOf(toolchain.family) == material.lead.vendor();
    QString remark =
        how && !(cell.showsBug() && isOwn && material.failsAs(how->kind)) ? failureInWords(how->kind) : QString();
    if (const QString line = isOwn ? QString() : timelessWordsOf(how ? how->line : cell.message); !line.isEmpty()) {
        constexpr qsizetype longest = 120;
        const QString said = material.shown.output(line.size() > longest ? line.first(longest) + u"..."_s : line, cell);
        remark += (remark.isEmpty() ? u"\"%1\""_s : u", \"%1\""_s).arg(said);
    }
    if (cell.failsAtTimes && cell.isIntermittent()) {
        return {u"fails in %1 of %2 runs"_s.arg(cell.reproducing).arg(cell.runs), remark};
    }
    return {cell.showsBug() ? u"fails"_s : u"fails in another way"_s, remark};
}

QString resultsInRow(const Material& material, qsizetype row)
{
    const Matrix& matrix = material.finding.matrix;
    using Outcome = std::pair<QString, QString>;
    QList<std::pair<Outcome, QStringList>> groups;
    for (qsizetype column = 0; column < matrix.targets.size(); ++column) {
        const Outcome outcome = resultInWords(material, matrix.at(row, column));
        if (!outcome.first.isEmpty()) {
            auto group = std::ranges::find(groups, outcome, &std::pair<Outcome, QStringList>::first);
            group = group == groups.end() ? groups.insert(group, {outcome, {}}) : group;
            group->second << matrix.targets[column].name;
        }
    }
    std::ranges::stable_partition(groups, [](const auto& group) { return group.first.first.startsWith(u"fails"); });
    QStringList parts;
    for (const auto& [outcome, targets] : std::as_const(groups)) {
        parts << u"%1 on %2"_s.arg(outcome.first, targets.join(u", "_s)) +
                     (outcome.second.isEmpty() ? QString() : u" (%1)"_s.arg(outcome.second));
    }
    return parts.join(u"; "_s);
}

Value resultsOf(const Material& material, bool ofOwnVendor)
{
    const Matrix& matrix = material.finding.matrix;
    QStringList lines;
    QString releases; // Consecutive releases of a family with equal results share a line.
    std::pair<QString, QString> before;
    for (qsizetype row = 0; row < matrix.toolchains.size(); ++row) {
        const Toolchain& toolchain = matrix.toolchains[row];
        const bool isWanted = (vendorOf(toolchain.family) == material.lead.vendor()) == ofOwnVendor;
        const QString results = isWanted ? resultsInRow(material, row) : QString();
        if (results.isEmpty()) {
            continue;
        }
        if (std::exchange(before, {toolchain.family, results}) == std::pair(toolchain.family, results)) {
            releases += u", "_s + toolchain.version;
            lines.removeLast();
        } else {
            releases = toolchain.label();
        }
        lines << releases + u": "_s + results;
    }
    return Value::list(lines);
}

/// Returns a sentence if the same compiler passes on the same GPU in another memory mode.
QString dependenceOnMode(const Material& material)
{
    const Matrix& matrix = material.finding.matrix;
    const Target own = *std::ranges::find(matrix.targets, material.cell().cellKey.target, &Target::name);
    for (const Target& other : matrix.targets) {
        const Cell* cell = matrix.find({material.toolchain(), other.name});
        if (cell && cell->isSoundPass() && other.gpu == own.gpu && !own.arch.isEmpty() && !own.mode.isEmpty() &&
            !other.mode.isEmpty()) {
            return u"It depends on the memory mode: with %1 in place of %2, the same compiler %3."_s.arg(
                other.mode, own.mode, passInWords(material.finding, material.toolchain()));
        }
    }
    return {};
}

/// What one compiler's bug needs says nothing of another's.
QString studiedDependence(const Material& material)
{
    const std::optional<Dependence>& dependence = material.finding.values.dependence;
    const bool applies = dependence && dependence->isAbout(material.finding.variant()) &&
                         vendorOf(dependence->cellKey.toolchain.family) == material.lead.vendor();
    if (!applies || dependence->sentence().isEmpty()) {
        return {};
    }
    const QString sentence = material.scrubber.text(dependence->sentence());
    return dependence->cellKey == material.cell().cellKey
               ? sentence
               : u"%1 (tried with %2)."_s.arg(sentence.chopped(1), dependence->cellKey.label());
}

} // namespace

Value ownResultsOf(const Material& material)
{
    return resultsOf(material, true);
}

Value otherResultsOf(const Material& material)
{
    return resultsOf(material, false);
}

Value otherMessagesOf(const Material& material)
{
    constexpr qsizetype mostMessages = 4;
    constexpr qsizetype longest = 400;
    const auto lineOf = [&](const Cell& cell) {
        const Diagnosis how = cell.observation ? diagnose(*cell.observation) : Diagnosis{.line = messageLinesOf(cell)};
        return how.pieces.isEmpty() ? how.line : how.pieces.join(u'\n');
    };
    struct Group {
        QString words;
        QString text;
        QStringList cells;
    };
    // The source line of a compiler's crash moves from release to release, and so does nothing to tell two apart.
    const auto wordsOf = [&](const Cell& cell) {
        const std::optional<Diagnosis> how = diagnosisOf(material.finding, cell);
        static const QRegularExpression tool(uR"(^[\w+.<>-]+: (?=(?:fatal )?error))"_s);
        return (how && !how->pieces.isEmpty() && !how->key.isEmpty() ? QString(how->key)
                                                                     : timelessWordsOf(lineOf(cell)))
            .remove(tool);
    };
    const QString ownWords = wordsOf(material.cell());
    QList<Group> groups;
    for (const Cell& cell : material.finding.matrix.cells) {
        if (vendorOf(cell.cellKey.toolchain.family) != material.lead.vendor() ||
            !(cell.showsBug() || isFailure(cell.state)) || lineOf(cell).isEmpty() || wordsOf(cell) == ownWords ||
            (cell.observation && cell.observation->complaint == Complaint::TooSlow)) {
            continue;
        }
        auto group = std::ranges::find(groups, wordsOf(cell), &Group::words);
        if (group == groups.end()) {
            group = groups.insert(group, {wordsOf(cell), material.shown.output(lineOf(cell).left(longest), cell), {}});
        }
        group->cells << u"%1 on %2"_s.arg(cell.cellKey.toolchain.label(), cell.cellKey.target);
    }
    Value value;
    for (const Group& group : groups.mid(std::max<qsizetype>(0, groups.size() - mostMessages))) {
        const QString alike =
            group.cells.size() > 1 ? u" (and likewise %1)"_s.arg(group.cells.mid(1).join(u", "_s)) : QString();
        value += Value::code(group.text).under(u"%1%2:"_s.arg(group.cells.first(), alike));
    }
    return value;
}

QString witnessesInWords(const Material& material)
{
    const Finding& finding = material.finding;
    QMap<QString, QString> newest;
    for (const Toolchain& toolchain : witnessesOf(finding.matrix)) {
        // A pass on a CPU says less than one on a device, so the ticket says which it was.
        QStringList targets;
        for (const Cell& cell : finding.matrix.cells) {
            if (cell.cellKey.toolchain == toolchain && cell.isSoundPass()) {
                targets << cell.cellKey.target;
            }
        }
        if (vendorOf(toolchain.family) != material.lead.vendor() && !targets.isEmpty() &&
            passInWords(finding, toolchain) == u"is correct") {
            newest[toolchain.family] = u"%1 (on %2)"_s.arg(toolchain.label(), targets.join(u", "_s));
        }
    }
    return newest.values().join(u", "_s);
}

QString dependenceOf(const Material& material)
{
    return (studiedDependence(material) + u' ' + dependenceOnMode(material)).trimmed();
}

} // namespace faultline::tickets
