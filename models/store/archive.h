#pragma once

#include "models/domain/compare/suite.h"
#include "models/domain/finding/query.h"
#include "models/domain/machine/job.h"
#include "models/domain/offtarget/catalog.h"
#include "models/store/journal.h"

namespace faultline {

/// Holds everything in a workspace except its caches and its position in the undo history. This is what is exported and
/// merged.
struct Archive {
    struct CaseRows {
        QString name;
        QByteArray packed;
    };
    struct Source {
        SourceKind kind = SourceKind::Page;
        QString path;
        Catalog catalog;
        QList<CaseRows> cases;
    };
    struct ImportedRecord {
        int source = 0; ///< This is an index into `sources`.
        bool gone = false;
        ImportedFinding imported;
    };
    struct Program {
        QString revision;
        QList<SourceFile> files;
    };
    struct OwnRun {
        Run run;
        QByteArray output;
    };
    struct ArchivedFinding {
        QString id;
        QList<ImportedRecord> imported; ///< The oldest record comes first.
        QList<Program> olderPrograms;
        QList<OwnRun> runs;
        QList<Decision> decisions;
        QList<MergeConflict> mergeConflicts;
        QList<journal::Entry> history;
        QList<NewsItem> news;
    };

    QList<Source> sources;
    QList<ArchivedFinding> findings;
    QList<SavedSearch> searches;
    QList<Job> jobs;
    QList<ParsedSuiteFile> suites;
    QList<BucketRuling> buckets;

    /// Reads the whole workspace. The caller holds a transaction.
    static Archive of(Database& database);

    QByteArray toJson() const;
    /// Returns true if these first bytes of a file look like the output of `toJson`, even after a tool has reformatted
    /// it.
    static bool isJson(const QByteArray& bytes);
    /// Parses what `toJson` wrote. Throws `StoreError` if it cannot.
    static Archive fromJson(const QByteArray& bytes);
};

void addOlderProgram(Database& database, const QString& finding, const Archive::Program& program);

} // namespace faultline
