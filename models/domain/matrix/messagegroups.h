#pragma once

#include "models/domain/matrix/matrix.h"
#include "models/domain/vendormessages/addresses.h"

namespace faultline {

/// Failing cells whose messages differ only in addresses and node numbers.
struct MessageGroup {
    CellState state = CellState::FailsLike;
    QString text; ///< With those set aside.
    QList<CellKey> where;
};

/// Returns the start of a failure's output, followed by its telling line or wrong answer if that lies further on.
QString messageOf(const Observation& observation);

/// This finding's failures first, each in the matrix's order.
QList<MessageGroup> groupMessages(const Matrix& matrix);

} // namespace faultline
