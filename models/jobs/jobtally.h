#pragma once

#include "models/domain/compare/suite.h"
#include "models/domain/machine/job.h"

namespace faultline {

/// Counts what the runs of a job have found.
class JobTally
{
public:
    void add(const Run& run, const Check& check);
    void addTest(TestOutcome outcome) { ++m_tests[outcome]; }
    void noteVoidTest(const QString& why) { m_firstVoidText = m_firstVoidText.isEmpty() ? why : m_firstVoidText; }
    /// Returns a sentence such as "2 show the bug, 3 pass.", or an empty string if there has been no run.
    QString text() const;
    bool hasFoundBug() const;

private:
    struct TimedRuns {
        Check check;
        QList<Run> runs;
    };

    /// Returns `m_counts` with the timed runs added.
    QMap<RunClass, int> allCounts() const;
    QString textOfTests() const;

    QMap<RunClass, int> m_counts;
    QMap<TestOutcome, int> m_tests;
    int m_void = 0;
    QString m_firstVoidText;
    QMap<QString, TimedRuns> m_timed; ///< These are by finding. Their speed is judged only when all are there.
    QList<Run> m_controlRuns;
};

} // namespace faultline
