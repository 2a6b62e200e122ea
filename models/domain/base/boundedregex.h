#pragma once

#include "models/domain/base/result.h"

#include <memory>
#include <optional>

struct pcre2_real_code_16;

namespace faultline {

/// A regular expression from a user or a file, with a limit on the work that one search may do.
///
/// QRegularExpression limits the work at each starting position but not the total, so a pattern such as `a.*b.*c` could
/// run for hours. This class counts steps rather than seconds, so that a busy machine computes the same cells as an
/// idle one.
class BoundedRegex
{
public:
    struct Span {
        qsizetype start = 0;
        qsizetype length = 0;
    };
    /// The search reached its limit, so it is unknown whether the text matches.
    struct GaveUp {
    };
    using Search = std::expected<std::optional<Span>, GaveUp>;

    /// Compiles a case-sensitive pattern with Unicode classes, in which a dot also matches a newline. The error is
    /// PCRE2's message.
    static Result<BoundedRegex> compile(const QString& text);

    /// Returns the first match in `text`, which must be valid UTF-16. If the pattern needed too much backtracking, the
    /// span may start before the match does.
    Search findIn(const QString& text) const;

private:
    QString m_text;
    int m_stepsPerItem = 1;
    std::shared_ptr<pcre2_real_code_16> m_code;
};

} // namespace faultline
