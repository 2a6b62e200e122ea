#pragma once

#include "models/domain/outline/node.h"

#include <QSet>

// These functions go by names alone, and look at one statement without its children. A component's name starts with
// "%", so that it is never taken for a variable's.
namespace faultline::outline {

using Names = QSet<QString>;

/// Returns the names that the statement brings into its scope.
QStringList declaredBy(const Node& node);
/// Adds the names that must exist for the statement. These are not the names that it declares or gives an attribute.
void addNeededNames(const Node& node, Names& names);
/// Returns every name in the statement and below it.
Names namesBelow(const Node& node);
Names namesIn(const Outline& outline);
/// Returns the module that a `use` statement names.
QString moduleUsedBy(const Node& node);

/// Says how a statement touches a variable.
struct Access {
    enum class Kind { Reads, Writes, MayWrite, Allocates };

    Kind kind = Kind::Reads;
    QString name;
    Range rest; ///< These are the subscripts and components after the name.
};

/// For each of the program's procedures, this says which of its arguments it may write.
using WrittenArguments = QHash<QString, QList<bool>>;
WrittenArguments writtenArgumentsOf(const Outline& outline);

/// Returns what an executable statement or an initialiser reads, and then what it writes. Keywords count as read.
QList<Access> accessesOf(const Node& node, const WrittenArguments& procedures);

/// Returns the variable of a counting loop, or an empty string.
QString indexOfLoop(const Node& loop);

} // namespace faultline::outline
