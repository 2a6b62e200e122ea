#pragma once

#include "models/domain/program/source.h"

namespace faultline {

/// Returns a .tar.gz with the files under one folder. Files that end in .sh are executable, and no owner is recorded.
Result<QByteArray> tarball(const QString& folder, const QList<SourceFile>& files);

} // namespace faultline
