#include "models/domain/outline/names.h"

#include "models/domain/outline/lists.h"

namespace faultline::outline {
namespace {

void addNames(const Code& code, Names& names, const QList<int>& except = {})
{
    for (int index = 0; index < code.size(); ++index) {
        if (code.isName(index) && !except.contains(index)) {
            names << (code.isComponent(index) ? u'%' + code.word(index) : code.word(index));
        }
    }
}

bool isMacro(const Node& node)
{
    return node.is(Node::Kind::Preprocessor) && node.code.is(1, u"define");
}

/// Returns the positions of the names that a C `enum` defines.
QList<int> namesOfEnum(const Node& node)
{
    const Code& code = node.code;
    QList<int> names;
    const int brace = !code.isFortran() && code.find(u"enum", code.all()) >= 0 ? code.find(u"{", code.all()) : -1;
    if (brace >= 0) {
        for (const Range item : code.split(code.inside(brace))) {
            names << item.from;
        }
        names << code.after(brace) << (code.is(brace - 1, u"enum") ? -1 : brace - 1);
        names.removeIf([&](int index) { return !code.isName(index); });
    }
    return names;
}

/// Finds the accesses of one statement.
class AccessFinder
{
public:
    using enum Access::Kind;

    AccessFinder(const Node& node, const WrittenArguments& procedures) : m_code(node.code), m_procedures(procedures)
    {
        if (node.is(Node::Kind::Declaration)) {
            noteDeclaration(node);
        } else if (m_code.isFortran()) {
            noteFortran(node);
        } else {
            noteC();
        }
        noteCalls();
    }

    QList<Access> accesses() const
    {
        QList<Access> reads;
        QList<Access> writes;
        for (int index = 0; index < m_code.size(); ++index) {
            if (!m_code.isName(index) || m_code.isComponent(index) || m_ignored.contains(index)) {
                continue;
            }
            const Access access{
                m_kinds.value(index, Reads), m_code.word(index), {index + 1, m_code.afterDesignator(index)}};
            (access.kind == Reads ? reads : writes) << access;
            if (m_updated.contains(index)) {
                reads << Access{Reads, access.name, access.rest};
            }
        }
        return reads + writes;
    }

private:
    void noteDeclaration(const Node& node)
    {
        for (const ItemList::Item& item : ItemList::of(node).items) {
            if (m_code.find(u"= => { /", item.range) >= 0 || (!m_code.isFortran() && m_code.is(item.name + 1, u"("))) {
                m_kinds[item.name] = Writes;
            } else {
                m_ignored << item.name;
            }
        }
    }

    void noteFortran(const Node& node)
    {
        if (assignmentIn(m_code) >= 0) {
            m_kinds[0] = Writes;
            return;
        }
        const QString& keyword = node.keyword();
        for (const ItemList::Item& item : keyword == u"allocate" ? ItemList::of(node).items : QList<ItemList::Item>()) {
            m_kinds[item.name] = m_code.mentions(u"source"_s) ? Writes : Allocates;
        }
        for (int index = 0; index < m_code.size(); ++index) {
            // This is a loop's variable, a keyword argument or what `stat=` names.
            if (m_code.is(index + 1, u"=") || m_code.is(index + 1, u"=>")) {
                m_kinds[index] = node.isLoop() ? Writes : MayWrite;
            } else if (isOneOf(keyword, u"read inquire open data nullify deallocate") ||
                       (keyword == u"write" && index == 2) ||
                       (m_code.is(index - 1, u"=") && isOneOf(m_code.word(index - 2), u"stat iostat errmsg"))) {
                m_kinds[index] = MayWrite;
            }
        }
    }

    void noteC()
    {
        for (int index = 0; index < m_code.size(); ++index) {
            if (!m_code.isName(index) || m_code.isComponent(index)) {
                continue;
            }
            const QString& next = m_code.word(m_code.afterDesignator(index));
            const bool isUnary = !m_code.isName(index - 2) && !isOneOf(m_code.word(index - 2), u"] )") &&
                                 m_code.at(index - 2).kind != Code::Kind::Number;
            if (next == u"=") {
                m_kinds[index] = Writes;
            } else if (isOneOf(next, u"+= -= *= /= %= &= |= ^= <<= >>= ++ --") ||
                       isOneOf(m_code.word(index - 1), u"++ --")) {
                m_kinds[index] = Writes;
                m_updated << index;
            } else if (m_code.is(index - 1, u"&") && isUnary) {
                m_kinds[index] = MayWrite;
            }
        }
    }

