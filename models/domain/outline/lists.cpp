#include "models/domain/outline/lists.h"

namespace faultline::outline {
namespace {

/// Returns the index after the type in `real(8) a`, `real*8 a` or `double precision a`.
int afterFortranType(const Code& code)
{
    int index = code.is(0, u"double") ? 2 : 1;
    index += code.is(index, u"*") ? 1 : 0;
    return code.is(index, u"(") || code.at(index).kind == Code::Kind::Number ? code.after(index) : index;
}

Range listInSpecification(const Node& node)
{
    const Code& code = node.code;
    const QString& keyword = code.word(0);
    if (keyword == u"use") {
        const int only = code.find(u"only", code.all());
        return only < 0 ? Range() : Range{only + 2, code.size()};
    }
    if (const int colons = code.find(u"::", code.all()); colons >= 0) {
        return keyword == u"generic" ? Range() : Range{colons + 1, code.size()};
    }
    if (keyword == u"parameter") {
        return code.inside(1);
    }
    if (isOneOf(keyword, u"common namelist")) {
        return {code.is(1, u"/") ? 4 : 1, code.size()};
    }
    if (isOneOf(keyword, u"implicit data equivalence format contains sequence include")) {
        return {};
    }
    return {keyword == u"module" ? 2 : afterFortranType(code), code.size()};
}

Range listInFortranAction(const Code& code)
{
    if (assignmentIn(code) >= 0) {
        return {};
    }
    if (isOneOf(code.word(0), u"allocate deallocate nullify")) {
        const Range inside = code.inside(1);
        return {std::max(inside.from, code.find(u"::", inside) + 1), inside.to};
    }
    if (code.is(0, u"write")) {
        return {code.after(1), code.size()};
    }
    const int comma = code.is(0, u"print") ? code.find(u",", code.all()) : -1;
    return comma < 0 ? Range() : Range{comma + 1, code.size()};
}

/// Returns the index after the `>` that closes a template's arguments, or -1.
int afterAngles(const Code& code, int index, int end)
{
    for (int depth = 0; index < end && !code.is(index, u";"); index = code.after(index)) {
        depth += int(code.word(index).count(u'<') - code.word(index).count(u'>'));
        if (depth <= 0) {
            return index + 1;
        }
    }
    return -1;
}

ItemList declaratorsInC(const Code& code)
{
    int first = declaredNameInC(code, code.all());
    if (first < 0) {
        return {};
    }
    while (isOneOf(code.word(first - 1), u"* & && (") ||
           (code.is(first - 2, u"*") && isOneOf(code.word(first - 1), u"const restrict __restrict __restrict__"))) {
        --first;
    }
    ItemList list;
    for (const Range range : code.split({first, code.size() - 1})) {
        int name = range.from;
        while (name < range.to - 1 &&
               (!code.isName(name) || isOneOf(code.word(name), u"const restrict __restrict __restrict__"))) {
            ++name;
        }
        list.items << ItemList::Item{range, name};
    }
    return list;
}

} // namespace

ItemList ItemList::of(const Node& node)
{
    using enum Node::Kind;
    const Code& code = node.code;
    if (!code.isFortran()) {
        return node.is(Declaration) ? declaratorsInC(code) : ItemList();
    }
    const bool specifies = node.is(Declaration) || node.is(Attribute) || node.is(Use);
    ItemList list;
    for (const Range range : code.split(specifies         ? listInSpecification(node)
                                        : node.is(Action) ? listInFortranAction(code)
                                                          : Range())) {
        // In `allocate(a(n), stat=i)`, the list ends before `stat`.
        if (specifies || !code.is(range.from + 1, u"=")) {
            list.items << Item{range, range.from};
        }
    }
    return list;
}

std::optional<Code> ItemList::filtered(const Code& code, const std::function<bool(const Item&)>& keeps) const
{
    QStringList kept;
    for (const Item& item : items) {
        if (keeps(item)) {
            kept << code.textOf(item.range);
        }
    }
    if (kept.size() == items.size()) {
        return code;
    }
    if (kept.isEmpty()) {
        return std::nullopt;
    }
    return code.replaced({items.first().range.from, items.last().range.to}, kept.join(u", "_s));
}

int declaredNameInC(const Code& code, Range range)
{
    if (isOneOf(code.word(range.from), u"return goto delete throw else case new using co_return co_yield sizeof")) {
        return -1;
    }
    int names = 0;
    int last = -1;
    int index = range.from;
    while (index >= 0 && index < range.to) {
        if (isOneOf(code.word(index), u"__attribute__ alignas _Alignas decltype __declspec")) {
            names += code.is(index, u"decltype") ? 1 : 0;
            index = code.after(index + 1);
        } else if (code.isName(index)) {
            names += code.is(index - 1, u"::") && last >= 0 ? 0 : 1;
            last = index++;
        } else if (code.is(index, u"<") && last >= 0) {
            index = afterAngles(code, index, range.to);
        } else if (isOneOf(code.word(index), u"* & && ::") && (last >= 0 || code.is(index, u"::"))) {
            ++index;
        } else {
            break;
        }
    }
    const bool isPointerInParentheses = code.is(index, u"(") && code.is(index + 1, u"*") && code.isName(index + 2) &&
                                        isOneOf(code.word(code.after(index)), u"( [");
    if (names > 0 && isPointerInParentheses) {
        return index + 2;
    }
    const bool ends = index == range.to || isOneOf(code.word(index), u"= [ ( { ; , :");
    return index >= 0 && names >= 2 && ends && code.isName(last) && !isOneOf(code.word(index - 1), u"* &") ? last : -1;
}

Header Header::of(const Code& code)
{
    Header header;
    if (code.isFortran()) {
        header.name = code.find(u"subroutine function program procedure", code.all()) + 1;
        if (code.is(header.name - 1, u"function")) {
            const int result = code.find(u"result", {header.name + 1, code.size()});
            header.result = code.word(result < 0 ? header.name : result + 2);
        }
    } else {
        int open = code.find(u"(", code.all());
        while (open >= 0 && isOneOf(code.word(open - 1), u"__attribute__ decltype __launch_bounds__")) {
            open = code.find(u"(", {code.after(open), code.size()});
        }
        header.name = open - 1;
    }
    for (const Range range : code.split(code.is(header.name + 1, u"(") ? code.inside(header.name + 1) : Range())) {
        if (code.textOf(range) != u"void") {
            header.arguments.items << ItemList::Item{range,
                                                     code.isFortran() ? range.from : declaredNameInC(code, range)};
        }
    }
    return header;
}

int assignmentIn(const Code& code)
{
    if (!code.isFortran()) {
        return code.find(u"= += -= *= /= %= &= |= ^= <<= >>=", code.all());
    }
    const int index = code.isName(0) ? code.afterDesignator(0) : -1;
    return isOneOf(code.word(index), u"= =>") ? index : -1;
}

Code withoutPart(const Code& code, const QList<Range>& parts, qsizetype index)
{
    if (index + 1 < parts.size()) {
        const Range both{parts[index].from, parts[index + 1].to};
        return code.replaced(both, code.textOf(parts[index + 1]));
    }
    return index == 0 ? code.replaced(parts[0], {})
                      : code.replaced({parts[index - 1].from, parts[index].to}, code.textOf(parts[index - 1]));
}

} // namespace faultline::outline
