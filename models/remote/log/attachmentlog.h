#pragma once

#include "models/domain/run/run.h"

namespace faultline {

/// Reads what `gather_attachments` in resources/jobs/bundletest.sh printed. It stops at a file that is cut off, or that
/// would pass `mostAttachedBytes`. Each file gets a plain name of its own.
QList<Attachment> attachmentsIn(const QByteArray& log);

} // namespace faultline
