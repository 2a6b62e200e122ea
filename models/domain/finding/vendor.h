#pragma once

#include "models/domain/base/cellkey.h"
#include "models/domain/base/enumnames.h"

#include <QDateTime>

namespace faultline {

enum class Vendor { Gcc, Llvm, Amd, Nvidia, Hpe, Intel };
EnumNames<Vendor> enumNames(Vendor);

/// A place to which a ticket can go. AMD has two: ROCm/llvm-project for its compilers, and ROCm/TheRock for the rest.
enum class Tracker { Gcc, Llvm, Amd, TheRock, Nvidia, Hpe, Intel };
EnumNames<Tracker> enumNames(Tracker);

Vendor ownerOf(Tracker tracker);
/// Returns true if the vendor's compilers are made from LLVM, so that their crashes may be LLVM's own.
bool buildsOnLlvm(Vendor vendor);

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
    QString family;   ///< The ticket is about this compiler family. It is empty unless Faultline wrote the ticket.
    QString sent;     ///< This is the title and text as they left Faultline, if they did.
    QDateTime opened; ///< The ticket was filed, or the draft was made, at this time. It is invalid if that is unknown.
    QDateTime active; ///< The ticket was last answered, changed or followed up at this time, if that is known.
    QString remark;   ///< The tracker said this when the state was last taken from it, such as "duplicate of PR5".
    std::optional<Tracker> writtenFor; ///< Faultline wrote the text for this tracker, if it wrote it.

    /// Returns a filing for a bare reference. It counts as filed, at the tracker that the reference's form suggests.
    static Filing of(const QString& reference);
    bool isDraftFor(Tracker tracker) const
    {
        return state == State::Draft && vendor == ownerOf(tracker) && writtenFor.value_or(tracker) == tracker;
    }
    bool operator==(const Filing&) const = default;
};
EnumNames<Filing::State> enumNames(Filing::State);

/// A section of a ticket that the triager has rewritten.
struct EditedSection {
    QString name;
    QString text;  ///< If this is empty, the section is left out.
    QString basis; ///< Faultline's own text for the section was this when the triager last accepted the edit.

    bool operator==(const EditedSection&) const = default;
};

/// Holds what the triager has chosen and written for one tracker's ticket.
struct TicketWording {
    Tracker tracker = Tracker::Gcc;
    QString title;       ///< If this or `description` is empty, the finding's own is used.
    QString description; ///< Workspace format 1 stored these two. Later edits go into `sections`.
    QList<EditedSection> sections;
    std::optional<CellKey> cellKey; ///< The ticket is about this cell, for as long as it shows the bug.

    bool operator==(const TicketWording&) const = default;
};

} // namespace faultline
