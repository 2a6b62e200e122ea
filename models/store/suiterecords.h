#pragma once

#include "models/domain/compare/packedattempts.h"
#include "models/domain/compare/suiteresults.h"
#include "models/store/sqlite/database.h"

/// These functions store the results of outside test suites, and the rulings on their buckets. The caller holds a
/// transaction.
namespace faultline::suiterecords {

QList<SuiteFile> files(Database& database);

struct Added {
    SuiteFile file;
    qsizetype results = 0; ///< This counts the results that were new. It is 0 if the file was known.
};
/// Stores a suite's file. A run that is stored already under the same labels adds nothing, but labels that the earlier
/// import lacked are filled in. A launch of Faultline's own replaces a shorter copy of itself.
Added add(Database& database, const PackedSuiteFile& report);
Added add(Database& database, const ParsedSuiteFile& report);
/// Adds one result to a file that is stored already.
void append(Database& database, const SuiteFile& file, const TestAttempt& result);
void relabel(Database& database, const SuiteFile& file);
void remove(Database& database, qint64 file);

/// Returns a text that changes whenever a `SuiteLoading` would give something else.
QString stamp(Database& database);
TestLog log(Database& database, qint64 attempt);
/// Returns all stored suite files, including their logs.
QList<ParsedSuiteFile> reports(Database& database);

QList<BucketRuling> rulings(Database& database);
/// Stores a ruling on a bucket. A ruling with neither a finding nor a reason removes the stored one.
void rule(Database& database, const BucketRuling& ruling);

} // namespace faultline::suiterecords
