// This file implements the members of `Workspace` for suite results and comparisons.

#include "models/store/packedmatrices.h"
#include "models/store/suiteloading.h"
#include "models/store/suiterecords.h"
#include "models/store/suiteruns.h"
#include "models/workspace/workspace.h"

namespace faultline {

Result<SuiteResultsPtr> Workspace::results()
{
    for (SuiteLoading loading;; loading.build()) {
        if (Result<SuiteResultsPtr> loaded = resultsInSteps(loading); !loaded || *loaded) {
            return loaded;
        }
    }
}

Result<SuiteResultsPtr> Workspace::resultsInSteps(SuiteLoading& loading)
{
    if (loading.results()) {
        m_resultsStamp = loading.stamp();
        return m_results = loading.results();
    }
    return transact(Access::Read, [&]() -> Result<SuiteResultsPtr> {
        if (m_results && suiterecords::stamp(m_database) == m_resultsStamp) {
            return m_results;
        }
        m_results.reset();
        loading.fetch(m_database);
        return nullptr;
    });
}

Result<ComparisonData> Workspace::comparisonData()
{
    return results().and_then([this](const SuiteResultsPtr& suites) { return comparisonDataWith(suites); });
}

Result<ComparisonData> Workspace::comparisonDataWith(const SuiteResultsPtr& suites)
{
    return transact(Access::Read, [&]() -> Result<ComparisonData> {
        return ComparisonData{packedmatrices::all(m_database), suites, suiteruns::unfinishedToolchains(m_database)};
    });
}

Result<TestLog> Workspace::logOf(qint64 attempt)
{
    return transact(Access::Read, [&]() -> Result<TestLog> { return suiterecords::log(m_database, attempt); });
}

Result<> Workspace::relabelSuiteFile(qint64 file, const SuiteLabels& labels)
{
    return writeOnly({.suiteResults = true}, [&]() -> Result<> {
        QList<SuiteFile> files = suiterecords::files(m_database);
        const auto found = std::ranges::find(files, file, &SuiteFile::id);
        if (found == files.end()) {
            return fail(u"That file is no longer in the workspace."_s);
        }
        found->labels = labels;
        return validate(labels).transform([&] { suiterecords::relabel(m_database, *found); });
    });
}

Result<> Workspace::removeSuiteFile(qint64 file)
{
    return writeOnly({.suiteResults = true}, [&]() -> Result<> {
        suiterecords::remove(m_database, file);
        return {};
    });
}

} // namespace faultline
