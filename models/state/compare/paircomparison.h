#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/table.h"
#include "models/state/rerun/joblauncher.h"

namespace faultline {

class ComparisonLoader;
class WorkspaceThread;

/// The old and the new output of one difference, and the program that gave them.
struct DifferenceTexts {
    QString oldTitle;
    QString newTitle;
    QString before;
    QString after;
    SourceFile program;

    bool operator==(const DifferenceTexts&) const = default;
};

/// Chooses two toolchains, and lists what has changed from one to the other.
class PairComparison : public QObject
{
    Q_OBJECT

public:
    PairComparison(WorkspaceThread& thread, const ComparisonLoader& loader);

    const QList<Toolchain>& toolchains() const { return m_toolchains; }
    QStringList targetsOf(const Toolchain& toolchain) const;
    const Pairing& pairing() const { return m_pairing; }
    /// Compares this pairing. A part of it that is not on offer is replaced by a likely one.
    void setPairing(const Pairing& pairing);
    /// Returns the kind of change that is listed, or nothing if all are.
    std::optional<Change> filter() const { return m_filter; }
    void setFilter(std::optional<Change> filter);

    const Comparison& comparison() const { return *m_comparison; }
    Table table() const;
    /// Returns a hint if nothing is comparable, or else an empty text.
    QString advice() const;
    /// Returns the id of the finding in a row of `table`, or an empty text if the row is a suite's test.
    QString findingAt(int row) const;
    /// Reads the outputs behind a row of `table`. They are empty for row -1.
    void readTexts(int row, QObject* context, std::function<void(const DifferenceTexts&)> handler);
    bool hasMissingRuns() const;
    /// Returns the cells whose reruns would make the findings comparable.
    BatchScope missingRuns() const;

signals:
    /// `toolchains` or `pairing` has changed. `compared` follows.
    void choicesChanged();
    /// `comparison` or `filter` has changed.
    void compared();

private:
    void follow();
    qsizetype firstListed() const;

    WorkspaceThread& m_thread;
    const ComparisonLoader& m_loader;
    QList<Toolchain> m_toolchains;
    Pairing m_pairing;
    std::optional<Pairing> m_wanted; ///< This pairing is chosen as soon as its newer toolchain has results.
    std::optional<Change> m_filter;
    std::shared_ptr<const Comparison> m_comparison = std::make_shared<const Comparison>();
};

} // namespace faultline
