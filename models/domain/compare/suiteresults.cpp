#include "models/domain/compare/suiteresults.h"

#include <ranges>

namespace faultline {
namespace {

/// Sorts the list, and returns the new index of each item by its old index.
template <class Item, class Less>
QList<int> sortAndTrack(QList<Item>& items, Less less)
{
    QList<int> order(items.size());
    std::ranges::copy(std::views::iota(0, static_cast<int>(items.size())), order.begin());
    std::ranges::stable_sort(order, less, [&](int index) -> const Item& { return items.at(index); });
    QList<int> moved(items.size());
    for (int place = 0; place < order.size(); ++place) {
        moved[order[place]] = place;
    }
    // The items are swapped into place, because a sorted copy of a million tests would double their memory.
    order = moved;
    for (int index = 0; index < order.size(); ++index) {
        while (order[index] != index) {
            items.swapItemsAt(index, order[index]);
            order.swapItemsAt(index, order[index]);
        }
    }
    return moved;
}

/// A test that Faultline has seen fail is flaky if the same files and flags pass in a later launch. Dismissing the
/// failure says that the compiler was not its cause.
void markPassesAfterFailures(SuiteResults& results)
{
    QSet<std::pair<std::pair<int, int>, QString>> failed;
    for (SuiteResults::Attempt& attempt : results.attempts) {
        if (!attempt.source.startsWith(ownSourceMark)) {
            continue;
        }
        const std::pair key(std::pair(attempt.test, attempt.column), attempt.source);
        if (results.tileOf(attempt) == Tile::FailsLike) {
            failed << key;
        } else if (attempt.outcome == TestOutcome::Pass && failed.contains(key)) {
            attempt.outcome = TestOutcome::FlakyPass;
        }
    }
}

} // namespace

const SuiteResults::Attempt* SuiteResults::latest(qsizetype test, qsizetype column) const
{
    const int index = column < 0 ? -1 : cells[(test * columns.size()) + column];
    return index < 0 ? nullptr : &attempts[index];
}

QList<SuiteResults::Attempt> SuiteResults::history(qsizetype test, qsizetype column) const
{
    QList<Attempt> list;
    std::ranges::copy_if(attempts | std::views::reverse, std::back_inserter(list),
                         [&](const Attempt& attempt) { return attempt.test == test && attempt.column == column; });
    return list;
}

Tile SuiteResults::tileOf(const Attempt& attempt) const
{
    return attempt.bucket >= 0 && buckets[attempt.bucket].isDismissed() ? Tile::Doubt
                                                                        : faultline::tileOf(attempt.outcome);
}

QList<int> SuiteResults::testsThatMatch(const Filter& filter) const
{
    const QStringList words = filter.text.split(u' ', Qt::SkipEmptyParts);
    const qsizetype only = filter.cellKey ? columns.indexOf(*filter.cellKey) : -1;
    const auto passesFilter = [&](const Attempt* attempt) {
        return attempt && (!filter.cellKey || attempt->column == only) &&
               attempt->outcome == filter.outcome.value_or(attempt->outcome) &&
               (!filter.notPassing || attempt->outcome != TestOutcome::Pass) &&
               (filter.signature.isEmpty() ||
                (attempt->bucket >= 0 && buckets[attempt->bucket].signature == filter.signature));
    };
    QList<int> matches;
    for (int test = 0; test < tests.size(); ++test) {
        const auto isInName = [&](const QString& word) {
            return tests[test].name.contains(word, Qt::CaseInsensitive) ||
                   tests[test].suite.contains(word, Qt::CaseInsensitive);
        };
        if ((filter.suite.isEmpty() || filter.suite == tests[test].suite) &&
            std::ranges::any_of(std::views::iota(0, int(columns.size())),
                                [&](int column) { return passesFilter(latest(test, column)); }) &&
            std::ranges::all_of(words, isInName)) {
            matches << test;
        }
    }
    return matches;
}

QList<SuiteResults::Total> SuiteResults::totals() const
{
    QList<Total> list;
    for (const CellKey& cellKey : columns) {
        list << Total{cellKey};
    }
    for (const int index : cells) {
        if (index >= 0) {
            ++list[attempts[index].column].total;
            ++list[attempts[index].column].counts[attempts[index].outcome];
        }
    }
    return list;
}

SuiteResultsBuilder::SuiteResultsBuilder(const QList<SuiteFile>& files) : m_results{.files = files} {}

void SuiteResultsBuilder::reserve(qsizetype attempts)
{
    m_results.attempts.reserve(attempts);
    m_results.tests.reserve(attempts); // The part that stays unused takes no real memory.
}

int SuiteResultsBuilder::indexOfTest(const SuiteResults::Test& test)
{
    const auto isAt = [&](int index) {
        return m_results.tests.at(index).name == test.name && m_results.tests.at(index).suite == test.suite;
    };
    // Runs of a suite tend to list its tests in the same order, which saves most look-ups.
    if (const int next = m_results.attempts.isEmpty() ? 0 : m_results.attempts.constLast().test + 1;
        next < m_results.tests.size() && isAt(next)) {
        return next;
    }
    size_t key = qHashMulti(0, test.suite, test.name);
    for (; m_tests.contains(key); ++key) {
        if (const int index = m_tests.value(key); isAt(index)) {
            return index;
        }
    }
    m_results.tests << test;
    return m_tests[key] = int(m_results.tests.size() - 1);
}

void SuiteResultsBuilder::add(SuiteResults::Attempt attempt, const SuiteResults::Test& test, const QString& compiler,
                              const QString& target, const QString& signature)
{
    const auto indexFor = [](auto& known, const auto& key, auto add) {
        const auto found = known.constFind(key);
        return found == known.cend() ? known[key] = int(add()) : *found;
    };
    attempt.test = indexOfTest(test);
    if (!test.spec.isEmpty()) {
        m_results.tests[attempt.test].spec = test.spec;
    }
    attempt.column = indexFor(m_columns, std::pair(attempt.file, std::pair(compiler, target)), [&] {
        const CellKey cellKey =
            std::ranges::find(m_results.files, attempt.file, &SuiteFile::id)->cellKeyOf(compiler, target);
        appendOnce(m_results.columns, cellKey);
        return m_results.columns.indexOf(cellKey);
    });
    if (!signature.isEmpty()) {
        attempt.bucket = indexFor(m_buckets, signature,
                                  [&] { return (m_results.buckets << SuiteResults::Bucket{signature}).size() - 1; });
    }
    m_results.attempts << std::move(attempt);
}

SuiteResults SuiteResultsBuilder::finish(const QList<BucketRuling>& rulings)
{
    SuiteResults results = std::move(m_results);
    m_tests = {};
    const QList<int> rows = sortAndTrack(results.tests, [](const SuiteResults::Test& a, const SuiteResults::Test& b) {
        return a.suite.isSharedWith(b.suite) || a.suite == b.suite ? a.name < b.name : a.suite < b.suite;
    });
    const QList<int> columns = sortAndTrack(results.columns, [](const CellKey& a, const CellKey& b) {
        return a.toolchain == b.toolchain ? a.target < b.target : precedes(a.toolchain, b.toolchain);
    });
    const auto age = [](const SuiteResults::Attempt& attempt) { return std::pair(attempt.date, attempt.id); };
    if (!std::ranges::is_sorted(results.attempts, {}, age)) {
        std::ranges::sort(results.attempts, {}, age);
    }
    results.cells.fill(-1, rows.size() * columns.size());
    for (int index = 0; index < results.attempts.size(); ++index) {
        SuiteResults::Attempt& attempt = results.attempts[index];
        attempt.test = rows[attempt.test];
        attempt.column = columns[attempt.column];
        results.cells[(attempt.test * columns.size()) + attempt.column] = index;
        if (attempt.bucket >= 0) {
            SuiteResults::Bucket& bucket = results.buckets[attempt.bucket];
            if (bucket.firstSeen == 0) {
                bucket.firstSeen = attempt.date;
            }
            bucket.lastSeen = attempt.date;
            bucket.newest = index;
        }
    }
    for (const int index : std::as_const(results.cells)) {
        if (index >= 0 && results.attempts[index].bucket >= 0) {
            results.buckets[results.attempts[index].bucket].latest << index;
        }
    }
    for (const BucketRuling& ruling : rulings) {
        if (m_buckets.contains(ruling.signature)) {
            results.buckets[m_buckets[ruling.signature]].ruling = ruling;
        }
    }
    markPassesAfterFailures(results);
    const QList<int> buckets =
        sortAndTrack(results.buckets, [](const SuiteResults::Bucket& a, const SuiteResults::Bucket& b) {
            return a.latest.size() > b.latest.size();
        });
    for (SuiteResults::Attempt& attempt : results.attempts) {
        attempt.bucket = buckets.value(attempt.bucket, -1);
    }
    return results;
}

} // namespace faultline
