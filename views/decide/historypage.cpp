#include "views/decide/historypage.h"

#include "models/domain/workflow/news.h"
#include "models/items/displaytext.h"

#include <ranges>

namespace faultline {
namespace {

using DatedPage = std::pair<QDateTime, TextPane::Page>;

DatedPage pageOfEdit(const HistoryEntry& entry)
{
    const auto orNone = [](const QString& text) { return text.isEmpty() ? u"(none)"_s : text; };
    const bool reaffirmed = entry.kind == EditKind::Edit && entry.before == entry.after;
    TextPane::Page page;
    page.heading(
        u"%1 %2 the %3"_s.arg(entry.author, reaffirmed ? u"kept"_s : labelOf(entry.kind), labelOf(entry.field)),
        displaytext::time(entry.when));
    page.text(orNone(entry.after));
    page.note(reaffirmed ? QString() : u"Before: "_s + orNone(entry.before));
    return {entry.when, page};
}

bool belongTogether(const NewsItem& one, const NewsItem& other)
{
    constexpr int longestPause = 600;
    return news::causeOf(one) == news::causeOf(other) && other.when.secsTo(one.when) < longestPause;
}

} // namespace

TextPane::Page historyPageOf(const Finding& finding)
{
    constexpr qsizetype mostShown = 200;
    QList<DatedPage> entries;
    std::ranges::transform(finding.history.mid(0, mostShown), std::back_inserter(entries), pageOfEdit);
    for (const auto& items : finding.news.mid(0, mostShown) | std::views::chunk_by(belongTogether)) {
        TextPane::Page page;
        page.heading(u"Changed by "_s + news::causeOf(items.front()), displaytext::time(items.front().when));
        for (const NewsItem& item : items) {
            page.text(news::lineOf(item, news::Length::Whole));
        }
        // An edit's time is in whole seconds, and one in the same second more likely came after.
        entries.emplaceBack(items.front().when.addMSecs(-items.front().when.time().msec()), page);
    }
    std::ranges::stable_sort(entries, std::greater(), &DatedPage::first);

    TextPane::Page page;
    for (const DatedPage& entry : std::as_const(entries)) {
        page.append(entry.second);
    }
    if (entries.isEmpty()) {
        page.note(
            u"Nothing has changed yet. Each edit is stored at once, listed here, and can be undone with Ctrl+Z."_s);
    } else if (finding.history.size() > mostShown || finding.news.size() > mostShown) {
        page.note(u"“faultline show --json” lists the older changes."_s);
    }
    return page;
}

} // namespace faultline
