#include "models/domain/shrinking/expressions.h"

#include "models/domain/outline/lists.h"
#include <array>

namespace faultline::shrinking {
namespace {

constexpr int deepestExpression = 12;

class Simplifier
{
public:
    Simplifier(const Node& node, Changes& changes) : m_node(node), m_code(node.code), m_changes(changes) {}

    void addAll(bool isRun)
    {
        // What a running program allocates, maps and loops over must stay in step, which only `extents` sees to.
        const bool sizes = m_node.isLoop() || isOneOf(m_code.word(0), u"allocate") || m_code.mentions(u"sizeof"_s);
        if (sizes && isRun) {
            return;
        }
        const Range all{0, m_code.size() - (m_code.is(m_code.size() - 1, u";") ? 1 : 0)};
        const QList<ItemList::Item> items = ItemList::of(m_node).items;
        for (const ItemList::Item& item : items) {
            if (m_node.is(Node::Kind::Action) && !sizes) {
                addExpression(item.range, 0);
            } else if (const int sign = m_code.find(u"=", item.range); sign >= 0) {
                addExpression({sign + 1, item.range.to}, 0,
                              m_code.isFortran() || m_code.find(u"*", {item.range.from, sign}) < 0);
            } else if (!isRun && m_code.is(item.name + 1, m_code.isFortran() ? u"(" : u"[")) {
                addBrackets(item.range, 0);
            }
        }
        if (!items.isEmpty() || m_node.is(Node::Kind::Declaration)) {
            return;
        }
        const int sign = m_code.is(0, u"return") ? 0 : m_node.isLoop() ? m_code.find(u"=", all) : assignmentIn(m_code);
        for (const Range part : sign < 0 ? QList<Range>() : m_code.split({sign + 1, all.to})) {
            addExpression(part, 0);
        }
        addBrackets({0, sign < 0 ? all.to : sign}, 0);
    }

private:
    void add(Range range, const QString& text)
    {
        const Code other = m_code.replaced(range, text);
        m_changes << Change::of(m_node, rewriting(other), other.text());
    }

    void addBrackets(Range range, int depth)
    {
        for (int index = range.from; index < range.to; index = m_code.after(index)) {
            const QString& before = m_code.word(index - 1);
            if (m_code.at(index).partner < 0 || isOneOf(before, u"sizeof write read open close format") ||
                before.endsWith(u"_kind")) {
                continue;
            }
            // A constant may have another type than a format expects, and is no condition.
            const bool takesConstant = !before.endsWith(u"printf") && !isOneOf(before, u"if while for");
            for (Range part : m_code.split(m_code.inside(index), u", : ;")) {
                if (before == u"for" && !m_code.isFortran() && part.to == m_code.inside(index).to) {
                    continue; // The loop must still end.
                }
                part.from = std::max(part.from, m_code.find(u"=", part) + 1);
                addExpression(part, depth + 1, takesConstant);
            }
        }
    }

    QList<Range> termsOf(Range range) const
    {
        static constexpr auto levels = std::to_array<QStringView>({u"? :", u"|| .or.", u"&& .and.", u"|", u"^",
                                                                   u"== != /= < > <= >= .eq. .ne. .lt. .gt. .le. .ge.",
                                                                   u"<< >> //", u"+ -", u"* /", u"**"});
        for (const QStringView signs : levels) {
            QList<Range> terms = m_code.split(range, signs);
            if (terms.size() > 1 && std::ranges::none_of(terms, &Range::isEmpty)) {
                return terms;
            }
        }
        return m_code.isFortran() ? QList{range} : m_code.split(range, u"% &");
    }

    void addExpression(Range range, int depth, bool takesConstant = true)
    {
        const Code::Kind first = m_code.at(range.from).kind;
        if (range.isEmpty() || depth > deepestExpression || (range.size() == 1 && first != Code::Kind::Name) ||
            m_code.is(range.from, u"&")) {
            return;
        }
        if (m_code.is(range.from, u"{")) {
            addInitialiser(range.from, depth);
            return;
        }
        if (takesConstant) {
            add(range, u"1"_s);
        }
        const QList<Range> terms = termsOf(range);
        if (terms.size() > 1) {
            addTerms(range, terms, depth);
            return;
        }
        const int bracket = range.from + (first == Code::Kind::Name ? 1 : 0);
        if (m_code.is(bracket, u"(") && m_code.after(bracket) == range.to) {
            // A call may read a size from the input, and 1 is too little work for many bugs.
            if (first == Code::Kind::Name && takesConstant && depth == 0) {
                add(range, u"64"_s);
            }
            // An array cannot take the place of a scalar that is computed from it.
            const bool lowersRank =
                m_code.isFortran() &&
                isOneOf(m_code.word(range.from), u"sum product maxval minval count size any all dot_product norm2");
            for (const Range part : m_code.split(lowersRank ? Range() : m_code.inside(bracket))) {
                if (first != Code::Kind::Name || m_code.at(part.from).kind == Code::Kind::Name) {
                    add(range, m_code.textOf(part));
                }
            }
        } else if (!m_code.isFortran() && first == Code::Kind::Symbol && m_code.after(range.from) < range.to) {
            // This is a cast or a sign.
            add({range.from, m_code.after(range.from)}, {});
            addExpression({m_code.after(range.from), range.to}, depth + 1, false);
            return;
        }
        addBrackets(range, depth);
    }

