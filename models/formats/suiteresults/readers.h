#pragma once

#include "models/domain/compare/suite.h"
#include "models/formats/jsoninput.h"

/// Each result format has one reader here. Their errors and warnings do not name the file.
namespace faultline::suites {

using Rows = QList<TestAttempt>;

Rows readOpenMpVv(const json::Value& file);
Rows readOpenAccVv(const json::Value& file);
Rows readLit(const json::Value& file);
Rows readReframe(const json::Value& file);
Result<Rows> readJunit(const QByteArray& bytes, QStringList& warnings);
Rows readDejaGnu(const QString& text, QStringList& warnings);

/// Returns the text with Unix line endings and without colour codes, even those that have lost their escape character.
QString plainText(QString text);
/// Parses a date in ISO 8601 or as `date` prints it in English. A date without a time zone is read as UTC.
QDateTime dateIn(const QString& text);
/// Returns the outcome for one of lit's or DejaGnu's result codes. An unknown code gives `Unresolved`.
TestOutcome outcomeOfCode(QStringView code);

} // namespace faultline::suites
