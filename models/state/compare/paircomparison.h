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
    /// Says which rows are listed.
    struct Filter {
        std::optional<Change> change; ///< If this is empty, every change is listed.
        bool apart = false;           ///< Only the findings that stand apart are listed. Otherwise none of them is.
        QString search;
    };

    PairComparison(WorkspaceThread& thread, const ComparisonLoader& loader);

    const QList<Toolchain>& toolchains() const { return m_toolchains; }
    QStringList targetsOf(const Toolchain& toolchain) const;
    const Pairing& pairing() const { return m_pairing; }
    /// Compares this pairing. An older toolchain that is empty or not on offer is replaced by the release before.
    void setPairing(const Pairing& pairing);
    const Filter& filter() const { return m_filter; }
    void setFilter(const Filter& filter);

    const ComparisonPtr& comparison() const { return m_comparison; }
    Table table() const;
    /// Returns how much a search has found, a hint if nothing is comparable, or else an empty text.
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
    /// `comparison` has changed. `listed` follows.
    void compared();
    /// `table` has changed.
    void listed();

private:
    void follow();
    /// Lists the rows that pass the filter in the background, after comparing again if that is due.
    void update();

    WorkspaceThread& m_thread;
    const ComparisonLoader& m_loader;
    QList<Toolchain> m_toolchains;
    Pairing m_pairing;
    std::optional<Pairing> m_wanted; ///< This pairing is chosen as soon as its newer toolchain has results.
    bool m_isChosen = false;         ///< Until the user has chosen a pairing, it follows the newest releases.
    Filter m_filter;
    ComparisonPtr m_comparison = std::make_shared<const Comparison>();
    QList<int> m_listed; ///< These index `Comparison::rows`.
    bool m_mustCompare = false;
    bool m_mustList = false;
    bool m_isWorking = false;
};

} // namespace faultline
