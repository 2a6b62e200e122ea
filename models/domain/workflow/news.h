#pragma once

#include "models/domain/finding/summary.h"

/// These functions work out what an import or a rerun has changed in a finding, and put it into words. The items that
/// they return have no time or cause yet.
namespace faultline::news {

/// The values of `NewsItem::what` that are neither a cell nor a field. They are written to JSON.
inline const QString status = u"status"_s;
inline const QString conflict = u"conflict"_s;
inline const QString wholeFinding = u"finding"_s;

/// Returns an item for the status, for the program, and for a confirmation or a conflict that has arisen.
QList<NewsItem> between(const Summary& before, const Summary& after);
/// Returns an item for each field that reads differently.
QList<NewsItem> between(const FindingFields& before, const FindingFields& after);
/// Returns an item if the cell's result differs. A cell that merely appears or vanishes without a result is no news.
std::optional<NewsItem> ofCell(const CellKey& cellKey, Tile before, Tile after);

enum class Length { Brief, Whole };
/// Returns a line such as "Status: Open → Fixed in 21.0.4".
QString lineOf(const NewsItem& item, Length length = Length::Brief);
/// Returns words such as "a rerun on frontier".
QString causeOf(const NewsItem& item);
/// Sums up items, which come newest first, in one line. Several changes to one thing count as one.
QString digestOf(const QList<NewsItem>& items);

} // namespace faultline::news
