#pragma once

#include "models/domain/finding/importedfinding.h"
#include "models/domain/offtarget/catalog.h"
#include "models/store/sqlite/database.h"

/// What was imported, by source. The caller holds a transaction.
namespace faultline::sources {

using Id = qint64;

struct Source {
    Id id = 0;
    Origin origin;
};

/// 0 for a source that the workspace lacks.
Id find(Database& database, const Origin& origin);
/// Adds it if it is new.
Source enter(Database& database, const Origin& origin);
QList<Source> all(Database& database);
void move(Database& database, Id source, const QString& path);

void setCatalog(Database& database, Id source, const Catalog& catalog);
/// Empty for a source that is no checkout.
Catalog catalog(Database& database, Id source);

void setManifest(Database& database, Id source, const QByteArray& bytes);
/// Empty for a checkout that was merged in, or that another has taken over from.
QByteArray manifest(Database& database, Id source);

/// Facts, ready to be stored. Making one needs no database.
struct Encoded {
    QString id;
    QString caseName;
    QString revision;
    QByteArray body;

    static Encoded of(const ImportedFinding& imported, const QString& revision);
};

/// What the source says, or last said, about a finding. Empty if nothing.
QByteArray encodedFinding(Database& database, Id source, const QString& finding);
/// Keeps the program that it replaces.
void putFinding(Database& database, const Source& source, const Encoded& imported);
/// Other sources of its kind that said something else no longer speak for the finding, even if this one moves on.
/// Returns the checkouts that this stops following.
QStringList supersedeOthers(Database& database, const Source& source, const QString& finding);
/// Returns true if the source describes any finding, or ever did.
bool hasFindings(Database& database, Id source);
/// Those that are not gone from it.
QStringList findingsOf(Database& database, Id source);
void markGone(Database& database, Id source, const QString& finding);

QStringList casesOf(Database& database, Id source);
/// A packed `RowTable`, or nothing.
QByteArray rows(Database& database, Id source, const QString& caseName);
/// Empty bytes remove them.
void setRows(Database& database, Id source, const QString& caseName, const QByteArray& packed);
/// Returns the findings whose matrix this case decides.
QStringList findingsWithCase(Database& database, const QString& caseName);
/// Returns the finding of each further case, by the case's name. It looks through all facts, so call it once.
QMap<QString, QString> findingsOfFurtherCases(Database& database);
/// Returns the names of the further cases in encoded facts, without the cost of decoding the many that have none.
QStringList furtherCasesIn(const QByteArray& imported);

} // namespace faultline::sources
