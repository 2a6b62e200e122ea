#pragma once

#include "models/domain/matrix/matrix.h"
#include "models/domain/vendormessages/addresses.h"

namespace faultline {

/// A group of failing cells whose messages differ only in addresses and node numbers.
struct MessageGroup {
    CellState state = CellState::FailsLike;
    QString text; ///< Placeholders stand for the addresses and node numbers in this message.
    QList<CellKey> where;
};

/// Returns the start of a failure's output, followed by its telling line or wrong answer if that comes later.
QString messageOf(const Observation& observation);

/// Groups the failing cells by message. This finding's failures come before others, each in the matrix's order.
QList<MessageGroup> groupMessages(const Matrix& matrix);

} // namespace faultline
