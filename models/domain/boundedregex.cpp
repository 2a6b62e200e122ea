#include "models/domain/boundedregex.h"

#define PCRE2_CODE_UNIT_WIDTH 16
#include <pcre2.h>

#include <array>

namespace faultline {
namespace {

// About half a second, and enough for a few passes over the longest output.
constexpr qint64 baseSteps = 100'000'000;
constexpr qint64 stepsPerCharacter = 16;
constexpr size_t mostStackBytes = size_t(16) << 20;

struct Budget {
    qint64 steps = 0;
    qint64 position = 0;
};

/// PCRE calls this before each item of the pattern. A repeated character is one item, so the way gone counts too.
int spend(pcre2_callout_block* at, void* data)
{
    Budget& budget = *static_cast<Budget*>(data);
    const auto position = qint64(at->current_position);
    budget.steps -= 1 + std::max<qint64>(0, position - std::exchange(budget.position, position));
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
        pcre2_set_callout(context.get(), spend, &budget);
        pcre2_set_match_limit(context.get(), std::numeric_limits<uint32_t>::max());
        pcre2_set_heap_limit(context.get(), mostStackBytes >> 6); // In KiB, where there is no JIT.
    }
};

} // namespace

Result<BoundedRegex> BoundedRegex::compile(const QString& text)
{
    int error = 0;
    size_t offset = 0;
    BoundedRegex regex;
    regex.m_code = {pcre2_compile(text.utf16(), text.size(),
                                  PCRE2_UTF | PCRE2_UCP | PCRE2_DOTALL | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT,
                                  &error, &offset, nullptr),
                    pcre2_code_free};
    if (!regex.m_code) {
        std::array<PCRE2_UCHAR, 256> message{};
        pcre2_get_error_message(error, message.data(), message.size());
        return fail(QString::fromUtf16(reinterpret_cast<const char16_t*>(message.data())));
    }
    pcre2_jit_compile(regex.m_code.get(), PCRE2_JIT_COMPLETE);
    return regex;
}

BoundedRegex::Search BoundedRegex::findIn(const QString& text) const
{
    thread_local Matcher matcher;
    matcher.budget = {baseSteps + (stepsPerCharacter * text.size())};
    const int found = pcre2_match(m_code.get(), text.utf16(), text.size(), 0, PCRE2_NO_UTF_CHECK, matcher.data.get(),
                                  matcher.context.get());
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
