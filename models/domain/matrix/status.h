#pragma once

#include "models/domain/matrix/matrix.h"

namespace faultline {

/// Whether a bug is still present, ordered from most open to least. `Mixed` is set by the triager's disposition and
/// never derived from cells.
enum class Standing { Open, Changed, Fixed, NotReproduced, NotRun, Mixed };
EnumNames<Standing> enumNames(Standing);

/// A qualification without which a standing would mislead.
enum class StatusNote {
    None,
    Caution,      ///< The bug is fixed or not reproduced, but a cell casts doubt on that.
    DoesNotBuild, ///< The finding has been run, but no compiler got as far as the bug.
    Inconclusive, ///< The finding has been run, but no run could be judged.
};
EnumNames<StatusNote> enumNames(StatusNote);

/// The status of a finding, overall or in one compiler family.
struct Status {
    Standing standing = Standing::NotRun;
    QString version; ///< For `Changed` and `Fixed`, this is the release in which it happened.
    StatusNote note = StatusNote::None;

    /// Returns the text to show, such as "Fixed in 12.2.0".
    QString label() const;
    /// Returns a label that fits a column of the list.
    QString shortLabel() const;
    bool operator==(const Status&) const = default;
};

struct FamilyStatus {
    QString family;
    Status status;

    bool operator==(const FamilyStatus&) const = default;
};

/// Returns the status of each family, in the matrix's order. A family that neither fails nor is affected is left out.
QList<FamilyStatus> familyStatuses(const Matrix& matrix, const Check& check);

/// Returns the most open of the families' statuses. If several are equally open, the first supplies the version.
Status overallStatus(const QList<FamilyStatus>& families);

} // namespace faultline
