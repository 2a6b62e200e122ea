#include "models/domain/base/boundedregex.h"

#include <QRegularExpression>

#define PCRE2_CODE_UNIT_WIDTH 16
#include <pcre2.h>

#include <array>

namespace faultline {
namespace {

// A search may take this many steps. They cost a fraction of a second, and allow a few passes over the longest output.
constexpr qint64 baseSteps = 50'000'000;
constexpr qint64 stepsPerCharacter = 16;
constexpr size_t mostStackBytes = size_t(16) << 20;

struct Budget {
    qint64 steps = 0;
    qint64 stepsPerItem = 1;
    qint64 position = 0;
};

/// Charges the budget, and stops the search once it is spent. PCRE2 calls this before each item of the pattern. A
/// repeated character is a single item, so the distance moved in the text is charged too.
int chargeSteps(pcre2_callout_block* at, void* data)
{
    Budget& budget = *static_cast<Budget*>(data);
    const auto position = qint64(at->current_position);
    budget.steps -= budget.stepsPerItem + std::max<qint64>(0, position - std::exchange(budget.position, position));
    return budget.steps < 0 ? PCRE2_ERROR_CALLOUT : 0;
}

struct Matcher {
    std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data{pcre2_match_data_create(1, nullptr),
                                                                        pcre2_match_data_free};
    std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context*)> context{pcre2_match_context_create(nullptr),
                                                                                 pcre2_match_context_free};
    std::unique_ptr<pcre2_jit_stack, void (*)(pcre2_jit_stack*)> stack{
        pcre2_jit_stack_create(mostStackBytes >> 9, mostStackBytes, nullptr), pcre2_jit_stack_free};
    Budget budget;

    Matcher()
    {
        pcre2_jit_stack_assign(context.get(), nullptr, stack.get());
        pcre2_set_callout(context.get(), chargeSteps, &budget);
        pcre2_set_match_limit(context.get(), std::numeric_limits<uint32_t>::max());
        pcre2_set_heap_limit(context.get(), mostStackBytes >> 6); // This limit is in KiB, and applies without the JIT.
    }
};

Result<std::shared_ptr<pcre2_code>> compileCode(const QString& text)
{
    int error = 0;
    size_t offset = 0;
    std::shared_ptr<pcre2_code> code(
        pcre2_compile(text.utf16(), text.size(),
                      PCRE2_UTF | PCRE2_UCP | PCRE2_DOTALL | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT, &error,
                      &offset, nullptr),
        pcre2_code_free);
    if (!code) {
        std::array<PCRE2_UCHAR, 256> message{};
        pcre2_get_error_message(error, message.data(), message.size());
        return fail(QString::fromUtf16(reinterpret_cast<const char16_t*>(message.data())));
    }
    return code;
}

/// Searches with PCRE2's DFA matcher, which reads the text once, so `a.*b.*c` costs no more than its parts. Only plain
/// patterns are tried, because the two matchers can disagree on a pattern that limits backtracking or calls itself. For
/// any other pattern the search gives up.
int matchInOnePass(const QString& pattern, const QString& text, Matcher& matcher)
{
    // These are possessive repeats, verbs, `\g`, `\Q`, and any `(?` but a group, a lookaround or a flag such as `(?i)`.
    static const QRegularExpression notPlain(uR"([*+?}]\+|\(\*|\\[gQ]|\(\?(?!:|<?[=!]|P<|[ims]+[:)]))"_s);
    if (pattern.contains(notPlain)) {
        return PCRE2_ERROR_CALLOUT;
    }
    const Result<std::shared_ptr<pcre2_code>> code = compileCode(u"(*NO_AUTO_POSSESS).*(?:%1)"_s.arg(pattern));
    if (!code) {
        return PCRE2_ERROR_CALLOUT;
    }
    std::array<int, 2000> states{};
    return pcre2_dfa_match(code->get(), text.utf16(), text.size(), 0,
                           PCRE2_NO_UTF_CHECK | PCRE2_ANCHORED | PCRE2_DFA_SHORTEST, matcher.data.get(),
                           matcher.context.get(), states.data(), states.size());
}

} // namespace

Result<BoundedRegex> BoundedRegex::compile(const QString& text)
{
    static const QRegularExpression count(uR"(\{\s*(\d+))"_s);
    return compileCode(text).transform([&](const std::shared_ptr<pcre2_code>& code) {
        pcre2_jit_compile(code.get(), PCRE2_JIT_COMPLETE);
        BoundedRegex regex;
        regex.m_text = text;
        regex.m_code = code;
        // A counted repeat such as `a{5000}` does not report how far it got before it failed, so each item costs more.
        for (const QRegularExpressionMatch& match : count.globalMatch(text)) {
            regex.m_stepsPerItem = std::max(regex.m_stepsPerItem, match.captured(1).toInt() / 16);
        }
        return regex;
    });
}

BoundedRegex::Search BoundedRegex::findIn(const QString& text) const
{
    thread_local Matcher matcher;
    const Budget budget{baseSteps + (stepsPerCharacter * text.size()), m_stepsPerItem};
    matcher.budget = budget;
    int found = pcre2_match(m_code.get(), text.utf16(), text.size(), 0, PCRE2_NO_UTF_CHECK, matcher.data.get(),
                            matcher.context.get());
    if (found < PCRE2_ERROR_NOMATCH) {
        matcher.budget = budget;
        found = matchInOnePass(m_text, text, matcher);
    }
    if (found == PCRE2_ERROR_NOMATCH) {
        return std::nullopt;
    }
    if (found < 0) {
        return std::unexpected(GaveUp());
    }
    const size_t* ends = pcre2_get_ovector_pointer(matcher.data.get());
    return Span{qsizetype(ends[0]), qsizetype(ends[1]) - qsizetype(ends[0])};
}

} // namespace faultline
