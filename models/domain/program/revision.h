#pragma once

#include "models/domain/program/reproducer.h"

namespace faultline {

/// Returns the identity of a program, which runs and verdicts name. It leaves out only what every compiler ignores.
/// docs/rules.md gives the rule. A change to this hash needs a new workspace format.
QString revisionOf(const Reproducer& program);

/// Returns the identity that workspace format 1 gave a program. It ignores all comments. It must never change,
/// since upgrades rely on it.
QString format1RevisionOf(const Reproducer& program);

/// Returns the SHA-256 of the files' bytes, one after another.
QString sourceHashOf(const QList<SourceFile>& files);

/// Returns true if these flags may make a compiler read a file otherwise than its name says, as `-ffixed-form` does.
bool changesSourceForm(const QString& flags);

} // namespace faultline
