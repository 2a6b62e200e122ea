#include "models/domain/shrinking/hostforms.h"

#include "models/domain/shrinking/directivesteps.h"

namespace faultline::shrinking {
namespace {

/// Unwraps a construct. In C, its declarations keep their scope.
Nodes bodyOfConstruct(const Node& node)
{
    const bool hasScope = !node.code.isFortran() && node.closing.size() == 0 && node.children.size() > 1;
    return hasScope ? Nodes{Node{.kind = Node::Kind::Block, .children = node.children}} : node.children;
}

Nodes onHost(const Node& node)
{
    const Directive directive = Directive::of(node.code);
    if (directive.model != u"omp" || !(directive.movesData() || directive.runsOnDevice())) {
        return {node};
    }
    if (directive.movesData() || (directive.words.size() == 1 && node.children.value(0).code.is(1, u"teams"))) {
        return bodyOfConstruct(node);
    }
    return editingDirective([](Directive& now) {
        now.clauses.removeIf([](const Clause& clause) {
            return clause.maps() || isOneOf(clause.name, u"defaultmap nowait depend if thread_limit");
        });
        now.words.removeFirst();
        if (now.words.isEmpty()) {
            now.words << u"parallel"_s;
            now.clauses << Clause{.name = u"num_threads"_s, .items = {u"1"_s}, .hasParentheses = true};
        }
    })(node);
}

} // namespace

Outline inHostForm(const Outline& outline, HostForm form)
{
    Change change;
    outline.forEach([&](const Node& node) {
        if (node.isDirective() && form != HostForm::AsItIs) {
            change.edits.emplace_back(node.id, form == HostForm::WithoutDirectives ? bodyOfConstruct : onHost);
        }
    });
    return changed(outline, change);
}

} // namespace faultline::shrinking
