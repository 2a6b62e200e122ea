#pragma once

#include "models/domain/compare/packedattempts.h"

class QIODevice;

/// Reads the result files of external test suites.
namespace faultline::suites {

/// Returns true if these bytes, which may be only the start of a file, are in a format that `read` knows.
bool isSuiteFile(const QByteArray& bytes);
/// Parses a result file in any known format. An error names the file. `warnings` receives a note on anything that the
/// file leaves out or cannot express.
Result<ParsedSuiteFile> read(const QString& path, const QByteArray& bytes, QStringList& warnings);
/// Does the same for an open file, which it reads piece by piece. With both functions, the file may be gzipped.
Result<PackedSuiteFile> readPacked(const QString& path, QIODevice& file, QStringList& warnings);

} // namespace faultline::suites
