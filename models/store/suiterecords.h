#pragma once

#include "models/domain/compare/suiteresults.h"
#include "models/store/sqlite/database.h"

/// Results of outside test suites, and the rulings on their buckets. The caller holds a transaction.
namespace faultline::suiterecords {

QList<SuiteFile> files(Database& database);

struct Added {
    SuiteFile file;
    bool isNew = false;
};
/// Equal results under the same labels add nothing. Labels that the earlier import lacked are filled in.
Added add(Database& database, const ParsedSuiteFile& report);
void relabel(Database& database, const SuiteFile& file);
void remove(Database& database, qint64 file);

SuiteResults load(Database& database);
/// It changes whenever `load` would give something else.
QString stamp(Database& database);
TestLog log(Database& database, qint64 attempt);
/// With their logs.
QList<ParsedSuiteFile> reports(Database& database);

QList<BucketRuling> rulings(Database& database);
/// One with neither a finding nor a reason takes the ruling back.
void rule(Database& database, const BucketRuling& ruling);

} // namespace faultline::suiterecords
