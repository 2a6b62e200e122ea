#pragma once

#include "models/domain/compare/suite.h"

namespace faultline {

/// A snapshot of every suite result in the workspace, without the logs.
struct SuiteResults {
    struct Test {
        QString suite;
        QString name;
    };
    struct Attempt {
        qint64 id = 0; ///< Of its log.
        qint64 file = 0;
        int test = 0;
        int column = 0;
        TestOutcome outcome = TestOutcome::Unresolved;
        qint64 date = 0; ///< In seconds since 1970. For a file without dates, that of its import.
        int bucket = -1;
        QString source;
    };
    struct Bucket {
        QString signature;
        QList<int> latest; ///< The attempts in it that no later one has replaced.
        int newest = 0;    ///< Its last attempt.
        qint64 firstSeen = 0;
        qint64 lastSeen = 0;
        std::optional<BucketRuling> ruling;

        bool isDismissed() const { return ruling && ruling->finding.isEmpty(); }
    };
    /// The latest outcomes of one column.
    struct Total {
        CellKey cellKey;
        int total = 0;
        QMap<TestOutcome, int> counts;
    };
    struct Filter {
        QString text; ///< Words, each in the suite's or the test's name.
        QString suite;
        std::optional<TestOutcome> outcome;
        bool notPassing = false;
        std::optional<CellKey> cellKey;
        QString signature;
    };

    QList<SuiteFile> files;
    QList<Test> tests;       ///< By suite and name.
    QList<CellKey> columns;  ///< By toolchain and target.
    QList<Attempt> attempts; ///< From the oldest.
    QList<Bucket> buckets;   ///< From the largest.
    QList<int> cells;        ///< Row by row: the latest attempt, or -1.

    /// Null where the test has not run.
    const Attempt* latest(qsizetype test, qsizetype column) const;
    /// From the newest.
    QList<Attempt> history(qsizetype test, qsizetype column) const;
    /// A dismissed failure says nothing of the compiler.
    Tile tileOf(const Attempt& attempt) const;
    QList<int> testsThatMatch(const Filter& filter) const;
    QList<Total> totals() const;
};

using SuiteResultsPtr = std::shared_ptr<const SuiteResults>;

/// Takes stored results in any order, and arranges them.
class SuiteResultsBuilder
{
public:
    explicit SuiteResultsBuilder(const QList<SuiteFile>& files);

    /// `attempt` needs its id, file, outcome, date and source.
    void add(SuiteResults::Attempt attempt, const SuiteResults::Test& test, const QString& compiler,
             const QString& target, const QString& signature);
    SuiteResults finish(const QList<BucketRuling>& rulings);

private:
    SuiteResults m_results;
    QHash<std::pair<QString, QString>, int> m_tests;
    QHash<std::pair<qint64, std::pair<QString, QString>>, int> m_columns;
    QHash<QString, int> m_buckets;
};

/// Findings that fail with the bucket's message.
QList<Summary> findingsLike(const SuiteResults::Bucket& bucket, const QList<Summary>& all);

} // namespace faultline
