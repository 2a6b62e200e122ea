#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

/// A search as typed: words, "quoted phrases" and filters such as family:CCE or -is:set-aside.
///
/// Every word must occur. Filters of one kind are alternatives, except for construct, caution and is, which all must
/// hold, like filters of different kinds.
struct Query {
    struct Filter {
        Facet facet;
        bool excludes = false;
    };

    QStringList words;
    QList<Filter> filters;

    static Query parse(const QString& text);

    /// By the filters alone.
    bool admits(const Summary& summary) const;
    bool includes(const Facet& facet) const;
};

/// The text with that filter added, or removed if it has it.
QString withFilterToggled(const QString& text, const Facet& facet);
/// The text without any filter.
QString withoutFilters(const QString& text);

/// The result of a query. All results share one list until the workspace changes.
struct Found {
    QList<Summary> all; ///< By id.
    QList<int> matches; ///< Indexes of `all`, rising.

    QList<Summary> summaries() const;
};

struct FacetCount {
    Facet facet;
    qsizetype findings = 0;
};

/// For every facet, by kind and value: how many findings it would leave of `found`, which hold the words of
/// `text`. Alternatives are counted as if none of them were chosen yet.
QList<FacetCount> countFacets(const QString& text, const Found& found);

struct SavedSearch {
    QString name;
    QString query;

    bool operator==(const SavedSearch&) const = default;
};

QList<SavedSearch> readySearches();

} // namespace faultline
