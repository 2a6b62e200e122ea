#pragma once

#include "models/domain/outline/directive.h"
#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Replaces each construct by its body.
Changes constructs(const Subject& subject);
/// Drops each variable that a clause names and the construct's body does not use.
Changes idleListItems(const Subject& subject);
/// Drops each clause, list item and modifier, and each word of a combined directive.
Changes clauses(const Subject& subject);

/// Returns an edit that has `edit` change a node's directive.
NodeEdit editingDirective(std::function<void(Directive&)> edit);
/// Returns an edit that drops a clause, or one of its items if `item` is given.
NodeEdit droppingClause(const Clause& clause, const QString& item = {});

} // namespace faultline::shrinking
