#pragma once

#include "models/domain/compare/suite.h"

namespace faultline {

/// A snapshot of every suite result in the workspace, without the logs.
struct SuiteResults {
    struct Test {
        QString suite;
        QString name;
        QString spec; ///< See `TestAttempt::spec`.
    };
    struct Attempt {
        qint64 id = 0; ///< This id is the key to the attempt's log.
        qint64 file = 0;
        int test = 0;
        int column = 0;
        TestOutcome outcome = TestOutcome::Unresolved;
        int bucket = -1;
        qint64 date = 0; ///< This is in seconds since 1970. A file without dates uses the time of its import.
        QString source;
    };
    /// The failures that share one signature.
    struct Bucket {
        QString signature;
        QList<int> latest; ///< These index the bucket's attempts that no later attempt has replaced.
        int newest = 0;    ///< This indexes the bucket's most recent attempt.
        qint64 firstSeen = 0;
        qint64 lastSeen = 0;
        std::optional<BucketRuling> ruling;
        QString message; ///< This is `messageOfFailure` of the newest attempt. It is empty if the failures have none.

        bool isDismissed() const { return ruling && ruling->finding.isEmpty(); }
    };
    /// Counts the latest outcomes in one column.
    struct Total {
        CellKey cellKey;
        int total = 0;
        QMap<TestOutcome, int> counts;
    };
    struct Filter {
        QString text; ///< Each of these words must occur in the name of the suite or the test.
        QString suite;
        std::optional<TestOutcome> outcome;
        bool notPassing = false;
        std::optional<CellKey> cellKey;
        QString signature;
    };

    QList<SuiteFile> files;
    QList<Test> tests;       ///< They are sorted by suite and name.
    QList<CellKey> columns;  ///< They are sorted by toolchain and target.
    QList<Attempt> attempts; ///< The oldest comes first.
    QList<Bucket> buckets;   ///< The largest comes first.
    QList<int> cells;        ///< Row by row, each cell holds the index of its latest attempt, or -1.

    /// Returns the latest attempt at a test in a column, or null if the test has not run there.
    const Attempt* latest(qsizetype test, qsizetype column) const;
    /// Returns all attempts at a test in a column, newest first.
    QList<Attempt> history(qsizetype test, qsizetype column) const;
    /// Returns an attempt's tile. A dismissed failure says nothing about the compiler, so its tile is `Doubt`.
    Tile tileOf(const Attempt& attempt) const;
    QList<int> testsThatMatch(const Filter& filter) const;
    QList<Total> totals() const;
};

using SuiteResultsPtr = std::shared_ptr<const SuiteResults>;

/// Builds a `SuiteResults` from stored attempts, which may be added in any order.
class SuiteResultsBuilder
{
public:
    explicit SuiteResultsBuilder(const QList<SuiteFile>& files);

    /// Makes room for this many attempts, so that the lists need not be copied as they grow.
    void reserve(qsizetype attempts);
    /// Adds an attempt whose id, file, outcome, date and source are set. The builder fills in the other fields.
    void add(SuiteResults::Attempt attempt, const SuiteResults::Test& test, const QString& compiler,
             const QString& target, const QString& signature);
    SuiteResults finish(const QList<BucketRuling>& rulings);

private:
    int indexOfTest(const SuiteResults::Test& test);

    SuiteResults m_results;
    QHash<size_t, int> m_tests; ///< The key is a hash of the suite and name, which takes less memory than they would.
    QHash<std::pair<qint64, std::pair<QString, QString>>, int> m_columns;
    QHash<QString, int> m_buckets;
};

} // namespace faultline
