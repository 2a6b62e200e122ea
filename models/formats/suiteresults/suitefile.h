#pragma once

#include "models/domain/compare/suite.h"

/// The result files of outside test suites.
namespace faultline::suites {

/// Whether these bytes, or first bytes, are of a format that `read` knows.
bool isSuiteFile(const QByteArray& bytes);
/// An error names the file. `warnings` gains what the file cannot tell.
Result<ParsedSuiteFile> read(const QString& path, const QByteArray& bytes, QStringList& warnings);

} // namespace faultline::suites
