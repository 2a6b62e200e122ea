#pragma once

#include "models/domain/machine/machine.h"

#include <QHash>

namespace faultline {

/// Returns what the variant asks of a run with this toolchain, in one of the gate's environments.
Conditions conditionsOf(const Variant& variant, const Toolchain& toolchain, const QString& env);

/// How a program would be built and run today. A run counts as evidence only if it was made in that way.
class CurrentRecipe
{
public:
    CurrentRecipe() = default;
    /// `machines` are those of the machines file. If they lack a run's cell, the set-up is taken from the latest of
    /// `runs` that worked on that machine and cell. `rowsCheck` has the limits under which imported rows were made,
    /// and `rowsExtras` their variables and family flags, if those may have been edited since.
    CurrentRecipe(Variant variant, QString revision, const QList<Run>& runs, const QList<Machine>& machines,
                  const Check& rowsCheck, const std::optional<Extras>& rowsExtras = {});

    /// Makes colleagues' runs stale. Only their own workspaces can tell that the machine has changed.
    void withdraw(const QStringList& runs) { m_withdrawn = runs; }

    bool admits(const Run& run) const { return whyStale(run).isEmpty(); }
    /// Returns what sets the run apart, such as "other flags". Returns an empty string for a current run.
    QString whyStale(const Run& run) const;
    /// Returns true for a run that is stale only because its machine is now set up differently.
    bool differsOnlyInSetup(const Run& run) const { return changeInFinding(run).isEmpty() && !admits(run); }
    /// Returns true if the run's machine is now set up differently, whichever program it ran.
    bool hasOtherSetup(const Run& run) const { return !changeInSetup(run).isEmpty(); }
    /// Returns true for a run that is stale only because of new limits, unless it timed out and would now get longer.
    bool differsOnlyInLimits(const Run& run) const;

private:
    QString changeInFinding(const Run& run) const;
    QString changeInSetup(const Run& run) const;

    Variant m_variant;
    QString m_revision;
    QString m_sourceHash;
    int m_rowsCompileSeconds = 0;
    int m_rowsRunSeconds = 0;
    bool m_rowsHaveOtherExtras = false;
    QStringList m_withdrawn;
    QHash<QString, MachineSetup> m_setups; ///< Today's set-up for each machine and cell.
};

} // namespace faultline
