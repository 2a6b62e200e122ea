#include "models/domain/tracking/publicticket.h"

namespace faultline {
namespace {

const QString llvmRepository = u"llvm/llvm-project"_s;

/// Returns an expression that must match a whole text. In `form`, `%n` stands for the ticket's number.
QRegularExpression referenceForm(QString form)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(form.replace(u"%n"_s, u"(?<n>[1-9][0-9]{0,8})"_s)),
                              anyCase);
}

std::optional<PublicTicket> ticketAt(const std::optional<PublicTracker>& tracker, const QRegularExpressionMatch& match)
{
    return tracker ? std::optional(PublicTicket{*tracker, match.captured(u"n").toInt()}) : std::nullopt;
}

std::optional<PublicTicket> parseGitHubReference(const QString& text)
{
    static const QList<QRegularExpression> fullForms{
        referenceForm(
            uR"((?:https?://)?(?:www\.)?github\.com/(?<owner>[^/]+)/(?<name>[^/]+)/(?:issues|pull)/%n(?:[/?#]\S*)?)"_s),
        referenceForm(uR"((?<owner>[^/]+)/(?<name>[^/# ]+) ?#%n)"_s)};
    for (const QRegularExpression& form : fullForms) {
        if (const QRegularExpressionMatch match = form.match(text); match.hasMatch()) {
            return ticketAt(PublicTracker::onGitHub(match.captured(u"owner"), match.captured(u"name")), match);
        }
    }
    static const QList<std::pair<Tracker, QRegularExpression>> shortForms{
        {Tracker::Llvm, referenceForm(u"llvm(?:-project)? ?#%n"_s)},
        {Tracker::Amd, referenceForm(u"rocm ?#%n"_s)},
        {Tracker::TheRock, referenceForm(u"therock ?#%n"_s)}};
    for (const auto& [tracker, form] : shortForms) {
        if (const QRegularExpressionMatch match = form.match(text); match.hasMatch()) {
            return ticketAt(PublicTracker::of(tracker), match);
        }
    }
    return std::nullopt;
}

std::optional<PublicTicket> parseGccReference(const QString& text, std::optional<Vendor> vendor)
{
    static const QRegularExpression named = referenceForm(
        uR"((?:(?:https?://)?gcc\.gnu\.org/(?:PR|bugzilla/show_bug\.cgi\?id=)|gcc ?(?:#|PR ?|bug ))%n(?:[&#]\S*)?)"_s);
    // Other projects have had a Bugzilla too, and write "PR" for a pull request.
    static const QRegularExpression implied =
        referenceForm(uR"((?:PR ?(?:[a-z+-]+/)?|show_bug\.cgi\?id=)%n(?:#c[0-9]+)?)"_s);
    QRegularExpressionMatch match = named.match(text);
    if (!match.hasMatch() && vendor.value_or(Vendor::Gcc) == Vendor::Gcc) {
        match = implied.match(text);
    }
    return match.hasMatch() ? ticketAt(PublicTracker(), match) : std::nullopt;
}

} // namespace

std::optional<PublicTracker> PublicTracker::onGitHub(const QString& owner, const QString& name)
{
    static const QList<std::pair<QString, Vendor>> owners{
        {u"llvm"_s, Vendor::Llvm}, {u"ROCm"_s, Vendor::Amd}, {u"intel"_s, Vendor::Intel}};
    static const QRegularExpression wellFormed(uR"(\A[A-Za-z0-9][A-Za-z0-9._-]{0,99}\z)"_s);
    for (const auto& [known, vendor] : owners) {
        if (owner.compare(known, Qt::CaseInsensitive) == 0 && name.contains(wellFormed)) {
            PublicTracker tracker;
            tracker.m_repository = known + u'/' + name;
            tracker.m_vendor = vendor;
            return tracker;
        }
    }
    return std::nullopt;
}

std::optional<PublicTracker> PublicTracker::of(Tracker tracker)
{
    switch (tracker) {
    case Tracker::Gcc: return PublicTracker();
    case Tracker::Llvm: return onGitHub(u"llvm"_s, u"llvm-project"_s);
    case Tracker::Amd: return onGitHub(u"ROCm"_s, u"llvm-project"_s);
    case Tracker::TheRock: return onGitHub(u"ROCm"_s, u"TheRock"_s);
    case Tracker::Nvidia:
    case Tracker::Hpe:
    case Tracker::Intel: break;
    }
    return std::nullopt;
}

QString PublicTracker::label() const
{
    return isOnGitHub() ? m_repository + u" on GitHub"_s : labelOf(Tracker::Gcc);
}

bool PublicTracker::operator==(const PublicTracker& other) const
{
    return m_repository.compare(other.m_repository, Qt::CaseInsensitive) == 0;
}

std::optional<PublicTicket> PublicTicket::parse(const QString& text, std::optional<Vendor> vendor)
{
    static const QRegularExpression bare = referenceForm(u"(?:#|bug )?%n"_s);
    const QString trimmed = text.trimmed();
    if (const QRegularExpressionMatch match = bare.match(trimmed); match.hasMatch()) {
        const std::optional<Tracker> tracker = vendor ? fromKey<Tracker>(keyOf(*vendor)) : std::nullopt;
        return ticketAt(tracker.and_then(&PublicTracker::of), match);
    }
    return parseGitHubReference(trimmed).or_else([&] { return parseGccReference(trimmed, vendor); });
}

std::optional<PublicTicket> PublicTicket::of(const Filing& filing)
{
    if (filing.reference.isEmpty()) {
        return std::nullopt;
    }
    std::optional<PublicTicket> byId = parse(filing.reference, filing.vendor);
    if (byId && byId->tracker == PublicTracker::of(Tracker::Amd) && !filing.reference.contains(u'/') &&
        filing.writtenFor == Tracker::TheRock) {
        byId->tracker = PublicTracker::of(Tracker::TheRock).value_or(byId->tracker);
    }
    const std::optional<PublicTicket> byAddress = parse(filing.url);
    // An id such as ROCm#3385 does not say which of the vendor's repositories is meant, but an address does.
    const bool addressIsMoreExact = byId && byAddress && !filing.reference.contains(u'/') &&
                                    byId->number == byAddress->number &&
                                    byId->tracker.vendor() == byAddress->tracker.vendor();
    return !byId || addressIsMoreExact ? byAddress : byId;
}

QString PublicTicket::reference() const
{
    if (!tracker.isOnGitHub()) {
        return u"PR%1"_s.arg(number);
    }
    const bool isLlvm = tracker.repository().compare(llvmRepository, Qt::CaseInsensitive) == 0;
    return (isLlvm ? u"llvm"_s : tracker.repository()) + u'#' + QString::number(number);
}

QString PublicTicket::address() const
{
    // GitHub forwards the address of an issue to the pull request of the same number.
    return tracker.isOnGitHub() ? u"https://github.com/%1/issues/%2"_s.arg(tracker.repository()).arg(number)
                                : u"https://gcc.gnu.org/bugzilla/show_bug.cgi?id=%1"_s.arg(number);
}

QString shortIdOf(const Filing& filing)
{
    const std::optional<PublicTicket> ticket =
        filing.reference.contains(u"://") ? PublicTicket::of(filing) : std::nullopt;
    return ticket ? ticket->reference() : filing.reference;
}

QString addressOf(const Filing& filing)
{
    if (const std::optional<PublicTicket> ticket = PublicTicket::of(filing)) {
        return ticket->address();
    }
    return filing.url.startsWith(u"https://") || filing.url.startsWith(u"http://") ? filing.url : QString();
}

} // namespace faultline
