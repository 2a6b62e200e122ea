#pragma once

#include "models/domain/base/enumnames.h"

namespace faultline {

enum class Vendor { Gcc, Llvm, Amd, Nvidia, Hpe };
EnumNames<Vendor> enumNames(Vendor);

/// Whose compiler a family is.
std::optional<Vendor> vendorOf(const QString& family);
/// The vendors whose compilers or drivers the text names.
QList<Vendor> vendorsNamedIn(const QString& text);

/// A ticket's life at its tracker. It is what people have said, and no run changes it.
struct Filing {
    enum class State { Draft, Filed, Confirmed, FixMerged, FixShipped, Rejected, Duplicate };

    QString reference; ///< May be empty for a draft.
    std::optional<Vendor> vendor;
    QString url;
    State state = State::Filed;

    /// For a bare reference: filed, at the tracker that its form suggests.
    static Filing of(const QString& reference);
    bool operator==(const Filing&) const = default;
};
EnumNames<Filing::State> enumNames(Filing::State);

/// The triager's own words for one vendor's ticket. Where one is empty, the finding's stand.
struct TicketWording {
    Vendor vendor = Vendor::Gcc;
    QString title;
    QString description;
    bool operator==(const TicketWording&) const = default;
};

} // namespace faultline
