#include "models/domain/report/failurelists.h"

namespace faultline::sections {
namespace {

using Ink = ReportPage::Ink;

constexpr qsizetype longestText = 140;
constexpr qsizetype namedTests = 2;

/// One finding, or the tests that fail in one way.
struct FailureGroup {
    Comparison::Row first;
    char failure = '.';
    QString message;
    QString note;
    Count count;
    QStringList names; ///< These are the first few tests.
    QStringList targets;
};

enum class Side { Older, Newer };

QString kindInWords(char failure)
{
    const std::optional<SignatureKind> kind = fromKey<SignatureKind>(failureKind(failure));
    return kind ? labelOf(*kind) : u"failure"_s;
}

/// Returns a row's worst failure on one side. The row must have one there.
const Difference& worstFailureOf(const Comparison& comparison, const Comparison::Row& row, Side side)
{
    return *std::ranges::min_element(comparison.differencesOf(row), {}, [&](const Difference& pair) {
        const PackedCell& cell = side == Side::Older ? pair.before : pair.after;
        return std::tuple(!cell.fails(), pair.change != row.change, severityOf(cell.failure));
    });
}

/// Returns what a reader must know about a failure besides its kind.
QString noteOnFailure(const Comparison& comparison, const Difference& pair)
{
    if (comparison.pairing.crossesFamilies()) {
        return pair.change > Change::Fixed ? wordsFor(pair.change, comparison.pairing) : QString();
    }
    if (pair.change == Change::Changed) {
        return pair.before.failure == pair.after.failure || pair.before.failure == '.'
                   ? u"fails in another way"_s
                   : u"was: "_s + kindInWords(pair.before.failure);
    }
    if (pair.change == Change::NotComparable) {
        return comparison.pairing.hasOlder() ? u"may be new"_s : QString();
    }
    const bool isNews = pair.change == Change::Regressed || pair.change == Change::Fixed;
    return isNews && pair.remark != Difference::Remark::SourceUnrecorded ? labelOf(pair.remark) : QString();
}

FailureGroup groupOf(const Comparison& comparison, const Comparison::Row& row, const Difference& worst, Side side)
{
    FailureGroup group{.first = row,
                       .failure = (side == Side::Older ? worst.before : worst.after).failure,
                       .note = noteOnFailure(comparison, worst)};
    const SuiteResults::Attempt* attempt =
        side == Side::Older ? comparison.attemptBefore(row, worst) : comparison.attemptAfter(row, worst);
    if (attempt && attempt->bucket >= 0) {
        const SuiteResults::Bucket& bucket = comparison.comparisonData.results->buckets[attempt->bucket];
        group.message = bucket.message;
        if (bucket.ruling && !bucket.isDismissed()) {
            group.note += (group.note.isEmpty() ? u"known as "_s : u", known as "_s) + bucket.ruling->finding;
        }
    }
    if (attempt && group.message.isEmpty()) {
        group.message =
            capitalised(labelOf(attempt->outcome)) + (attempt->bucket < 0 ? QString() : u", without a message"_s);
    }
    return group;
}

QList<FailureGroup> failureGroups(const Comparison& comparison, Side side,
                                  const std::function<bool(const Comparison::Row&)>& isListed)
{
    QList<FailureGroup> groups;
    QHash<QString, qsizetype> groupsOfTests;
    for (const Comparison::Row& row : comparison.rows) {
        if (row.isApart || !isListed(row)) {
            continue;
        }
        const Difference& worst = worstFailureOf(comparison, row, side);
        const FailureGroup alone = groupOf(comparison, row, worst, side);
        qsizetype index = groups.size();
        if (row.test >= 0) {
            const QString key = QLatin1Char(alone.failure) + alone.note + u'\n' + alone.message;
            index = groupsOfTests.value(key, index);
            groupsOfTests.insert(key, index);
        }
        FailureGroup& group = index == groups.size() ? groups.emplace_back(alone) : groups[index];
        group.count += row.count();
        if (group.names.size() < namedTests) {
            group.names << shortened(comparison.idOf(row), longestText / 2);
        }
        for (const Difference& pair : comparison.differencesOf(row)) {
            if (row.change <= Change::Fixed ? pair.change == row.change : pair.after.fails()) {
                appendOnce(group.targets, comparison.targets[pair.targets].label());
            }
        }
    }
    std::ranges::stable_sort(groups, {}, [](const FailureGroup& group) {
        return std::tuple(severityOf(group.failure), group.first.change == Change::StillFailing, -group.count.total());
    });
    return groups;
}

ReportPage::Row rowOfGroup(const Comparison& comparison, const FailureGroup& group, Ink ink)
{
    ReportPage::Cell what;
    if (group.first.test < 0) {
        what = {shortened(comparison.comparisonData.packedMatrices[group.first.packedMatrix].title, longestText),
                group.names.first()};
    } else {
        what = {shortened(group.message, longestText), group.count.text() + u": "_s + group.names.join(u", "_s) +
                                                           (group.count.tests > namedTests ? u", …"_s : QString())};
    }
    return {{{kindInWords(group.failure), group.note, ink}, what, {listedUpTo(group.targets, 3)}}, group.count};
}

ReportPage::Section listOf(const QString& heading, const Comparison& comparison, const QList<FailureGroup>& groups,
                           Ink ink)
{
    ReportPage::Section section{
        .columns = {{u"Failure"_s, 16}, {u"Finding, or tests with one message"_s, 64}, {u"Targets"_s, 20}},
        .shown = 30,
        .weight = 2};
    Count count;
    for (const FailureGroup& group : groups) {
        section.rows << rowOfGroup(comparison, group, ink);
        count += group.count;
    }
    section.heading = u"%1: %2"_s.arg(heading, count.text());
    return section;
}

QString consequenceInWords(const FindingFacts::Consequence& consequence)
{
    QStringList sentences;
    if (!consequence.tickets.isEmpty()) {
        sentences << u"Close %1."_s.arg(consequence.tickets.join(u", "_s));
    }
    if (!consequence.workaround.isEmpty()) {
        sentences << u"Drop the workaround “%1”"_s.arg(shortened(consequence.workaround, longestText / 2));
    }
    return sentences.join(u' ');
}

} // namespace

ReportPage::Section regressions(const Comparison& comparison)
{
    const auto isListed = [](const Comparison::Row& row) { return row.change == Change::Regressed; };
    const QList<FailureGroup> groups = failureGroups(comparison, Side::Newer, isListed);
    ReportPage::Section section =
        listOf(capitalised(wordsFor(Change::Regressed, comparison.pairing)), comparison, groups, Ink::Bad);
    QMap<Severity, Count> counts;
    for (const FailureGroup& group : groups) {
        counts[severityOf(group.failure)] += group.count;
    }
    const QStringList names{u"Wrong answers"_s, u"Crashes and hangs"_s, u"Refusals"_s, u"Other failures"_s};
    for (const auto& [severity, count] : counts.asKeyValueRange()) {
        section.text += u"%1: %2. "_s.arg(names[int(severity)], count.text());
    }
    section.text = counts.size() > 1 ? section.text.trimmed() : QString();
    section.weight = 5;
    return section;
}

ReportPage::Section fixes(const Comparison& comparison, const FindingFacts& facts)
{
    const QList<FailureGroup> groups =
        failureGroups(comparison, Side::Older, [](const Comparison::Row& row) { return row.change == Change::Fixed; });
    ReportPage::Section section =
        listOf(capitalised(wordsFor(Change::Fixed, comparison.pairing)), comparison, groups, Ink::Good);
    if (groups.isEmpty() || comparison.pairing.crossesFamilies()) {
        return section;
    }
    section.columns[0].heading = u"Was"_s;
    int workarounds = 0;
    int tickets = 0;
    bool hasAdvice = false;
    for (qsizetype index = 0; index < groups.size(); ++index) {
        const Comparison::Row& row = groups[index].first;
        const FindingFacts::Consequence consequence =
            row.test < 0 ? facts.consequences.value(comparison.idOf(row)) : FindingFacts::Consequence();
        workarounds += int(!consequence.workaround.isEmpty());
        tickets += int(consequence.tickets.size());
        section.rows[index].cells << ReportPage::Cell{consequenceInWords(consequence), consequence.obstacle};
        hasAdvice |= !section.rows[index].cells.last().joined().isEmpty();
    }
    if (!hasAdvice) {
        for (ReportPage::Row& row : section.rows) {
            row.cells.removeLast();
        }
        section.text = comparison.tally.of(Change::Fixed).findings > 0
                           ? u"No workaround or open ticket depends on these."_s
                           : QString();
        return section;
    }
    std::ranges::stable_sort(section.rows, {},
                             [](const ReportPage::Row& row) { return row.cells.last().text.isEmpty(); });
    for (ReportPage::Row& row : section.rows) {
        row.cells.removeAt(2); // The advice takes the place of the targets.
    }
    section.columns[1].percent = 54;
    section.columns[2] = {u"Workarounds and tickets"_s, 30};
    section.weight = 3;
    section.text = u"With this release, %1 can go and %2 can be closed."_s.arg(
        workarounds == 0 ? u"no workaround"_s : counted(workarounds, u"workaround"),
        tickets == 0 ? u"no ticket"_s : counted(tickets, u"ticket"));
    return section;
}

ReportPage::Section remainingFailures(const Comparison& comparison)
{
    const auto isListed = [&comparison](const Comparison::Row& row) {
        return row.change != Change::Regressed &&
               std::ranges::any_of(comparison.differencesOf(row),
                                   [](const Difference& pair) { return pair.after.fails(); });
    };
    const QList<FailureGroup> groups = failureGroups(comparison, Side::Newer, isListed);
    if (!comparison.pairing.hasOlder()) {
        return listOf(u"Failing"_s, comparison, groups, Ink::Bad);
    }
    ReportPage::Section section = listOf({}, comparison, groups, Ink::Plain);
    section.heading = comparison.pairing.crossesFamilies() ? u"What else fails in "_s + comparison.pairing.newer.family
                                                           : u"What still fails"_s;
    const ChangeTally& tally = comparison.tally;
    QStringList parts{tally.phrase(Change::StillFailing)};
    if (tally.of(Change::Changed).total() > 0) {
        parts << tally.phrase(Change::Changed);
    }
    Count uncompared;
    for (const Comparison::Row& row : comparison.rows) {
        if (!row.isApart && row.change == Change::NotComparable && isListed(row)) {
            uncompared += row.count();
        }
    }
    if (uncompared.total() > 0) {
        parts << uncompared.text() + u" failing, with no result to compare with"_s;
    }
    section.text = capitalised(parts.join(u"; "_s)) + u'.';
    return section;
}

ReportPage::Section apart(const Comparison& comparison)
{
    ReportPage::Section section{u"Not counted: "_s + comparison.tally.apart.text(),
                                u"These say nothing about the compiler, so they are in none of the numbers above."_s,
                                {{u"Why"_s, 16}, {u"Finding"_s, 64}, {u"It would count as"_s, 20}},
                                {},
                                2};
    for (const Comparison::Row& row : comparison.rows) {
        if (row.isApart) {
            const PackedMatrix& finding = comparison.comparisonData.packedMatrices[row.packedMatrix];
            section.rows << ReportPage::Row{{{labelOf(finding.apart)},
                                             {shortened(finding.title, longestText), finding.id},
                                             {wordsFor(row.change, comparison.pairing)}},
                                            row.count()};
        }
    }
    return section;
}

} // namespace faultline::sections
