#pragma once

#include "models/domain/base/enumnames.h"

namespace faultline {

enum class Vendor { Gcc, Llvm, Amd, Nvidia, Hpe };
EnumNames<Vendor> enumNames(Vendor);

/// Returns the vendor of a compiler family, if it is known.
std::optional<Vendor> vendorOf(const QString& family);
/// Returns the vendors whose compilers or drivers the text names.
QList<Vendor> vendorsNamedIn(const QString& text);

/// Records the state of a ticket at its tracker. The state is what people have reported, and no run changes it.
struct Filing {
    enum class State { Draft, Filed, Confirmed, FixMerged, FixShipped, Rejected, Duplicate };

    QString reference; ///< This may be empty for a draft.
    std::optional<Vendor> vendor;
    QString url;
    State state = State::Filed;

    /// Returns a filing for a bare reference. It counts as filed, at the tracker that the reference's form suggests.
    static Filing of(const QString& reference);
    bool operator==(const Filing&) const = default;
};
EnumNames<Filing::State> enumNames(Filing::State);

/// Holds the triager's title and description for one vendor's ticket. If either is empty, the finding's own is used.
struct TicketWording {
    Vendor vendor = Vendor::Gcc;
    QString title;
    QString description;
    bool operator==(const TicketWording&) const = default;
};

} // namespace faultline
