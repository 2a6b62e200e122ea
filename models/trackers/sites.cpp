#include "models/trackers/sites.h"

#include <array>

namespace faultline::trackers {

EnumNames<Site> enumNames(Site)
{
    static constexpr auto words = std::to_array<EnumName<Site>>({
        {Site::GitHub, u"github", u"GitHub"},
        {Site::Bugzilla, u"bugzilla", u"GCC Bugzilla"},
    });
    return words;
}

Result<QUrl> baseAddressOf(Site site)
{
    const QString variable = u"FAULTLINE_TEST_"_s + keyOf(site).toUpper();
    const QString replacement = qEnvironmentVariable(variable.toLatin1().constData());
    if (replacement.isEmpty()) {
        return QUrl(site == Site::GitHub ? u"https://api.github.com"_s : u"https://gcc.gnu.org/bugzilla"_s);
    }
    static const QRegularExpression loopback(uR"(\Ahttps?://(?:127\.0\.0\.1|\[::1\]):[0-9]{1,5}(?:/[\w-]+)*/?\z)"_s);
    QUrl address(replacement.endsWith(u'/') ? replacement.chopped(1) : replacement);
    if (!replacement.contains(loopback) || !address.isValid()) {
        return fail(u"Nothing was sent, because %1 is not an address such as http://127.0.0.1:8080."_s.arg(variable));
    }
    return address;
}

bool liesUnder(const QUrl& address, const QUrl& base)
{
    const int usualPort = base.scheme() == u"https" ? 443 : 80;
    return address.isValid() && address.scheme() == base.scheme() && address.host() == base.host() &&
           address.port(usualPort) == base.port(usualPort) && address.userInfo().isEmpty() &&
           address.path().startsWith(base.path() + u'/') && !address.path().split(u'/').contains(u".."_s);
}

Token tokenFor(Site site)
{
    for (const char* variable : {"GH_TOKEN", "GITHUB_TOKEN"}) {
        if (const QByteArray value = qgetenv(variable).trimmed(); site == Site::GitHub && !value.isEmpty()) {
            return {QString::fromLatin1(variable), value};
        }
    }
    return {};
}

} // namespace faultline::trackers
