#pragma once

#include "models/domain/finding/importedfinding.h"

namespace faultline::offtarget {

struct SiteData {
    SourceKind kind = SourceKind::IssueList; ///< `SiteData` for one issue with its cells.
    QList<ImportedFinding> findings;
    QStringList problems; ///< Of the issues that were left out.
};

/// The website's `data/issues/PAGE.json` or `data/issues.json`, or what `offload issues --format json` prints.
Result<SiteData> parseSiteData(const QString& path, const QByteArray& bytes);

} // namespace faultline::offtarget
