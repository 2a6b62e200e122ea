#pragma once

#include "models/domain/base/result.h"

namespace faultline::cli {

enum class Exit { Done = 0, Failed = 1, Usage = 2 };

void print(const QString& text);
/// A line on standard error.
void warn(const QString& message);
/// To standard error, and only if that is a terminal.
void showProgress(const QString& text);
/// As `showProgress`, in place of the text of the last call.
void showPassing(const QString& text);
/// Asks on standard error. Anything but a yes, the end of input too, is a no.
bool confirm(const QString& question);

/// `Done`, or `Failed` with the cause on standard error.
template <class T>
Exit conclude(const Result<T>& result)
{
    if (!result) {
        warn(result.error().message);
    }
    return result ? Exit::Done : Exit::Failed;
}

Exit badUsage(const QString& message);

} // namespace faultline::cli
