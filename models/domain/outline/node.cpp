#include "models/domain/outline/node.h"

namespace faultline::outline {
namespace {

bool lacksId(const Node& node)
{
    return node.id == 0;
}

/// Leaves alone what has its ids, which stays shared with other outlines.
void number(Node& node, int& lastId)
{
    node.id = lacksId(node) ? ++lastId : node.id;
    if (anyNode(node, lacksId)) {
        for (Node& child : node.children) {
            number(child, lastId);
        }
    }
}

} // namespace

bool Node::isMain() const
{
    return is(Kind::Procedure) && (code.isFortran() ? code.is(0, u"program") : name == u"main");
}

bool Node::isLoop() const
{
    return is(Kind::Block) && isOneOf(keyword(), u"do for while");
}

void Node::setCode(const Code& other)
{
    if (std::exchange(code, other) != other) {
        comment.clear();
    }
}

void Outline::numberNodes()
{
    for (File& file : files) {
        number(file.root, lastId);
    }
}

} // namespace faultline::outline
