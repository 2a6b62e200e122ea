#include "models/domain/outline/commonblocks.h"

#include <QSet>

namespace faultline::outline {
namespace {

bool isCommonStatement(const Node& node)
{
    return node.is(Node::Kind::Attribute) && node.code.is(0, u"common");
}

void spellOutBlocks(Node& scope, Nodes commons, const QSet<int>& remaining)
{
    for (const Node& child : std::as_const(scope.children)) {
        if (isCommonStatement(child) && remaining.contains(child.id)) {
            commons << child;
        }
    }
    for (const QString& block : blocksListedBy(scope)) {
        QStringList members;
        for (const Node& common : std::as_const(commons)) {
            members << membersOfBlock(common, block);
        }
        if (!members.isEmpty()) {
            const QRegularExpression listed(uR"(/\s*%1\s*/)"_s.arg(block), anyCase);
            scope.code = scope.code.withText(QString(scope.code.text()).replace(listed, members.join(u", "_s)));
        }
    }
    for (Node& child : scope.children) {
        spellOutBlocks(child, commons, remaining);
    }
}

} // namespace

QStringList membersOfBlock(const Node& statement, const QString& block)
{
    const Code& code = statement.code;
    QStringList members;
    QString current;
    for (int index = 1; index < code.size() && isCommonStatement(statement); index = code.after(index)) {
        if (code.is(index, u"/") && code.isName(index + 1)) {
            current = code.word(index + 1);
            index += 2;
        } else if (code.word(index).startsWith(u'/')) {
            current.clear(); // This is the blank block, written with or without a space between its slashes.
            index += code.is(index + 1, u"/") ? 1 : 0;
        } else if (code.isName(index) && current == block) {
            members << code.word(index);
        }
    }
    return members;
}

QStringList blocksListedBy(const Node& directive)
{
    static const QRegularExpression listed(uR"((?<=[(,:])\s*/\s*(\w+)\s*/\s*(?=[,)]))"_s);
    QStringList blocks;
    if (directive.isDirective() && directive.code.isFortran()) {
        for (const QRegularExpressionMatch& match : listed.globalMatch(directive.code.text())) {
            blocks << match.captured(1).toLower();
        }
    }
    return blocks;
}

Outline withBlocksSpeltOut(const Outline& outline, const Outline& declaring)
{
    QSet<int> remaining;
    declaring.forEach([&](const Node& node) {
        if (isCommonStatement(node)) {
            remaining << node.id;
        }
    });
    if (remaining.isEmpty()) {
        return outline;
    }
    Outline spelt = outline;
    for (File& file : spelt.files) {
        spellOutBlocks(file.root, {}, remaining);
    }
    return spelt;
}

} // namespace faultline::outline
