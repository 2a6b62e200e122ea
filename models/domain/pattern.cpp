#include "models/domain/pattern.h"

#include <QCache>
#include <QHash>

namespace faultline {
namespace {

/// Patterns are written in Python's dialect, whose `\Z` is PCRE's `\z`.
QRegularExpression fromPython(QString text)
{
    for (qsizetype at = text.indexOf(u'\\'); at >= 0 && at + 1 < text.size(); at = text.indexOf(u'\\', at + 2)) {
        if (text[at + 1] == u'Z') {
            text[at + 1] = u'z';
        }
    }
    return QRegularExpression(text, QRegularExpression::DotMatchesEverythingOption |
                                        QRegularExpression::UseUnicodePropertiesOption);
}

/// Compiling takes longer than all of a finding's matching.
QRegularExpression compiled(const QString& text)
{
    thread_local QCache<QString, QRegularExpression> known(256);
    if (!known.contains(text)) {
        auto* regex = new QRegularExpression(fromPython(text));
        regex->optimize();
        known.insert(text, regex);
    }
    return *known.object(text);
}

} // namespace

Result<Pattern> Pattern::parse(const QString& text, Role role)
{
    static const QHash<QString, Kind> kinds = {
        {u"compile"_s, Kind::Compile}, {u"hang"_s, Kind::Hang}, {u"runhang"_s, Kind::RunHang},
        {u"crash"_s, Kind::Crash},     {u"out"_s, Kind::Out},   {u"outre"_s, Kind::OutRegex},
        {u"ok"_s, Kind::Ok},           {u"re"_s, Kind::Regex},  {u"wrong"_s, Kind::Wrong},
    };
    const auto kind = kinds.constFind(text.section(u':', 0, 0));
    if (kind == kinds.cend()) {
        return fail(u"“%1” is not a pattern. Write ok, out:TEXT, outre:REGEX, compile:REGEX, crash:REGEX, wrong, hang, "
                    "runhang or re:REGEX."_s.arg(text));
    }

    Pattern pattern;
    pattern.m_kind = *kind;
    pattern.m_argument = text.section(u':', 1);
    if (*kind == Kind::Wrong && role == Role::Expectation) {
        return fail(u"“%1” can be a symptom but not an expectation."_s.arg(text));
    }
    if ((*kind == Kind::Ok || *kind == Kind::Hang || *kind == Kind::RunHang) && !pattern.m_argument.isEmpty()) {
        return fail(u"“%1”: %2 takes no text. To match output, write out:TEXT."_s.arg(text, kind.key()));
    }
    if (*kind != Kind::Out && !pattern.m_argument.isEmpty()) {
        pattern.m_regex = compiled(pattern.m_argument);
        if (!pattern.m_regex.isValid()) {
            return fail(u"“%1” holds a bad regular expression: %2."_s.arg(text, pattern.m_regex.errorString()));
        }
    }
    return pattern;
}

std::optional<std::pair<qsizetype, qsizetype>> Pattern::spanIn(const QString& body) const
{
    std::pair span(qsizetype(-1), m_argument.size());
    if (m_kind == Kind::Out) {
        span.first = body.indexOf(m_argument);
    } else if (!m_argument.isEmpty()) {
        const QRegularExpressionMatch match = m_regex.match(body);
        span = {match.capturedStart(), match.capturedLength()};
    }
    return span.first < 0 ? std::nullopt : std::optional(span);
}

bool Pattern::matches(const Observation& observation) const
{
    static const QRegularExpression selfCheckFailed(uR"(\bcheck=fail\b)"_s);
    const Stage stage = observation.stage;
    const auto inBody = [&](const auto& needle) { return m_argument.isEmpty() || observation.body().contains(needle); };
    const auto inWhole = [&] { return m_argument.isEmpty() || observation.whole().contains(m_regex); };
    switch (m_kind) {
    case Kind::Compile: return stage == Stage::CompileFail && inBody(m_regex);
    case Kind::Hang: return stage == Stage::CompileTimeout;
    case Kind::RunHang: return stage == Stage::RunTimeout;
    case Kind::Crash: return stage == Stage::RunFail && (m_argument == u"." || inBody(m_regex));
    case Kind::Out: return stage == Stage::RunOk && inBody(m_argument);
    case Kind::OutRegex: return stage == Stage::RunOk && inBody(m_regex);
    case Kind::Ok: return stage == Stage::RunOk && !observation.body().contains(selfCheckFailed);
    case Kind::Regex: return inWhole();
    case Kind::Wrong:
        return (stage == Stage::RunOk || (stage == Stage::RunFail && observation.signal() == 0)) && inWhole();
    }
    return false;
}

} // namespace faultline
