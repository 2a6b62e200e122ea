#include "models/workspace/workspacechanges.h"

namespace faultline {

WorkspaceChanges WorkspaceChanges::all()
{
    return {.decisions = true,
            .matrices = true,
            .inbox = true,
            .savedSearches = true,
            .jobs = true,
            .suiteResults = true,
            .everything = true};
}

void WorkspaceChanges::add(const WorkspaceChanges& other)
{
    findings << other.findings;
    findings.removeDuplicates();
    decisions |= other.decisions;
    matrices |= other.matrices;
    inbox |= other.inbox;
    savedSearches |= other.savedSearches;
    jobs |= other.jobs;
    suiteResults |= other.suiteResults;
    everything |= other.everything;
}

} // namespace faultline
