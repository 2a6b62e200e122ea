#include "models/domain/report/evidencelists.h"

#include <QTimeZone>

namespace faultline::sections {
namespace {

/// Counts the tests that one toolchain ran, and those of them that passed on every target.
struct PassRate {
    int passed = 0;
    int ran = 0;

    void add(std::span<const Difference> pairs, PackedCell Difference::* side)
    {
        const auto ranThere = [side](const Difference& pair) { return (pair.*side).ran(); };
        const auto spoils = [side](const Difference& pair) {
            return (pair.*side).ran() && (pair.*side).tile != Tile::Correct;
        };
        if (std::ranges::any_of(pairs, ranThere)) {
            ++ran;
            passed += int(std::ranges::none_of(pairs, spoils));
        }
    }
    /// It rounds down, so that 100% means all.
    QString percent() const { return QString::number(qint64(passed) * 100 / std::max(ran, 1)) + u'%'; }
};

struct PassRates {
    PassRate before;
    PassRate after;
};

ReportPage::Cell cellOfRates(const PassRates& rates, const Pairing& pairing)
{
    const QString before =
        (pairing.crossesFamilies() ? pairing.older.family + u' ' : u"was "_s) + rates.before.percent();
    if (rates.after.ran == 0) {
        return {{}, rates.before.ran == 0 ? u"–"_s : u"not run, "_s + before};
    }
    return {u"%1 of %2"_s.arg(rates.after.percent(), grouped(rates.after.ran)),
            rates.before.ran == 0 ? QString() : before};
}

QString reasonInWords(Coverage::Reason reason, const Pairing& pairing)
{
    using enum Coverage::Reason;
    switch (reason) {
    case NotRun: return u"Not run with "_s + pairing.newer.label();
    case Skipped: return u"Skipped or not applicable now"_s;
    case OnHost: return u"Passed on the host, not the device"_s;
    case Flaky: return u"Flaky: passed only on a retry"_s;
    case Dismissed: return u"The failure was dismissed"_s;
    case IgnoredByBoth: return u"Both compilers ignore a directive that is tested"_s;
    case Unclear: return u"Ran without a clear result"_s;
    case SourcesDiffer: return u"The two sides ran different code or flags"_s;
    case NothingBefore: break;
    }
    return u"No result with "_s + pairing.older.label();
}

ReportPage::Row rowOfGap(const QString& reason, const Coverage::Gap& gap)
{
    const QString example = (gap.count.total() > 1 ? u"such as "_s : QString()) + shortened(gap.example, 36);
    return {{{reason}, {gap.count.text(), example}, {listedUpTo(gap.targets, 3)}}};
}

/// What one file of suite results has contributed to one side of a comparison.
struct FileUse {
    int tests = 0;
    int lastTest = -1;
    QSet<int> columns;
    qint64 first = std::numeric_limits<qint64>::max();
    qint64 last = 0;

