// This file implements the members of `Workspace` for suite results and comparisons.

#include "models/store/packedmatrices.h"
#include "models/store/suiterecords.h"
#include "models/workspace/workspace.h"

namespace faultline {

Result<SuiteResultsPtr> Workspace::results()
{
    return transact(Access::Read, [&]() -> Result<SuiteResultsPtr> {
        if (const QString stamp = suiterecords::stamp(m_database); !m_results || stamp != m_resultsStamp) {
            m_results = std::make_shared<const SuiteResults>(suiterecords::load(m_database));
            m_resultsStamp = stamp;
        }
        return m_results;
    });
}

Result<ComparisonData> Workspace::comparisonData()
{
    return results().and_then([&](const SuiteResultsPtr& suites) {
        return transact(Access::Read, [&]() -> Result<ComparisonData> {
            return ComparisonData{packedmatrices::all(m_database), suites};
        });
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
