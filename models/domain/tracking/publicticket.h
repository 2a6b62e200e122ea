#pragma once

#include "models/domain/finding/vendor.h"

namespace faultline {

/// A tracker that anyone can read: GCC Bugzilla, or a compiler vendor's repository on GitHub.
class PublicTracker
{
public:
    /// Makes GCC Bugzilla.
    PublicTracker() = default;
    /// Returns nothing unless the name is well formed and the owner is LLVM, ROCm or Intel.
    static std::optional<PublicTracker> onGitHub(const QString& owner, const QString& name);
    /// Returns nothing for a tracker that only its customers can read.
    static std::optional<PublicTracker> of(Tracker tracker);

    bool isOnGitHub() const { return !m_repository.isEmpty(); }
    /// Returns a text such as "llvm/llvm-project". It holds nothing that an address would have to escape.
    const QString& repository() const { return m_repository; }
    Vendor vendor() const { return m_vendor; }
    QString label() const;

    bool operator==(const PublicTracker& other) const;

private:
    QString m_repository;
    Vendor m_vendor = Vendor::Gcc;
};

/// Names a ticket at a public tracker. Every request and every link is built from one of these, and never from a stored
/// address.
struct PublicTicket {
    PublicTracker tracker;
    int number = 0;

    /// Reads an id or an address as people write it. A bare number is read only if `vendor` says whose it is.
    static std::optional<PublicTicket> parse(const QString& text, std::optional<Vendor> vendor = std::nullopt);
    /// Reads the filing's id, or else its address.
    static std::optional<PublicTicket> of(const Filing& filing);

    /// Returns the usual spelling of its id, such as "PR110270", "llvm#209645" or "ROCm/TheRock#12".
    QString reference() const;
    /// Returns the address of its page.
    QString address() const;
    /// Returns a text that is the same for equal tickets, and for no others.
    QString key() const { return reference().toLower(); }

    bool operator==(const PublicTicket&) const = default;
};

/// Returns the id to show for a ticket. That is its own, unless that is the address of a public ticket.
QString shortIdOf(const Filing& filing);
/// Returns the web page of a ticket, or an empty text if none is known.
QString addressOf(const Filing& filing);

} // namespace faultline
