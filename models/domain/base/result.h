#pragma once

#include <QString>

#include <expected>

namespace faultline {

using namespace Qt::StringLiterals;

/// A failure that a user can cause or fix. The message names the file, host or value at fault, and the cause.
struct Error {
    QString message;
    bool retryable = false; ///< This is true if the request was valid, but the workspace was locked, full or read-only.

    bool operator==(const Error&) const = default;
};

/// Holds either a value or the `Error` that prevented it.
template <class T = void>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(QString message)
{
    return std::unexpected(Error{std::move(message)});
}

template <class T>
std::unexpected<Error> fail(const Result<T>& failed)
{
    return std::unexpected(failed.error());
}

} // namespace faultline
