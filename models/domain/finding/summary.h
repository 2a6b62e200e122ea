#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/matrix/tile.h"

namespace faultline {

/// Raise this with any change to what a summary, a card or the search text holds for the same records. Each workspace
/// then makes them again when it is opened.
constexpr int rulesVersion = 1;

enum class FacetKind {
    Family, ///< That fails, like `Version` and `Target`.
    Version,
    Target,
    Status,
    Kind,
    Language,
    Model,
    Construct,
    Verdict,
    Legality, ///< The triager's verdict, and the source's word.
    Regression,
    Ticket,
    Caution,
    Is,
};
EnumNames<FacetKind> enumNames(FacetKind);

/// Something that the list can be filtered by, such as family:CCE.
struct Facet {
    FacetKind kind = FacetKind::Is;
    QString value;

    bool operator==(const Facet&) const = default;
};

/// What the list shows of a finding, and what it is filtered by.
struct Summary {
    QString id;
    QString title;
    QString sameAs;
    Status status;
    std::optional<Legality> verdict;
    bool published = true;
    QByteArray tiles; ///< Row by row.
    int columns = 0;
    QList<Facet> facets;
    QStringList signatures; ///< Of its failures, where they say something.

    QStringList valuesOf(FacetKind kind) const;
    bool operator==(const Summary&) const = default;
};

Summary summarise(const DerivedFinding& finding);

/// The text that a search looks through.
QString searchTextOf(const DerivedFinding& finding);

struct Likeness {
    Summary summary;
    bool sameSignature = false;
    QStringList sharedConstructs;
    double score = 0;
};

/// Findings that may be the defect of `finding`, the likeliest first. They fail in one of its families and share a
/// signature or most constructs. Those already tied to it by same-as are left out.
QList<Likeness> likelyDuplicates(const Summary& finding, const QList<Summary>& all);

} // namespace faultline
