#pragma once

#include "models/domain/program/source.h"

namespace faultline {

/// A .tar.gz of the files under one folder. Those that end in .sh are executable. It names no owner.
Result<QByteArray> tarball(const QString& folder, const QList<SourceFile>& files);

} // namespace faultline
