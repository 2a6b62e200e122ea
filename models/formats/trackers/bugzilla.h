#pragma once

#include "models/domain/tracking/remoteticket.h"

/// Reads the answers of GCC Bugzilla's REST interface.
namespace faultline::bugzilla {

/// These are the fields that a request must ask for.
constexpr QStringView wantedFields =
    u"id,summary,status,resolution,dupe_of,target_milestone,creation_time,last_change_time";

struct Bugs {
    QList<RemoteTicket> tickets;
    /// If this is not empty, one of the bugs that were asked for has failed the request, for this reason.
    QString badId;
};

/// Reads the answer to a request for bugs, by their ids or by a search. `status` is the answer's HTTP status.
Result<Bugs> readBugs(int status, const QByteArray& body);

} // namespace faultline::bugzilla
