#include "models/items/suitetables.h"

#include "models/items/displaytext.h"

namespace faultline::tables {
namespace {

/// Makes a table from ready-made texts. It is meant for a few rows.
Table ofTexts(const QString& title, const QStringList& columns, const QList<QStringList>& rows)
{
    return {title, {}, columns, rows.size(), [rows](qsizetype row, qsizetype column) {
                return Table::Entry{rows[row][column]};
            }};
}

/// Returns a text such as "GCC 11.3.0, 12.2.0; LLVM 19.1.7".
QString compilersText(const QList<Toolchain>& toolchains)
{
    QString text;
    for (QString family; const Toolchain& toolchain : toolchains) {
        const bool isSameFamily = std::exchange(family, toolchain.family) == toolchain.family;
        text += isSameFamily ? u", "_s + toolchain.version : (text.isEmpty() ? QString() : u"; "_s) + toolchain.label();
    }
    return text;
}

} // namespace

Table::Entry resultEntry(const SuiteResults& results, const SuiteResults::Attempt* attempt)
{
    using enum TestOutcome;
    static const QMap<TestOutcome, QString> briefs{{CompileFail, u"compile"_s},  {RunFail, u"run"_s},
                                                   {Timeout, u"timeout"_s},      {ExpectedFail, u"expected"_s},
                                                   {UnexpectedPass, u"xpass"_s}, {FlakyPass, u"flaky"_s},
                                                   {HostFallback, u"on host"_s}, {Skipped, u"skipped"_s}};
    if (!attempt) {
        return {};
    }
    const bool dismissed = attempt->bucket >= 0 && results.buckets[attempt->bucket].isDismissed();
    return {labelOf(attempt->outcome) + (dismissed ? u" (dismissed)"_s : QString()), results.tileOf(*attempt),
            dismissed ? u"dismissed"_s : briefs[attempt->outcome]};
}

QString day(qint64 seconds)
{
    return QDateTime::fromSecsSinceEpoch(seconds).date().toString(Qt::ISODate);
}

QString rulingText(const SuiteResults::Bucket& bucket)
{
    if (!bucket.ruling) {
        return {};
    }
    return bucket.isDismissed() ? u"dismissed: "_s + bucket.ruling->why : u"finding "_s + bucket.ruling->finding;
}

Table totals(const SuiteResults& results)
{
    QList<QStringList> rows;
    for (const SuiteResults::Total& total : results.totals()) {
        QStringList others;
        for (const auto& [outcome, count] : total.counts.asKeyValueRange()) {
            if (outcome != TestOutcome::Pass) {
                others << u"%1: %2"_s.arg(labelOf(outcome), QString::number(count));
            }
        }
        rows << QStringList{total.cellKey.toolchain.label(), total.cellKey.target, QString::number(total.total),
                            QString::number(total.counts[TestOutcome::Pass]), others.join(u", "_s)};
    }
    return ofTexts(u"Pass rates"_s, {u"Toolchain"_s, u"Target"_s, u"Tests"_s, u"Passed"_s, u"The others"_s}, rows);
}

Table tests(const SuiteResultsPtr& results, const QList<int>& rows, const QList<int>& columns)
{
    Table table{u"Test results"_s, {}, {u"Suite"_s, u"Test"_s}, rows.size()};
    for (const int column : columns) {
        table.columns << results->columns[column].toolchain.label() + u'\n' + results->columns[column].target;
    }
    table.at = [results, rows, columns](qsizetype row, qsizetype column) -> Table::Entry {
        const SuiteResults::Test& test = results->tests[rows[row]];
        return column < 2 ? Table::Entry{column == 0 ? test.suite : test.name}
                          : resultEntry(*results, results->latest(rows[row], columns[column - 2]));
    };
    return table;
}

QString bucketTitle(const SuiteResults& results, const SuiteResults::Bucket& bucket)
{
    const SuiteResults::Attempt& newest = results.attempts[bucket.newest];
    return bucket.message.isEmpty()
               ? u"%1 %2, without a message"_s.arg(
                     results.tests[newest.test].name.section(u' ', 0, 0),
                     bucket.signature.startsWith(keyOf(SignatureKind::Crash)) ? u"crashes"_s : labelOf(newest.outcome))
               : bucket.message;
}

Table buckets(const SuiteResultsPtr& results, const QList<BucketMatch>& matches, const QList<qsizetype>& rows)
{
    const auto at = [results, matches, rows](qsizetype row, qsizetype column) -> Table::Entry {
        const SuiteResults::Bucket& bucket = results->buckets[rows[row]];
        const BucketMatch& match = matches[rows[row]];
        switch (column) {
        case 0: return {QString::number(bucket.latest.size())};
        case 1: return {bucketTitle(*results, bucket)};
        case 2: return {compilersText(toolchainsOf(*results, bucket))};
        case 3:
            return {match.finding.isEmpty() || bucket.ruling ? labelOf(match.kind)
                                                             : labelOf(match.kind) + u": "_s + match.finding};
        case 4: return {rulingText(bucket)};
        default: return {day(bucket.lastSeen)};
        }
    };
    return {u"Buckets"_s,
            {},
            {u"Failures"_s, u"Message"_s, u"Compiler"_s, u"Match"_s, u"Decision"_s, u"Last seen"_s},
            rows.size(),
            at};
}

Table suiteFiles(const SuiteResultsPtr& results)
{
    QList<QStringList> rows;
    for (const SuiteFile& file : results->files) {
        const auto supplied = [](bool lacks, const QString& label) {
            return !lacks ? u"in the file"_s : label.isEmpty() ? unknownLabel : label;
        };
        rows << QStringList{
            displaytext::time(file.imported), file.format,
            file.origin ? file.origin->cellKey.toolchain.label() : supplied(file.lacksVersion, file.labels.toolchain),
            file.origin ? file.origin->cellKey.target : supplied(file.lacksTarget, file.labels.target), file.path};
    }
    return ofTexts(u"Files"_s, {u"Added"_s, u"Kind"_s, u"Version"_s, u"Target"_s, u"File or folder"_s}, rows);
}

} // namespace faultline::tables
