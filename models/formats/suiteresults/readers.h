#pragma once

#include "models/domain/compare/suite.h"
#include "models/formats/jsoninput.h"

/// One function for each format. An error or warning does not name the file.
namespace faultline::suites {

using Rows = QList<TestAttempt>;

Rows readOpenMpVv(const json::Value& file);
Rows readOpenAccVv(const json::Value& file);
Rows readLit(const json::Value& file);
Rows readReframe(const json::Value& file);
Result<Rows> readJunit(const QByteArray& bytes, QStringList& warnings);
Rows readDejaGnu(const QString& text, QStringList& warnings);

/// Without colour codes, also those that have lost their escape character, and with Unix line ends.
QString plainText(QString text);
/// As `date` prints it in English, or in ISO 8601. Without a zone, it is taken for UTC.
QDateTime dateIn(const QString& text);
/// lit's and DejaGnu's word for a result. An unknown word is unresolved.
TestOutcome outcomeOfCode(QStringView code);

} // namespace faultline::suites
