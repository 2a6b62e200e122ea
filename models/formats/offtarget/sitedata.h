#pragma once

#include "models/domain/finding/importedfinding.h"

namespace faultline::offtarget {

struct SiteData {
    SourceKind kind = SourceKind::IssueList; ///< This is `SourceKind::SiteData` for a single issue with its cells.
    QList<ImportedFinding> findings;
    QStringList problems; ///< These say why issues were left out.
};

/// Parses the website's `data/issues/PAGE.json` or `data/issues.json`, or what `offload issues --format json` prints.
Result<SiteData> parseSiteData(const QString& path, const QByteArray& bytes);

} // namespace faultline::offtarget
