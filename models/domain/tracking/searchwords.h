#pragma once

#include "models/domain/tracking/publicticket.h"

namespace faultline {

/// Returns the public trackers in which to look for duplicates of a ticket for `tracker`, the likeliest first.
QList<PublicTracker> trackersToSearch(Tracker tracker);

/// Returns the words of a failure's message that another report of the same bug would share. It leaves out addresses,
/// paths, line numbers and the program's names. Bugzilla looks for one phrase in its titles, so it gets a short one,
/// such as "in expand_oacc_for". The text is empty if the message is the program's own.
QString searchWordsOf(const QString& tellingLine, const PublicTracker& tracker);

/// Returns words for a bug whose message has none: those of the program's most specific directives and clauses.
QString searchWordsOfConstructs(const QStringList& constructs, const PublicTracker& tracker);

/// Returns exactly the text that a search for these words sends, or says why there is none. For GitHub, it quotes each
/// word that could be taken for a qualifier or an operator.
Result<QString> searchQueryOf(const QString& words, const PublicTracker& tracker);

} // namespace faultline
