#include "models/domain/tracking/ticketrow.h"

#include <compare>

namespace faultline {
namespace {

std::weak_ordering compareTexts(const QString& one, const QString& other)
{
    return one.compare(other, Qt::CaseInsensitive) <=> 0;
}

/// Orders ids so that PR99 comes before PR100.
std::weak_ordering compareIds(QStringView one, QStringView other)
{
    const auto stem = [](QStringView id) {
        while (!id.isEmpty() && id.back().isDigit()) {
            id.chop(1);
        }
        return id;
    };
    if (const int order = stem(one).compare(stem(other), Qt::CaseInsensitive); order != 0) {
        return order <=> 0;
    }
    return one.size() != other.size() ? one.size() <=> other.size() : one.compare(other, Qt::CaseInsensitive) <=> 0;
}

std::weak_ordering compareTickets(const TicketRow& one, const TicketRow& other, TicketColumn column)
{
    // What is unknown comes last.
    constexpr qint64 last = std::numeric_limits<qint64>::max();
    const auto vendor = [](const TicketRow& row) { return row.filing.vendor ? qint64(*row.filing.vendor) : last; };
    const auto opened = [](const TicketRow& row) {
        return row.filing.opened.isValid() ? row.filing.opened.toSecsSinceEpoch() : last;
    };
    switch (column) {
    case TicketColumn::Tracker: return vendor(one) <=> vendor(other);
    case TicketColumn::Id: return compareIds(one.filing.reference, other.filing.reference);
    case TicketColumn::State: return one.filing.state <=> other.filing.state;
    case TicketColumn::Age: return opened(one) <=> opened(other);
    case TicketColumn::FollowUp: return other.needsFollowUp() <=> one.needsFollowUp();
    case TicketColumn::Finding: break;
    }
    return compareTexts(one.findingTitle, other.findingTitle);
}

} // namespace

QString TicketRow::trackerLabel() const
{
    return filing.vendor ? labelOf(*filing.vendor) : u"Other"_s;
}

bool mayHaveTickets(const Summary& summary)
{
    // A draft always needs a follow-up.
    return summary.facets.contains({FacetKind::Ticket, u"yes"_s}) ||
           summary.facets.contains({FacetKind::Is, u"follow-up"_s});
}

QList<TicketRow> ticketRowsOf(const DerivedFinding& finding, const QDateTime& now)
{
    QList<TicketRow> rows;
    for (const Filing& filing : filingsOf(finding)) {
        rows << TicketRow{finding.id(), finding.values.title, finding.status, filing, followUpOf(filing, finding, now)};
    }
    return rows;
}

bool TicketFilter::admits(const TicketRow& row) const
{
    if ((onlyFollowUps && !row.needsFollowUp()) || (!tracker.isEmpty() && tracker != row.trackerLabel()) ||
        (state && state != row.filing.state)) {
        return false;
    }
    const QString text = QStringList{row.filing.reference, row.trackerLabel(), labelOf(row.filing.state),
                                     row.followUp.flag,    row.findingId,      row.findingTitle}
                             .join(u' ');
    return std::ranges::all_of(words.split(u' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

void sortTickets(QList<TicketRow>& rows, TicketColumn column, Qt::SortOrder order)
{
    using enum TicketColumn;
    std::ranges::stable_sort(rows, [&](const TicketRow& one, const TicketRow& other) {
        if (const std::weak_ordering chosen = compareTickets(one, other, column); std::is_neq(chosen)) {
            return std::is_lt(chosen) == (order == Qt::AscendingOrder);
        }
        for (const TicketColumn next : {Tracker, State, Age, Id}) {
            if (const std::weak_ordering tie = compareTickets(one, other, next); std::is_neq(tie)) {
                return std::is_lt(tie);
            }
        }
        return false;
    });
}

QString ageInWords(const QDateTime& since, const QDateTime& now)
{
    constexpr qint64 month = 30;
    constexpr qint64 year = 365;
    if (!since.isValid()) {
        return {};
    }
    const qint64 days = since.toLocalTime().daysTo(now.toLocalTime());
    if (days <= 0) {
        return u"today"_s;
    }
    if (days < 2 * month) {
        return counted(days, u"day");
    }
    return days < 2 * year ? counted(days / month, u"month") : counted(days / year, u"year");
}

} // namespace faultline
