#pragma once

#include "models/domain/compare/table.h"
#include "models/domain/suites/bucketmatch.h"
#include "models/state/reply.h"
#include "models/workspace/edit/newfinding.h"

#include <QObject>

namespace faultline {

class FindingList;
class ImportedSuites;
class Notifier;
class WorkspaceThread;

/// Lists the buckets of test failures that pass a filter, matches them to the findings, and stores decisions on them.
class Buckets : public QObject
{
    Q_OBJECT

public:
    enum class Scope { Failing, Undecided, Linked, Dismissed, Past };
    struct Filter {
        QString text; ///< Each of these words must occur in the message, the decision or the name of a failing test.
        Scope scope = Scope::Failing;
        std::optional<BucketMatch::Kind> match;
        QString toolchain; ///< If this label is given, the bucket must have a failure with that toolchain.
    };

    Buckets(WorkspaceThread& thread, ImportedSuites& suites, FindingList& list, Notifier& notifier);

    void setFilter(const Filter& filter);
    Table table() const;
    const SuiteResults& results() const { return *m_results; }
    qsizetype rows() const { return m_rows.size(); }
    const SuiteResults::Bucket& bucketAt(qsizetype row) const { return m_results->buckets[m_rows[row]]; }
    const BucketMatch& matchAt(qsizetype row) const { return m_matches[m_rows[row]]; }
    /// These two count the buckets in which tests fail now, whatever the filter.
    qsizetype failingCount() const;
    qsizetype undecidedCount() const;
    /// Returns the failure that stands for a bucket. It is one that Faultline ran, if there is any.
    const SuiteResults::Attempt& exampleOf(const SuiteResults::Bucket& bucket) const;
    /// Proposes a finding for the example of a row's bucket, with every cell in which that test fails so.
    void proposeFinding(qsizetype row, QObject* context, std::function<void(const NewFinding&)> handler);

    /// Stores the rulings as one step. One with neither a finding nor a reason makes its bucket undecided again.
    void decide(const QList<BucketRuling>& rulings, QObject* context, Reply<> reply);
    /// Does the same, and reports a failure.
    void decide(const QList<BucketRuling>& rulings);
    /// Returns what `undo` would undo, such as "dismissing 12 buckets", or an empty text if there is nothing.
    QString undoLabel() const;
    void undo();

signals:
    /// The rows are about to change, and `changed` follows.
    void aboutToChange();
    void changed();

private:
    struct Step {
        QList<BucketRuling> before;
        QList<BucketRuling> after;
    };

    void match();
    void applyFilter();
    bool passesFilter(qsizetype index, const QStringList& words) const;

    WorkspaceThread& m_thread;
    ImportedSuites& m_suites;
    FindingList& m_list;
    Notifier& m_notifier;
    SuiteResultsPtr m_results = std::make_shared<const SuiteResults>();
    QList<BucketMatch> m_matches;
    Filter m_filter;
    QList<qsizetype> m_rows; ///< These index the buckets of `m_results`.
    QList<Step> m_steps;
    int m_latestMatching = 0;
};

} // namespace faultline
