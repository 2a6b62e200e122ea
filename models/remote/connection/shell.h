#pragma once

#include "models/domain/base/result.h"

#include <QStringList>

/// Text as bash words. Nothing that passes through here can become a command.
namespace faultline::shell {

/// One word, exactly.
QString literal(const QString& text);

/// One word in which `$NAME`, `${NAME}` and a leading `~/` are expanded, and nothing else is.
QString expanding(const QString& text);

/// Splits at blanks outside quotes, and removes the quotes.
QStringList split(const QString& text);

/// The text that `split` makes these words of.
QString joined(const QStringList& words);
/// `split`, then each word `expanding`, joined by blanks.
QString words(const QString& text);

} // namespace faultline::shell
