#pragma once

#include "models/domain/finding/importedfinding.h"
#include "models/domain/offtarget/catalog.h"
#include "models/domain/offtarget/compressedrows.h"
#include "models/store/keys/filestore.h"
#include "models/store/sqlite/database.h"

/// These functions store what was imported from each source. The caller holds a transaction.
namespace faultline::sources {

using Id = qint64;

struct Source {
    Id id = 0;
    Origin origin;
};

/// An encoded `ImportedFinding` contains this text if git has left conflict markers in its shared file.
constexpr QByteArrayView conflictMark = R"("has_markers":true)";

/// Returns the source's id, or 0 if the workspace does not have it.
Id find(Database& database, const Origin& origin);
/// Returns the source with this origin, and adds it first if it is new.
Source enter(Database& database, const Origin& origin);
QList<Source> all(Database& database);
void move(Database& database, Id source, const QString& path);

void setCatalog(Database& database, Id source, const Catalog& catalog);
/// Returns the source's catalog, which is empty unless the source is a checkout.
Catalog catalog(Database& database, Id source);

void setManifest(Database& database, Id source, const QByteArray& bytes);
/// Returns the stored manifest. It is empty for a checkout that came with a merge, or that another has superseded.
QByteArray manifest(Database& database, Id source);

/// Holds an `ImportedFinding` that is ready to be stored. Making one needs no database.
struct Encoded {
    QString id;
    QString caseName;
    QString revision;
    QByteArray body;

    /// With a `store`, the files of a large program go there. Only findings that were made from source files need that.
    static Encoded of(const ImportedFinding& imported, const QString& revision, FileStore* store = nullptr);
    ImportedFinding decoded() const;
};

/// Returns what the source says, or last said, about a finding. The result is empty if it never described the finding.
QByteArray encodedFinding(Database& database, Id source, const QString& finding);
/// Stores what the source says about a finding. If that replaces a program, the old program is kept.
void putFinding(Database& database, const Source& source, const Encoded& imported);
/// Supersedes other sources of the same kind that describe the finding differently. They stay superseded even if this
/// source changes later. Returns the checkouts that are no longer followed as a result.
QStringList supersedeOthers(Database& database, const Source& source, const QString& finding);
/// Returns true if the source describes any finding, or ever did.
bool hasFindings(Database& database, Id source);
/// Returns the ids of the findings that the source still holds.
QStringList findingsOf(Database& database, Id source);
void markGone(Database& database, Id source, const QString& finding);

/// Returns the findings that were made in this workspace from source files. `gone` chooses between those that a
/// repository has taken over and the rest.
QStringList ownFindings(Database& database, bool gone);
/// Returns the paths of the checkouts and team folders that the workspace can refresh.
QStringList followedPaths(Database& database);
/// Returns what a checkout or a team's folder last said about the finding, even if it has left there since.
QByteArray lastSharedRecord(Database& database, const QString& finding);
/// Returns the findings whose shared file has conflict markers, or takes their runs. It looks through all imported
/// findings, so call it once.
QStringList findingsWithLiveSharedFiles(Database& database);
/// Returns the findings on which a conflict was raised from a file whose path starts with `folder`.
QStringList findingsWithConflictsFrom(Database& database, const QString& folder);
/// Forgets the conflicts, settled or not, that were raised on the finding from this file.
void dropConflictsFrom(Database& database, const QString& finding, const QString& path);

QStringList casesOf(Database& database, Id source);
/// Returns the case's rows as a packed `RowTable`, or empty bytes if there are none.
QByteArray rows(Database& database, Id source, const QString& caseName);
/// Stores the case's rows, or removes them if `rows` is empty.
void setRows(Database& database, Id source, const QString& caseName, const CompressedRows& rows);
/// Returns the findings whose matrix this case decides.
QStringList findingsWithCase(Database& database, const QString& caseName);
/// Returns the finding of each further case, by the case's name. It looks through all imported findings, so call it
/// once.
QMap<QString, QString> findingsOfFurtherCases(Database& database);
/// Returns the names of the further cases in an encoded `ImportedFinding`, without the cost of decoding the many that
/// have none.
QStringList furtherCasesIn(const QByteArray& imported);

} // namespace faultline::sources
