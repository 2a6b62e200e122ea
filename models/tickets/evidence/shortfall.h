#pragma once

#include "models/domain/base/cellkey.h"

namespace faultline::tickets {

/// A reason not to send the ticket yet.
struct Shortfall {
    enum class Remedy { Rule, Cite, Gate, Rerun, Control, Check, Tickets, AddByHand, TestBundle, Machine, Review };
    QString text;
    Remedy remedy = Remedy::AddByHand;
    QList<CellKey> cellKeys; ///< Running these cells would remove the shortfall.
    bool forbids = false;    ///< The ticket would be wrong or unwelcome, and not merely incomplete.
    QString section;         ///< Editing or reviewing this section would remove the shortfall.

    bool operator==(const Shortfall&) const = default;
};

} // namespace faultline::tickets
