#pragma once

#include "models/workspace/import/checkoutreading.h"
#include "models/workspace/import/importtransaction.h"

namespace faultline {

/// Does the part of a repository's import that concerns what this workspace has written into it.
///
/// A finding that was made here is handed over to the repository that it was added to: its own record counts as gone,
/// so that colleagues' changes show. If it leaves the repository, it becomes this workspace's own again.
class SharedImport
{
public:
    SharedImport(ImportTransaction& transaction, sources::Source source, const CheckoutReading& reading);

    /// Stores the update, with the finding's shared runs and any conflict that git has left in its shared file.
    void putFinding(ImportTransaction::Update update);

    /// Takes back the findings that have left the repository, with the values that they last had there.
    static void takeBackGoneFindings(ImportTransaction& transaction);

private:
    void handOver(const ImportedFinding& imported, const ImportedFinding& own);
    void dropWrittenProgram(const ImportedFinding& imported, const ImportedFinding& before);
    void raiseConflicts(const ImportedFinding& imported);

    ImportTransaction& m_transaction;
    Database& m_database;
    sources::Source m_source;
    const CheckoutReading& m_reading;
    QSet<QString> m_watched; ///< Only these findings need more than storing.
};

/// Returns the key by which the workspace recognises one of its own findings in a repository.
QString sharingKeyOf(const ImportedFinding& own);

} // namespace faultline
