#pragma once

#include "models/domain/outline/names.h"

#include <span>

/// The steps of a reduction. Each only proposes changes to an outline. Whether one is kept is decided elsewhere.
namespace faultline::shrinking {

using namespace outline;

/// Returns what takes a node's place. The node's children have been edited already.
using NodeEdit = std::function<Nodes(Node)>;

struct Change {
    QString what; ///< It tells this change from the step's others, also after the outline has changed.
    QList<std::pair<int, NodeEdit>> edits; ///< Each has the id of its node.
    std::function<void(Outline&)> editAll; ///< This follows the edits of single nodes.

    static Change of(const Node& node, NodeEdit edit, const QString& detail = {});
};
using Changes = QList<Change>;

/// What a step knows of the reduction.
struct Subject {
    const Outline& outline;
    bool isRun = false; ///< The bug shows only when the program runs.
    int namedNode = 0;  ///< The compiler's message points at this node, if it is not 0.
};

/// Deletes a statement. Its label stays, on a `continue`.
Nodes deleting(const Node& node);
/// Replaces a statement by its body.
Nodes unwrapping(const Node& node);
NodeEdit rewriting(const Code& code);
/// Takes a name out of a declaration or another specification, which goes if it lists no other.
NodeEdit undeclaring(const QString& name);
/// Takes a name out of the statement's lists and clauses, or else deletes the statement. If `value` is given, it takes
/// the place of each call of the name in an expression.
NodeEdit forgetting(const QString& name, const QString& value = {});

/// Applies the changes together. A directive that has lost its loop goes too, and so does an empty file.
Outline changed(const Outline& outline, std::span<const Change> changes);
inline Outline changed(const Outline& outline, const Change& change)
{
    return changed(outline, std::span(&change, 1));
}

/// Returns the size that every step of a reduction must lower, so that it ends.
std::pair<qint64, qint64> weightOf(const Outline& outline);

/// Returns the nodes below each root that mention a name, in their order.
QHash<QString, QList<const Node*>> mentionsIn(const QList<const Node*>& roots);
QList<const Node*> rootsOf(const Outline& outline);
/// Returns the procedures that the program defines. These do not include those in interface blocks.
QList<const Node*> proceduresOf(const Outline& outline);

} // namespace faultline::shrinking
