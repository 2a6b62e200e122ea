#pragma once

#include "models/domain/base/result.h"

#include <memory>
#include <optional>

struct pcre2_real_code_16;

namespace faultline {

/// A regular expression from a user or a file. Qt's own limits the work at each starting position and not in all, so a
/// pattern such as `a.*b.*c` could run for hours. This one counts steps and not seconds, so that a busy machine
/// comes to the same cells as an idle one.
class BoundedRegex
{
public:
    struct Span {
        qsizetype start = 0;
        qsizetype length = 0;
    };
    struct GaveUp {
    };
    using Search = std::expected<std::optional<Span>, GaveUp>;

    /// Case-sensitive, with Unicode classes, and a dot matches a newline. The error is PCRE's message.
    static Result<BoundedRegex> compile(const QString& text);

    /// `text` is valid UTF-16. For a hard pattern, the span may start before the match does.
    Search findIn(const QString& text) const;

private:
    QString m_text;
    int m_stepsPerItem = 1;
    std::shared_ptr<pcre2_real_code_16> m_code;
};

} // namespace faultline