    void add(const SuiteResults::Attempt& attempt)
    {
        tests += int(std::exchange(lastTest, attempt.test) != attempt.test);
        columns << attempt.column;
        first = std::min(first, attempt.date);
        last = std::max(last, attempt.date);
    }
};

void addFile(const SuiteResults& results, const SuiteFile& file, const FileUse& use, QList<Provenance>& list)
{
    const QString name = file.path.section(u'/', -1, -1, QString::SectionSkipEmpty);
    const QString flags = file.origin && !file.origin->flags.isEmpty() ? u" with "_s + file.origin->flags : QString();
    Provenance& entry = Provenance::in(list, results.columns[*use.columns.begin()].toolchain,
                                       file.origin ? u"%1, suite %2%3"_s.arg(file.origin->machine, name, flags)
                                                   : u"Imported from "_s + name);
    const qsizetype knownTargets = entry.targets.size();
    for (int column = 0; column < results.columns.size(); ++column) {
        if (use.columns.contains(column)) {
            appendOnce(entry.targets, results.columns[column].target);
        }
    }
    // A file for another target holds the same tests again, and one for the same target holds other tests.
    entry.count.tests =
        entry.targets.size() > knownTargets ? std::max(entry.count.tests, use.tests) : entry.count.tests + use.tests;
    if (file.origin) {
        appendOnce(entry.versions, file.origin->gpu);
        appendOnce(entry.versions, file.origin->flags);
    }
    entry.include(QDateTime::fromSecsSinceEpoch(use.first, QTimeZone::UTC).date());
    entry.include(QDateTime::fromSecsSinceEpoch(use.last, QTimeZone::UTC).date());
}

void addSuiteFiles(const Comparison& comparison, decltype(&Comparison::attemptAfter) attemptOf, QList<Provenance>& list)
{
    QMap<qint64, FileUse> uses;
    for (const Comparison::Row& row : comparison.rows) {
        for (const Difference& pair : comparison.differencesOf(row)) {
            if (const SuiteResults::Attempt* attempt = (comparison.*attemptOf)(row, pair)) {
                uses[attempt->file].add(*attempt);
            }
        }
    }
    const SuiteResults& results = *comparison.comparisonData.results;
    for (const SuiteFile& file : results.files) {
        if (uses.contains(file.id)) {
            addFile(results, file, uses[file.id], list);
        }
    }
}

QString datesOf(const Provenance& provenance)
{
    const QString last = provenance.last.toString(Qt::ISODate);
    return provenance.first == provenance.last ? last : provenance.first.toString(Qt::ISODate) + u" to "_s + last;
}

} // namespace

ReportPage::Section passRates(const Comparison& comparison)
{
    const QString all = u"All"_s;
    const QString other = u"Other"_s;
    const QString unstated = u"Not stated"_s;
    QMap<QString, QHash<QString, PassRates>> rates; // The keys are the specification, and then the language.
    QHash<QString, PassRates> sums;
    QHash<QString, QString> languageByEnding;
    for (const Comparison::Row& row : comparison.rows) {
        if (row.test < 0) {
            continue;
        }
        const SuiteResults::Test& test = comparison.comparisonData.results->tests[row.test];
        const QString file = test.name.left(test.name.indexOf(u' '));
        QString& language = languageByEnding[file.contains(u'.') ? file.mid(file.lastIndexOf(u'.')) : QString()];
        if (language.isEmpty()) {
            language = languageOfInput(file).transform(labelOf<Language>).value_or(other);
        }
        for (QHash<QString, PassRates>* line : {&rates[test.spec.isEmpty() ? unstated : test.spec], &sums}) {
            for (const QString& column : {language, all}) {
                PassRates& rate = (*line)[column];
                rate.before.add(comparison.differencesOf(row), &Difference::before);
                rate.after.add(comparison.differencesOf(row), &Difference::after);
            }
        }
    }
    if (rates.isEmpty()) {
        return {u"Pass rates"_s, u"No test suite has results for this comparison."_s};
    }
    QStringList languages{labelOf(Language::C), labelOf(Language::Cxx), labelOf(Language::Fortran), other};
    languages.removeIf([&](const QString& language) { return !sums.contains(language); });
    if (languages.size() > 1) {
        languages << all;
    }
    ReportPage::Section section{
        u"Pass rates of "_s + comparison.pairing.newer.label(),
        u"A test passes if it passes on every target that ran it. Flaky tests and passes on the host "
        "are not passes. Skipped tests are left out."_s,
        {{u"Specification"_s, 16}},
        {},
        12,
        4};
    for (const QString& language : std::as_const(languages)) {
        section.columns << ReportPage::Column{language, 84 / int(languages.size())};
    }
    const auto addLine = [&](const QString& spec, const QHash<QString, PassRates>& line) {
        ReportPage::Row row{{{spec}}};
        for (const QString& language : std::as_const(languages)) {
            row.cells << cellOfRates(line.value(language), comparison.pairing);
        }
        section.rows << row;
    };
    if (rates.size() > 1) {
        addLine(all, sums);
    }
    QStringList specs = rates.keys();
    std::ranges::stable_partition(specs, [&](const QString& spec) { return spec != unstated; });
    for (const QString& spec : std::as_const(specs)) {
        addLine(spec, rates[spec]);
    }
    return section;
}

ReportPage::Section untested(const Comparison& comparison, const Coverage& coverage)
{
    ReportPage::Section section{u"What was not tested"_s, {}, {{u"Why"_s, 30}, {u"What"_s, 42}, {u"Targets"_s, 28}}};
    for (const auto& [reason, gap] : coverage.gaps.asKeyValueRange()) {
        section.rows << rowOfGap(reasonInWords(reason, comparison.pairing), gap);
    }
    if (!comparison.neverRun.isEmpty()) {
        const Coverage::Gap gap{{int(comparison.neverRun.size()), 0},
                                {},
                                comparison.comparisonData.packedMatrices[comparison.neverRun.first()].id};
        section.rows << rowOfGap(comparison.pairing.hasOlder() ? u"Run with neither toolchain"_s : u"Not run"_s, gap);
    }
    section.shown = section.rows.size();
    section.weight = 8;
    section.text = section.rows.isEmpty()
                       ? u"Every finding and test here has a result. Other programs and targets were not tested."_s
                       : u"A finding or test is counted for each reason that holds on one of its targets."_s;
    if (const QString unfinished = comparison.gapsInSuites().join(u' '); !unfinished.isEmpty()) {
        section.text = section.rows.isEmpty() ? unfinished : unfinished + u' ' + section.text;
    }
    return section;
}

ReportPage::Section provenance(const Comparison& comparison, const FindingFacts& facts)
{
    QList<Provenance> list = facts.provenances;
    addSuiteFiles(comparison, &Comparison::attemptAfter, list);
    addSuiteFiles(comparison, &Comparison::attemptBefore, list);
    std::ranges::stable_partition(list,
                                  [&](const Provenance& entry) { return entry.toolchain == comparison.pairing.newer; });
    ReportPage::Section section{
        u"Machines, versions and dates"_s,
        {},
        {{u"Toolchain"_s, 16}, {u"Machine or file"_s, 30}, {u"Results"_s, 31}, {u"Dates (UTC)"_s, 23}},
        {},
        12,
        4};
    for (Provenance& entry : list) {
        entry.versions.removeAll(QString());
        section.rows << ReportPage::Row{{{entry.toolchain.label()},
                                         {shortened(entry.place, 80), shortened(listedUpTo(entry.versions, 3), 80)},
                                         {entry.count.text(), listedUpTo(entry.targets, 2)},
                                         {datesOf(entry)}}};
    }
    if (facts.read < comparison.tally.all().findings) {
        section.text = u"The runs of only the first %1 were read."_s.arg(Count{facts.read, 0}.text());
    }
    return section;
}

} // namespace faultline::sections
