#include "models/domain/report/releasereport.h"

#include "models/domain/report/evidencelists.h"
#include "models/domain/report/failurelists.h"

#include <ranges>

namespace faultline {
namespace {

using Ink = ReportPage::Ink;

Ink inkOf(Change change)
{
    switch (change) {
    case Change::Regressed: return Ink::Bad;
    case Change::Fixed: return Ink::Good;
    case Change::Changed: return Ink::Changed;
    case Change::StillFailing: return Ink::Plain;
    case Change::StillCorrect: return Ink::Correct;
    case Change::NotComparable: break;
    }
    return Ink::Unknown;
}

QList<ReportPage::Figure> figuresOf(const ChangeTally& tally)
{
    if (!tally.pairing.hasOlder()) {
        return {{tally.failing, u"failing"_s, Ink::Plain},
                {tally.correct, u"correct"_s, Ink::Correct},
                {tally.undecided(), u"without a clear result"_s, Ink::Unknown}};
    }
    QList<ReportPage::Figure> figures;
    for (const EnumName<Change>& change : enumNames(Change{})) {
        figures << ReportPage::Figure{tally.of(change.value), wordsFor(change.value, tally.pairing),
                                      inkOf(change.value)};
    }
    return figures;
}

Count newWrongAnswers(const Comparison& comparison)
{
    Count count;
    for (const Comparison::Row& row : comparison.rows) {
        if (!row.isApart && row.change == Change::Regressed &&
            severityOf(comparison.leadOf(row).after.failure) == Severity::WrongAnswer) {
            count += row.count();
        }
    }
    return count;
}

/// Returns a sentence for each thing that keeps a comparison without regressions from being a plain yes.
QStringList reservations(const Comparison& comparison, const Coverage& coverage)
{
    QStringList sentences;
    const auto add = [&](const Count& count, const QString& sentence) {
        if (count.total() > 0) {
            sentences << sentence.arg(count.text());
        }
    };
    add(coverage.unsettled, u"A usable new result is missing for %1, on at least one target."_s);
    add({int(comparison.neverRun.size()), 0}, u"Neither toolchain ran %1."_s);
    add(coverage.failingWithoutPast, u"The failures of %1 have no earlier result, and may be new."_s);
    add(comparison.tally.of(Change::Changed), u"The failures of %1 have changed."_s);
    sentences << comparison.gapsInSuites();
    const Pairing& pairing = comparison.pairing;
    if (!pairing.newTarget.isEmpty() && comparison.comparisonData.targetsOf(pairing.newer).size() > 1) {
        sentences << u"The other targets of %1 were left out."_s.arg(pairing.newer.label());
    }
    return sentences;
}

ReportPage::Answer answerOf(const Comparison& comparison, const Coverage& coverage)
{
    const Pairing& pairing = comparison.pairing;
    const ChangeTally& tally = comparison.tally;
    if (!pairing.hasOlder()) {
        return {Ink::Unknown, u"Cannot tell: there is nothing earlier to compare with."_s,
                u"This page shows the state of %1 alone. Any of its failures may be new."_s.arg(pairing.newer.label())};
    }
    const QString doubts = pairing.crossesFamilies() ? QString() : reservations(comparison, coverage).join(u' ');
    if (coverage.compared.total() == 0) {
        return {Ink::Unknown, u"Cannot tell: the two toolchains share no result."_s, doubts};
    }
    QString scope =
        u"The comparison covers %1 on %2. "_s.arg(coverage.compared.text(), listedUpTo(coverage.targets, 3));
    if (coverage.crossesTargets) {
        scope += u"The two sides ran on different targets, which may explain a difference or hide one. "_s;
    }
    if (pairing.crossesFamilies()) {
        return {Ink::Unknown,
                u"%1; %2."_s.arg(capitalised(tally.phrase(Change::Regressed)), tally.phrase(Change::Fixed)),
                u"These are different compilers, so neither breaks or fixes the other. "_s + scope};
    }
    if (tally.of(Change::Regressed).total() > 0) {
        const Count wrong = newWrongAnswers(comparison);
        if (wrong.total() > 0) {
            scope.prepend(u"Wrong answers account for %1. "_s.arg(wrong.text()));
        }
        return {Ink::Bad, u"Not yet: %1."_s.arg(tally.phrase(Change::Regressed)),
                coverage.gaps.isEmpty() && comparison.neverRun.isEmpty()
                    ? scope
                    : scope + u"What was not tested may hide more."_s};
    }
    if (!doubts.isEmpty() || coverage.crossesTargets) {
        return {Ink::Warning, u"Not settled: nothing regressed in what was compared, but questions remain."_s,
                scope + doubts};
    }
    QString detail = scope;
    if (tally.failing.total() > 0) {
        detail += u"It still fails %1, as the release before did. "_s.arg(tally.failing.text());
    }
    if (coverage.compared.tests == 0) {
        detail += u"No test suite was compared, so only known bugs were looked for."_s;
    }
    return {Ink::Good, u"Yes, as far as it was tested: nothing regressed."_s, detail};
}

ReportPage::Row rowOfStrip(const Releases::Strip& strip, const QStringList& versions)
{
    QStringList events;
    for (const auto& [step, version] : std::views::zip(strip.steps, versions)) {
        if (step.event != Releases::Event::None) {
            const bool isDoubtful = step.event == Releases::Event::Fixed && step.doubt != PackedCell::Doubt::None;
            events << labelOf(step.event) + u' ' + version + (isDoubtful ? u" (with a warning)"_s : QString());
        }
    }
    ReportPage::Cell state{u"fixed"_s, {}, Ink::Good};
    if (strip.apart != PackedMatrix::Apart::No) {
        state = {labelOf(strip.apart), u"not counted"_s};
    } else if (strip.isOpen()) {
        state = {u"open"_s, {}, Ink::Bad};
    }
    return {{state, {shortened(strip.title, 160), strip.id}, {events.join(u", "_s)}}};
}

QString madeOn(QDate today)
{
    return u"Made by Faultline on "_s + today.toString(Qt::ISODate);
}

} // namespace

ReportPage releaseReport(const Comparison& comparison, const FindingFacts& facts, QDate today)
{
    const Pairing& pairing = comparison.pairing;
    const Coverage coverage = Coverage::of(comparison);
    ReportPage page{.title = pairing.crossesFamilies() ? pairing.title()
                                                       : u"May we move to %1?"_s.arg(pairing.newer.label()),
                    .subtitle = madeOn(today),
                    .answer = answerOf(comparison, coverage),
                    .figures = figuresOf(comparison.tally)};
    page.answer.detail = page.answer.detail.trimmed();
    if (pairing.hasOlder() && !pairing.crossesFamilies()) {
        page.subtitle.prepend(pairing.title() + u" · "_s);
    }
    for (const auto& [label, unit] : {std::pair(u"Findings"_s, &Count::findings), {u"Tests"_s, &Count::tests}}) {
        const int whole = comparison.tally.all().*unit;
        ReportPage::Bar bar{.label = u"%1 (%2)"_s.arg(label, grouped(whole)), .whole = whole};
        for (const ReportPage::Figure& figure : std::as_const(page.figures)) {
            bar.parts.emplace_back(figure.ink, figure.count.*unit);
        }
        if (whole > 0) {
            page.bars << bar;
        }
    }
    if (pairing.hasOlder()) {
        page.sections << sections::regressions(comparison) << sections::fixes(comparison, facts);
    }
    page.sections << sections::remainingFailures(comparison) << sections::passRates(comparison)
                  << sections::untested(comparison, coverage) << sections::provenance(comparison, facts);
    if (comparison.tally.apart.total() > 0) {
        page.sections << sections::apart(comparison);
    }
    page.fitTwoPages();
    return page;
}

ReportPage familyReport(const Releases& releases, const QList<ChangeTally>& tallies, QDate today)
{
    const ChangeTally newest = tallies.value(tallies.size() - 1);
    ReportPage page{
        .title = releases.family + u" across releases"_s,
        .subtitle = u"Each release is compared with the one before it · "_s + madeOn(today),
        .answer = {Ink::Unknown, tallies.isEmpty() ? u"No release has been run."_s : newest.pairing.title(),
                   newest.pairing.hasOlder()
                       ? u"The totals are those of this newest step. The chart leaves out what is still correct."_s
                       : u"There is nothing earlier to compare with."_s},
        .figures = figuresOf(newest)};
    int longest = 0;
    for (const ChangeTally& tally : tallies | std::views::reverse) {
        ReportPage::Bar bar{tally.pairing.newer.version,
                            tally.pairing.hasOlder()
                                ? tally.phrase(Change::Regressed) + u"; "_s + tally.phrase(Change::Fixed)
                                : u"oldest tested; %1 failing"_s.arg(tally.failing.text())};
        int sum = 0;
        for (const ReportPage::Figure& figure : figuresOf(tally)) {
            // Thousands of passing tests would leave no room for what changed.
            if (figure.ink != Ink::Correct) {
                bar.parts.emplace_back(figure.ink, figure.count.total());
                sum += figure.count.total();
            }
        }
        longest = std::max(longest, sum);
        page.bars << bar;
    }
    for (ReportPage::Bar& bar : page.bars) {
        bar.whole = longest;
    }
    ReportPage::Section section{
        u"Findings that fail in some release"_s, {}, {{u"Now"_s, 12}, {u"Finding"_s, 58}, {u"History"_s, 30}}, {}, 60};
    QList<Releases::Strip> strips = releases.strips;
    std::ranges::stable_partition(
        strips, [](const Releases::Strip& strip) { return strip.apart == PackedMatrix::Apart::No && strip.isOpen(); });
    for (const Releases::Strip& strip : std::as_const(strips)) {
        section.rows << rowOfStrip(strip, releases.versions);
    }
    if (!section.rows.isEmpty()) {
        page.sections << section;
    }
    page.fitTwoPages();
    return page;
}

} // namespace faultline
