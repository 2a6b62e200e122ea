#pragma once

#include "models/domain/program/reproducer.h"

namespace faultline {

/// Returns the hash that identifies a program in runs and verdicts. It leaves out only what every compiler ignores:
/// rewording a plain comment keeps the hash, but editing a directive changes it. docs/rules.md gives the rule. A change
/// to this hash needs a new workspace format.
QString revisionOf(const Reproducer& program);

/// Returns true if the program can see its own line numbers or file names, as with `__LINE__`.
bool usesSourceLocation(const Reproducer& program);

/// Returns the hash that workspace format 1 gave a program, which ignores all comments. Upgrades rely on it, so it must
/// never change.
QString format1RevisionOf(const Reproducer& program);

/// Returns the SHA-256 of the files' concatenated bytes.
QString sourceHashOf(const QList<SourceFile>& files);

/// Returns true if these flags may make a compiler read a file differently than its name implies, as `-ffixed-form`
/// does.
bool changesSourceForm(const QString& flags);

} // namespace faultline
