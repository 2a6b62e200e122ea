#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/matrix/tile.h"

namespace faultline {

/// Raise this whenever the same records would give a different summary, packed matrix or search text. Each workspace
/// then rebuilds them when it is opened.
constexpr int rulesVersion = 5;

enum class FacetKind {
    Family, ///< `Family`, `Version` and `Target` name where the finding fails.
    Version,
    Target,
    Status,
    Kind,
    Language,
    Model,
    Construct,
    Verdict,
    Legality, ///< This covers both the triager's verdict and the source's word on legality.
    Regression,
    Ticket,
    Caution,
    Tag,
    Owner,
    Changed, ///< This says how lately the finding has changed. It depends on the date, so it is never stored.
    Needs,   ///< This is the work that the finding is waiting for.
    Is,
};
EnumNames<FacetKind> enumNames(FacetKind);

/// A facet is something that the list can be filtered by, such as family:CCE.
struct Facet {
    FacetKind kind = FacetKind::Is;
    QString value;

    bool operator==(const Facet&) const = default;
};

/// Holds what the list shows of a finding, and the facets that it is filtered by.
struct Summary {
    QString id;
    QString title;
    QString sameAs;
    Status status;
    std::optional<Legality> verdict;
    bool published = true;
    QByteArray tiles; ///< The matrix's tiles are stored in row-major order.
    int columns = 0;
    QList<Facet> facets;
    QStringList signatures; ///< These are the signatures of its failures, without the uninformative ones.

    QString revision; ///< This is the revision of its program, or is empty if it has no files.
    QStringList distinctFrom;
    int exposure = 0;
    QDateTime changed; ///< This is the time of its latest news. It is invalid if there has been none.

    bool has(const Facet& facet) const { return facets.contains(facet); }
    QStringList valuesOf(FacetKind kind) const;
    bool operator==(const Summary&) const = default;
};

Summary summarise(const DerivedFinding& finding);

/// Returns the text that a search looks through.
QString searchTextOf(const DerivedFinding& finding);

} // namespace faultline
