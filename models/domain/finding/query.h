#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

/// A search as typed: words, "quoted phrases" and filters such as family:CCE or -is:set-aside.
///
/// Every word must occur. Filters of one kind are alternatives, except for construct, caution, tag and is, which all
/// must hold, like filters of different kinds.
struct Query {
    struct Filter {
        Facet facet;
        bool excludes = false;
        QDateTime since; ///< For `changed:`, this is the moment that the value means, if it means one.
    };

    QStringList words;
    QList<Filter> filters;

    static Query parse(const QString& text);

    /// Returns true if the summary passes the filters. The words are not checked.
    bool admits(const Summary& summary) const;
    bool includes(const Facet& facet) const;
};

/// Reads "today", "yesterday", an age such as "24h", "7d" or "2w", or an ISO date or time, which is local unless it
/// says otherwise. Returns an invalid time for anything else.
QDateTime parseSince(const QString& text, const QDateTime& now = QDateTime::currentDateTime());

/// Returns the text with the filter added, or with it removed if it was already there.
QString withFilterToggled(const QString& text, const Facet& facet);
/// Returns the text without any filter.
QString withoutFilters(const QString& text);

/// Holds the result of a query. All results share one list until the workspace changes.
struct Found {
    QList<Summary> all; ///< This lists every finding, sorted by id.
    QList<int> matches; ///< These are indexes into `all`, in ascending order.

    QList<Summary> summaries() const;
};

struct FacetCount {
    Facet facet;
    qsizetype findings = 0;
};

/// Counts, for each facet, how many findings of `found` would remain if it were chosen. `found` holds the findings that
/// contain the words of `text`. Alternatives are counted as if none of them were chosen yet. The result is sorted by
/// kind and value.
QList<FacetCount> countFacets(const QString& text, const Found& found);

struct SavedSearch {
    QString name;
    QString query;

    bool operator==(const SavedSearch&) const = default;
};

} // namespace faultline
