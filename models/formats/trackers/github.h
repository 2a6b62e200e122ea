#pragma once

#include "models/domain/tracking/remoteticket.h"

/// Reads the answers of GitHub's REST interface.
namespace faultline::github {

/// Reads the answer to a request for the issue or pull request `asked`. `status` is the answer's HTTP status.
Result<RemoteTicket> readIssue(int status, const QByteArray& body, const PublicTicket& asked);
/// Reads one page of a search in `tracker`. It leaves out a ticket whose address is elsewhere, and does not set
/// `hasMore`.
Result<FoundTickets> readSearch(int status, const QByteArray& body, const PublicTracker& tracker);

} // namespace faultline::github
