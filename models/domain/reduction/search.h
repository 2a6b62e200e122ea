#pragma once

#include "models/domain/reduction/oracle.h"
#include "models/domain/shrinking/change.h"

namespace faultline::reduction {

/// Holds the best program so far, and tries the changes that steps propose for it.
///
/// It behaves as if it tried one candidate after another. To use several workers, it lists the candidates that would
/// follow if each were rejected, and takes the first that is accepted. So the result does not depend on their number.
class Search
{
public:
    struct Step {
        enum class Order {
            Halving,  ///< The changes are tried all together, then in halves, and so on. They must not conflict.
            OneByOne, ///< After each success, the step is asked again.
        };
        enum class Nature {
            Shrinks,
            Rearranges, ///< It keeps the meaning but moves names between scopes, which would mislead the checks of the
                        ///< text.
            Polishes,   ///< It does that too, and need not make the program smaller.
        };

        QString title;
        std::function<shrinking::Changes(const shrinking::Subject&)> changes;
        Order order = Order::Halving;
        Nature nature = Nature::Shrinks;
    };

    Search(Tester& tester, Oracle& oracle, const outline::Outline& start, const Evidence& evidence);

    /// Returns true if the program has changed.
    bool take(const Step& step);
    /// Makes this the best program if the oracle accepts it.
    bool offer(const outline::Outline& candidate);
    /// Returns how many programs have been the best so far, counting the present one.
    qsizetype length() const { return m_history.size(); }
    /// Restores the best program from when `length()` returned this. That adds to the length, and drops nothing.
    void goBackTo(qsizetype length);
    /// A change that has failed by itself is not tried again until this is called.
    void forgetFailures() { m_failed.clear(); }

    const outline::Outline& best() const { return m_best; }
    const Evidence& evidence() const { return m_evidence; }
    /// Returns the best program with a check of its own.
    Variant bestVariant() const;
    shrinking::Subject subject() const { return {m_best, m_oracle.failure().needsRun(), m_namedNode}; }

private:
    using Ranges = QList<outline::Range>;

    /// The candidates of one round.
    struct Round {
        QList<outline::Outline> candidates;
        QList<QByteArray> hashes;
        QList<Ranges> rests;           ///< If a candidate is accepted, these changes are left to try.
        QList<qsizetype> failedBefore; ///< And this many of `failed` have been rejected before it.
        QStringList failed;
    };

    /// Takes from `pending`, whose last range comes first, as if every candidate were rejected.
    Round planRound(const Step& step, const shrinking::Changes& changes, Ranges& pending, int width) const;
    bool isWorthTrying(const Step& step, const outline::Outline& candidate) const;
    bool takeOnce(const Step& step);
    void adopt(const outline::Outline& candidate, const Evidence& evidence);

    Tester& m_tester;
    Oracle& m_oracle;
    outline::Outline m_best;
    Evidence m_evidence;
    QList<std::pair<outline::Outline, Evidence>> m_history;
    outline::Names m_hazards;
    int m_namedNode = 0;
    QHash<QString, QSet<QString>> m_failed; ///< These are by the step's title.
    QSet<QByteArray> m_rejected;            ///< These are the hashes of programs.
};

} // namespace faultline::reduction
