#pragma once

#include "models/domain/matrix/matrix.h"

namespace faultline {

/// From the most open to the least. `Mixed` comes from the disposition, never from cells.
enum class Standing { Open, Changed, Fixed, NotReproduced, NotRun, Mixed };
EnumNames<Standing> enumNames(Standing);

/// What a standing alone would hide.
enum class StatusNote {
    None,
    Caution,      ///< It is fixed or not reproduced, and a cell casts doubt on that.
    DoesNotBuild, ///< It has been run, and no compiler got as far as the bug.
    Inconclusive, ///< It has been run, and no run could be judged.
};
EnumNames<StatusNote> enumNames(StatusNote);

struct Status {
    Standing standing = Standing::NotRun;
    QString version; ///< For `Changed` and `Fixed`.
    StatusNote note = StatusNote::None;

    /// "Fixed in 12.2.0".
    QString label() const;
    bool operator==(const Status&) const = default;
};

struct FamilyStatus {
    QString family;
    Status status;

    bool operator==(const FamilyStatus&) const = default;
};

/// In the matrix's order. A family that neither fails nor is affected is left out.
QList<FamilyStatus> familyStatuses(const Matrix& matrix, const Check& check);

/// The most open of the families'. Between equals, the first gives the version.
Status overallStatus(const QList<FamilyStatus>& families);

} // namespace faultline
