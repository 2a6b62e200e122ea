#pragma once

#include "models/domain/base/enumnames.h"

#include <QUrl>

/// Asks GitHub and GCC Bugzilla about tickets. Nothing here acts unless the user has asked for it.
namespace faultline::trackers {

/// These are the only servers that Faultline sends web requests to.
enum class Site { GitHub, Bugzilla };
EnumNames<Site> enumNames(Site);

/// Returns the address under which the site's REST interface lies, without a final slash. For tests, the variables
/// FAULTLINE_TEST_GITHUB and FAULTLINE_TEST_BUGZILLA replace it. Any value but a loopback address is an error.
Result<QUrl> baseAddressOf(Site site);
/// Returns true if `address` has the scheme, host and port of `base`, lies under its path, and names no user.
bool liesUnder(const QUrl& address, const QUrl& base);

/// The user's token for GitHub. Both members are empty if there is none.
struct Token {
    QString variable;
    QByteArray value;
};
/// Reads the token from the environment. It is always empty for Bugzilla.
Token tokenFor(Site site);

} // namespace faultline::trackers
