#pragma once

#include "models/domain/spec/specification.h"

#include <QMap>

/// Remembers where the user's PDFs of the specifications are. The record is kept outside any workspace, so that all of
/// them can use it.
namespace faultline::specificationpaths {

void remember(const Specification::Contents& specification);
/// Maps labels such as "OpenMP 5.2" to the remembered files that still exist.
QMap<QString, QString> existing();

} // namespace faultline::specificationpaths
