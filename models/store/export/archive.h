#pragma once

#include "models/domain/compare/suite.h"
#include "models/domain/finding/query.h"
#include "models/domain/machine/job.h"
#include "models/domain/offtarget/catalog.h"
#include "models/store/journal.h"

namespace faultline {

/// All that a workspace holds, but for its caches and its place in the undo history: what is exported and merged.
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
    struct Fact {
        int source = 0; ///< An index of `sources`.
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
        QList<Fact> imported; ///< Oldest first.
        QList<Program> olderPrograms;
        QList<OwnRun> runs;
        QList<Decision> decisions;
        QList<MergeConflict> mergeConflicts;
        QList<journal::Entry> history;
    };

    QList<Source> sources;
    QList<ArchivedFinding> findings;
    QList<SavedSearch> searches;
    QList<Job> jobs;
    QList<ParsedSuiteFile> suites;
    QList<BucketRuling> buckets;

    /// The caller holds a transaction.
    static Archive of(Database& database);

    QByteArray toJson() const;
    /// Whether these first bytes of a file are those of `toJson`, or of a tool's rewriting of it.
    static bool isJson(const QByteArray& bytes);
    /// Throws `StoreError`.
    static Archive fromJson(const QByteArray& bytes);
};

void addOlderProgram(Database& database, const QString& finding, const Archive::Program& program);

} // namespace faultline
