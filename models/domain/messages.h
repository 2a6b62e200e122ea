#pragma once

#include "models/domain/matrix.h"

namespace faultline {

inline const QString addressMark = u"<address>"_s;
inline const QString numberMark = u"<n>"_s;

/// Failing cells whose messages differ only in addresses and node numbers.
struct MessageGroup {
    CellState state = CellState::FailsLike;
    QString text; ///< With those set aside.
    QList<Place> where;
};

/// Returns the start of a failure's output, followed by its telling line or wrong answer if that lies further on.
QString messageOf(const Observation& observation);

/// Replaces addresses with `addressMark` and node numbers with `numberMark`. A number that may be a computed value
/// stays: two groups for one failure cost a glance, one group for two answers hides a bug.
QString withoutAddresses(const QString& message);

/// This finding's failures first, each in the matrix's order.
QList<MessageGroup> groupMessages(const Matrix& matrix);

} // namespace faultline