    void addInitialiser(int brace, int depth)
    {
        const QList<Range> parts = m_code.split(m_code.inside(brace));
        for (qsizetype index = parts.size() - 1; index >= 0 && parts.size() > 1; --index) {
            add(m_code.all(), withoutPart(m_code, parts, index).text());
        }
        addBrackets({brace, brace + 1}, depth);
    }

    void addTerms(Range range, const QList<Range>& terms, int depth)
    {
        const bool compares = m_code.find(u"== != /= < > <= >= .eq. .ne. .lt. .gt. .le. .ge.", range) == terms[0].to;
        for (qsizetype index = 0; index < terms.size() && !compares; ++index) {
            add(range, m_code.textOf(terms[index]));
        }
        for (qsizetype index = 0; index < terms.size() && terms.size() > 2; ++index) {
            add(range, index == 0 ? m_code.textOf({terms[1].from, range.to})
                                  : m_code.textOf({range.from, terms[index - 1].to}) + u' ' +
                                        m_code.textOf({terms[index].to, range.to}));
        }
        for (const Range term : terms) {
            if (term.size() > 1 || compares) {
                addExpression(term, depth + 1, compares);
            }
        }
    }

    const Node& m_node;
    const Code& m_code;
    Changes& m_changes;
};

/// Returns true for a whole number that is neither a kind nor a label.
bool isQuantity(const Node& node, int index)
{
    const Code& code = node.code;
    const bool isInType = node.is(Node::Kind::Declaration) && code.isFortran() &&
                          !code.mentions(u"dimension"_s, {0, index}) && index < ItemList::of(node).items.value(0).name;
    return code.at(index).kind == Code::Kind::Number && !isInType && !node.is(Node::Kind::Verbatim) &&
           !code.text().contains(u"_kind", Qt::CaseInsensitive) && !code.is(index - 1, u"_") &&
           !isOneOf(code.word(0), u"go goto format print write");
}

/// Returns the value of the sum, difference, product or quotient of two whole numbers that starts at this token, if it
/// is a whole operand.
std::optional<qint64> constantAt(const Code& code, int index)
{
    static const QRegularExpression small(uR"(^[1-9]\d{0,3}$)"_s);
    const bool standsAlone = isOneOf(code.word(index - 1), u"( [ , = : < <= > >= == != /=") &&
                             (index + 3 == code.size() || isOneOf(code.word(index + 3), u") ] , ; :"));
    if (!standsAlone || !code.word(index).contains(small) || !code.word(index + 2).contains(small)) {
        return std::nullopt;
    }
    const qint64 left = code.word(index).toInt();
    const qint64 right = code.word(index + 2).toInt();
    const QHash<QString, qint64> values{
        {u"+"_s, left + right}, {u"-"_s, left - right}, {u"*"_s, left * right}, {u"/"_s, left / right}};
    return values.contains(code.word(index + 1)) ? std::optional(values[code.word(index + 1)]) : std::nullopt;
}

} // namespace

Changes constantSums(const Subject& subject)
{
    Changes changes;
    subject.outline.forEach([&](const Node& node) {
        Code code = node.code;
        const bool computes = node.isExecutable() || node.is(Node::Kind::Branch) || node.is(Node::Kind::Declaration);
        for (int index = code.size() - 3; index > 0 && computes; --index) {
            if (const std::optional<qint64> value = constantAt(code, index)) {
                code = code.replaced({index, index + 3}, QString::number(*value));
            }
        }
        if (code != node.code) {
            changes << Change::of(node, rewriting(code));
        }
    });
    return changes;
}

Changes expressions(const Subject& subject)
{
    Changes changes;
    subject.outline.forEach([&](const Node& node) {
        if (node.is(Node::Kind::Action) || node.is(Node::Kind::Block) || node.is(Node::Kind::Branch) ||
            node.is(Node::Kind::Declaration)) {
            Changes own;
            Simplifier(node, own).addAll(subject.isRun);
            changes = own + changes;
        }
    });
    return changes;
}

Changes extents(const Subject& subject)
{
    constexpr qlonglong smallestWorthLowering = 10;
    QMap<qlonglong, QList<const Node*>> users;
    subject.outline.forEach([&](const Node& node) {
        for (int index = 0; index < node.code.size(); ++index) {
            if (const qlonglong value = node.code.word(index).toLongLong();
                value >= smallestWorthLowering && isQuantity(node, index)) {
                appendOnce(users[-value], &node);
            }
        }
    });
    Changes changes;
    for (const auto& [negated, nodes] : users.asKeyValueRange()) {
        for (const int lower : {2, 8, 64}) {
            Change& change = changes.emplace_back(Change{u"%1 %2"_s.arg(negated).arg(lower)});
            for (const Node* node : std::as_const(nodes)) {
                Code code = node->code;
                for (int index = 0; index < code.size(); ++index) {
                    if (code.word(index).toLongLong() == -negated && isQuantity(*node, index)) {
                        code = code.replaced({index, index + 1}, QString::number(lower));
                    }
                }
                change.edits.emplace_back(node->id, rewriting(code));
            }
        }
    }
    return changes;
}

} // namespace faultline::shrinking
