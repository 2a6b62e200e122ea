#pragma once

#include <QStringList>

/// This is faultline's log of what it did. It is kept in memory for Help > Copy Diagnostics, and printed to standard
/// error for the categories that QT_LOGGING_RULES turns on, such as `faultline.ssh=true`.
namespace faultline::logging {

enum class Category { Ssh, Jobs, Imports, Store, Trackers };

/// Adds one line to the log. Any thread may call it.
///
/// The text must never hold a secret. So it quotes no answer to a prompt, no script, no set-up code, no variable and
/// nothing that a command printed on a machine: it says what was done, how long that took and how it ended.
void record(Category category, const QString& text);

/// Marks a private name, such as a machine, a host or a path, for use in the text of `record`. Standard error shows the
/// name. `recentLines` shows an alias such as <name 2>, which is the same wherever that name occurs.
QString hidden(const QString& name);

/// Returns the latest lines, oldest first, without private names. Each starts with its time in UTC and its category.
QStringList recentLines();

} // namespace faultline::logging
