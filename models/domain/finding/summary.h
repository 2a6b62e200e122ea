#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/matrix/tile.h"

namespace faultline {

/// Raise this whenever the same records would give a different summary, packed matrix or search text. Each workspace
/// then rebuilds them when it is opened.
constexpr int rulesVersion = 4;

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

    QStringList valuesOf(FacetKind kind) const;
    bool operator==(const Summary&) const = default;
};

Summary summarise(const DerivedFinding& finding);

/// Returns the text that a search looks through.
QString searchTextOf(const DerivedFinding& finding);

struct LikelyDuplicate {
    Summary summary;
    bool sameSignature = false;
    QStringList sharedConstructs;
    double score = 0;
};

/// Returns the likely duplicates of `finding`, the likeliest first. They fail in one of its families and share a
/// signature or most constructs. Findings already linked to it by same-as are left out.
QList<LikelyDuplicate> likelyDuplicates(const Summary& finding, const QList<Summary>& all);

} // namespace faultline