    void noteCalls()
    {
        for (int index = 0; index < m_code.size(); ++index) {
            if (!m_code.isName(index) || !m_code.is(index + 1, u"(")) {
                continue;
            }
            const QString& callee = m_code.word(index);
            const bool inquires =
                isOneOf(callee, u"size lbound ubound shape kind len huge tiny epsilon allocated present sizeof");
            const bool mayWriteAny = m_code.isFortran()
                                         ? m_code.is(0, u"call") && m_code.after(index + 1) == m_code.size()
                                         : !isOneOf(callee, u"if while for switch return printf");
            for (qsizetype position = 0; const Range argument : m_code.split(m_code.inside(index + 1))) {
                const bool isWritten =
                    m_procedures.contains(callee) ? m_procedures[callee].value(position++, true) : mayWriteAny;
                const int name = argument.from + (m_code.is(argument.from + 1, u"=") ? 2 : 0);
                if (inquires) {
                    m_ignored << name;
                } else if ((isWritten || name > argument.from) && m_code.afterDesignator(name) == argument.to) {
                    m_kinds[name] = MayWrite;
                }
            }
        }
    }

    const Code& m_code;
    const WrittenArguments& m_procedures;
    QHash<int, Access::Kind> m_kinds;
    QList<int> m_updated; ///< These are read as well as written.
    QList<int> m_ignored;
};

} // namespace

QStringList declaredBy(const Node& node)
{
    QStringList names;
    if (!node.name.isEmpty()) {
        names << node.name;
    }
    if (isMacro(node)) {
        names << node.code.word(2);
    }
    if (node.is(Node::Kind::Type) && !node.code.isFortran() && node.closing.isName(0)) {
        names << node.closing.word(0);
    }
    for (const int index : namesOfEnum(node)) {
        names << node.code.word(index);
    }
    if (node.is(Node::Kind::Declaration)) {
        for (const ItemList::Item& item : ItemList::of(node).items) {
            names << node.code.word(item.name);
        }
    }
    return names;
}

void addNeededNames(const Node& node, Names& names)
{
    const Code& code = node.code;
    QList<int> own = namesOfEnum(node);
    // These statements need their items. So does `procedure :: name`, unless `=>` names another.
    const bool lists = node.is(Node::Kind::Action) || isOneOf(code.word(0), u"module final namelist") ||
                       (code.is(0, u"procedure") && !code.is(1, u"(") && code.find(u"=>", code.all()) < 0);
    for (const ItemList::Item& item : lists ? QList<ItemList::Item>() : ItemList::of(node).items) {
        own << item.name;
    }
    if (isMacro(node)) {
        own << 2;
    } else if (!node.name.isEmpty()) {
        own << code.find(node.name, code.all());
    }
    addNames(code, names, own);
    if (node.is(Node::Kind::Block) || node.isDirective()) {
        addNames(node.closing, names);
    }
}

Names namesBelow(const Node& node)
{
    Names names;
    forEachNode(node, [&](const Node& each) {
        addNames(each.code, names);
        addNames(each.closing, names);
    });
    return names;
}

Names namesIn(const Outline& outline)
{
    Names names;
    for (const File& file : outline.files) {
        names += namesBelow(file.root);
    }
    return names;
}

QString moduleUsedBy(const Node& node)
{
    const Code& code = node.code;
    return node.is(Node::Kind::Use) && code.is(0, u"use") ? code.word(std::max(0, code.find(u"::", code.all())) + 1)
                                                          : QString();
}

WrittenArguments writtenArgumentsOf(const Outline& outline)
{
    WrittenArguments procedures;
    outline.forEach([&](const Node& procedure) {
        if (!procedure.is(Node::Kind::Procedure) || std::ranges::none_of(procedure.children, &Node::isExecutable)) {
            return;
        }
        Names written;
        forEachNode(procedure, [&](const Node& node) {
            for (const Access& access : node.is(Node::Kind::Action) ? accessesOf(node, procedures) : QList<Access>()) {
                if (access.kind != Access::Kind::Reads) {
                    written << access.name;
                }
            }
        });
        QList<bool> arguments;
        for (const ItemList::Item& item : Header::of(procedure.code).arguments.items) {
            const bool isByValue = !procedure.code.isFortran() && procedure.code.find(u"* & [", item.range) < 0;
            arguments << (!isByValue && written.contains(procedure.code.word(item.name)));
        }
        procedures[procedure.name] = arguments;
    });
    return procedures;
}

QList<Access> accessesOf(const Node& node, const WrittenArguments& procedures)
{
    return AccessFinder(node, procedures).accesses();
}

QString indexOfLoop(const Node& loop)
{
    const Code& code = loop.code;
    const int sign = !loop.isLoop() ? -1 : code.find(u"=", code.isFortran() ? code.all() : code.inside(1));
    return code.isName(sign - 1) ? code.word(sign - 1) : QString();
}

} // namespace faultline::outline
