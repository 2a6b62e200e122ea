#include "models/domain/check/pattern.h"

#include <QCache>
#include <QHash>
#include <QRegularExpression>

namespace faultline {
namespace {

/// Translates a pattern from Python's dialect, in which checks are written. Python's `\Z` is PCRE2's `\z`.
QString fromPython(QString text)
{
    for (qsizetype at = text.indexOf(u'\\'); at >= 0 && at + 1 < text.size(); at = text.indexOf(u'\\', at + 2)) {
        if (text[at + 1] == u'Z') {
            text[at + 1] = u'z';
        }
    }
    return text;
}

/// Compiles a pattern through a cache, because compiling takes longer than all the matching for one finding.
Result<BoundedRegex> compiled(const QString& text)
{
    thread_local QCache<QString, Result<BoundedRegex>> known(256);
    if (!known.contains(text)) {
        known.insert(text, new Result<BoundedRegex>(BoundedRegex::compile(fromPython(text))));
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
        const Result<BoundedRegex> regex = compiled(pattern.m_argument);
        if (!regex) {
            return fail(u"“%1” holds a bad regular expression: %2."_s.arg(text, regex.error().message));
        }
        pattern.m_regex = *regex;
    }
    return pattern;
}

std::optional<std::pair<qsizetype, qsizetype>> Pattern::spanIn(const QString& body) const
{
    BoundedRegex::Span span{-1, m_argument.size()};
    if (m_kind == Kind::Out) {
        span.start = body.indexOf(m_argument);
    } else if (!m_argument.isEmpty()) {
        span = m_regex.findIn(body).value_or(std::nullopt).value_or(span);
    }
    return span.start < 0 ? std::nullopt : std::optional(std::pair(span.start, span.length));
}

bool Pattern::ignoresStage() const
{
    static const QRegularExpression head(u"RUN_|COMPILE_|rc=|signal="_s);
    return m_kind == Kind::Regex && !m_argument.contains(head);
}

Pattern::Answer Pattern::test(const Observation& observation) const
{
    static const QRegularExpression selfCheckFailed(uR"(\bcheck=fail\b)"_s);
    const Stage stage = observation.stage;
    const auto when = [](bool holds) { return holds ? Answer::Yes : Answer::No; };
    const auto search = [&](bool isAtStage, QString (Observation::*part)() const) {
        if (!isAtStage || m_argument.isEmpty()) {
            return when(isAtStage);
        }
        const BoundedRegex::Search found = m_regex.findIn((observation.*part)());
        return found ? when(found->has_value()) : Answer::TooSlow;
    };
    switch (m_kind) {
    case Kind::Compile: return search(stage == Stage::CompileFail, &Observation::body);
    case Kind::Hang: return when(stage == Stage::CompileTimeout);
    case Kind::RunHang: return when(stage == Stage::RunTimeout);
    case Kind::Crash:
        return m_argument == u"." ? when(stage == Stage::RunFail) : search(stage == Stage::RunFail, &Observation::body);
    case Kind::Out: return when(stage == Stage::RunOk && observation.body().contains(m_argument));
    case Kind::OutRegex: return search(stage == Stage::RunOk, &Observation::body);
    case Kind::Ok: return when(stage == Stage::RunOk && !observation.body().contains(selfCheckFailed));
    case Kind::Regex: return search(true, &Observation::whole);
    case Kind::Wrong:
        return search(stage == Stage::RunOk || (stage == Stage::RunFail && observation.signal() == 0),
                      &Observation::whole);
    }
    return Answer::No;
}

} // namespace faultline
