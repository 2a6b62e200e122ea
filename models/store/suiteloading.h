#pragma once

#include "models/domain/compare/suiteresults.h"
#include "models/store/sqlite/database.h"

namespace faultline {

/// Loads a workspace's `SuiteResults` in steps, so that millions of results never keep the database from other work.
///
/// Call `fetch` and `build` in turn until there are `results`. Each `fetch` is short and may have a transaction of its
/// own. `build` needs no database, so any thread can run it. The results are those that were stored at the first
/// `fetch`, unless a file is removed meanwhile, which makes the loading start again.
class SuiteLoading
{
public:
    explicit SuiteLoading(qsizetype rowsInStep = 20'000) : m_rowsInStep(rowsInStep) {}

    void fetch(Database& database);
    void build();

    /// Returns null until the last `build`.
    SuiteResultsPtr results() const { return m_phase == Phase::Done ? m_results : nullptr; }
    /// Returns the `suiterecords::stamp` of what is being loaded.
    const QString& stamp() const { return m_stamp; }

private:
    enum class Phase { Start, Attempts, Messages, Done };
    struct Row {
        SuiteResults::Attempt attempt;
        SuiteResults::Test test;
        QString compiler;
        QString target;
        QString signature;
    };

    void begin(Database& database);
    void fetchAttempts(Database& database);
    void fetchOutputs(Database& database);

    qsizetype m_rowsInStep;
    Phase m_phase = Phase::Start;
    QString m_stamp;
    QList<qint64> m_files; ///< The ids are in ascending order.
    QList<BucketRuling> m_rulings;
    qint64 m_fetchedId = 0;
    qint64 m_lastId = 0;
    qsizetype m_nextBucket = 0;
    QList<Row> m_rows;     ///< `fetch` leaves these for `build`.
    QStringList m_outputs; ///< These belong to the buckets from `m_nextBucket` on.
    QHash<QByteArray, QString> m_sharedTexts;
    std::unique_ptr<SuiteResultsBuilder> m_builder;
    std::shared_ptr<SuiteResults> m_results;
};

} // namespace faultline
