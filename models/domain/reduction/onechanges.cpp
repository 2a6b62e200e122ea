#include "models/domain/reduction/onechanges.h"

#include "models/domain/base/shell.h"
#include "models/domain/machine/fileflags.h"
#include "models/domain/outline/lists.h"
#include "models/domain/outline/printing.h"
#include "models/domain/outline/reading.h"
#include "models/domain/shrinking/directivesteps.h"
#include "models/domain/shrinking/hazards.h"
#include "models/domain/shrinking/mappings.h"
#include "models/domain/shrinking/settings.h"

namespace faultline::reduction {
namespace {

using namespace shrinking;

/// Returns the file's own text with the statements that differ in `after` written anew.
SourceFile withEdits(const File& file, const QHash<int, Node>& after)
{
    const QStringList lines = file.source.text.split(u'\n');
    QMap<int, QStringList> replacements;
    const auto replace = [&](Range range, const Code& code, const Node& node) {
        const QString first = lines.value(range.from - 1);
        const int indent = file.syntax == Syntax::FixedFortran ? 0 : int(first.indexOf(first.trimmed()));
        for (int line = range.from; line < range.to; ++line) {
            replacements[line] = line == range.from && code.size() > 0
                                     ? linesOfStatement(code, node.isDirective(), file.syntax, indent)
                                     : QStringList();
        }
    };
    forEachNode(file.root, [&](const Node& node) {
        const Node now = after.value(node.id);
        if (now.code != node.code) {
            replace(node.lines, now.code, node);
            replace(node.closingLines, now.closing, node);
        }
    });
    QStringList edited;
    for (int line = 1; line <= lines.size(); ++line) {
        edited << replacements.value(line, {lines[line - 1]});
    }
    return replacements.isEmpty() ? file.source : file.source.withText(edited.join(u'\n'));
}

/// Returns the part of a file in which this name means the directive's variable, or null if that is not plain.
const Node* scopeOfVariable(const Node& root, const Node& directive, const QString& name)
{
    const auto scopesIn = [&](const Node& part) {
        QList<const Node*> scopes;
        forEachNode(part, [&](const Node& node) {
            if (std::ranges::any_of(node.children, [&](const Node& child) {
                    return child.is(Node::Kind::Declaration) && declaredBy(child).contains(name);
                })) {
                scopes << &node;
            }
        });
        return scopes;
    };
    const QList<const Node*> scopes = scopesIn(root);
    if (scopes.size() == 1 && scopes[0]->is(Node::Kind::Unit)) {
        return &root;
    }
    const auto found = std::ranges::find_if(scopes, [&](const Node* scope) {
        return scopesIn(*scope).size() == 1 &&
               anyNode(*scope, [&](const Node& node) { return node.id == directive.id; });
    });
    return found == scopes.end() ? nullptr : *found;
}

/// Returns true if a C file declares this name, and always as an array. A parameter is a pointer even with brackets.
bool isAlwaysArray(const Node& root, const QString& name)
{
    int arrays = 0;
    int others = 0;
    forEachNode(root, [&](const Node& node) {
        if (node.is(Node::Kind::Procedure) && node.code.mentions(name)) {
            ++others;
        }
        for (const ItemList::Item& item : ItemList::of(node).items) {
            if (node.code.is(item.name, name)) {
                const bool isArray = item.name == item.range.from && node.code.is(item.name + 1, u"[");
                ++(isArray ? arrays : others);
            }
        }
    });
    return arrays > 0 && others == 0;
}

/// Returns the whole array for an item such as `a(1:4)` or `s.a[0:n]`. It returns an empty string for any other item,
/// and in C for what may be a pointer, whose name alone would mean the pointer and not its data.
QString wholeArrayOf(const Node& root, const Code& item)
{
    int end = 0; // Only subscripts stand from here on.
    for (int index = 0; index < item.size(); index = item.after(index)) {
        if (!isOneOf(item.word(index), u"( [")) {
            end = index + 1;
        }
    }
    const bool isSection = end < item.size() && item.isName(end - 1) && item.find(u": ::", item.inside(end)) >= 0;
    return isSection && (item.isFortran() || isAlwaysArray(root, item.word(end - 1))) ? item.textOf({0, end})
                                                                                      : QString();
}

/// Gives an allocatable array the bounds that it is allocated with. Returns nothing unless that is plain to do.
std::optional<Change> fixedSizeOf(const Node& root, const QString& name)
{
    static const QRegularExpression attribute(uR"(\s*,\s*(?:allocatable|dimension\s*\([:,\s]*\)))"_s, anyCase);
    const Node* declaration = nullptr;
    QString bounds;
    Change change;
    for (const Node* user : mentionsIn({&root}).value(name)) {
        const Code& code = user->code;
        if (code.is(0, name) && code.is(1, u"=") && code.is(2, u"[") && !code.is(3, u"(") && bounds == u"8") {
            bounds = QString::number(code.split(code.inside(2)).size()); // This assignment allocates it.
        }
        for (const ItemList::Item& item : ItemList::of(*user).items) {
            if (code.is(item.name, name) && code.mentions(u"allocatable"_s) && user->is(Node::Kind::Declaration)) {
                declaration = user;
                const Range shape =
                    code.inside(code.is(item.name + 1, u"(") ? item.name + 1 : code.find(u"dimension", code.all()) + 1);
                bounds = code.textOf(shape).replace(u':', u'8');
            } else if (code.is(item.name, name) && isOneOf(code.word(0), u"allocate deallocate")) {
                bounds = code.is(0, u"allocate") && code.is(item.name + 1, u"(")
                             ? code.textOf(code.inside(item.name + 1))
                             : bounds;
                change.edits.emplace_back(user->id, forgetting(name));
            }
        }
    }
    // A changed line is written anew as a whole, so it must hold no other statement.
    const auto sharesLine = [&](const Node& edited) {
        return anyNode(
            root, [&](const Node& other) { return other.id != edited.id && other.lines.from == edited.lines.from; });
    };
    const auto isEdited = [&](const Node& node) {
        return &node == declaration ||
               std::ranges::contains(change.edits, node.id, [](const auto& edit) { return edit.first; });
    };
    if (!declaration || bounds.isEmpty() ||
        anyNode(root, [&](const Node& node) { return isEdited(node) && sharesLine(node); })) {
        return std::nullopt;
    }
    const Code& code = declaration->code;
    const QString fixed = u"%1 %2(%3)"_s.arg(
        code.textOf({0, ItemList::of(*declaration).items[0].range.from}).remove(attribute), name, bounds);
    const Nodes others = undeclaring(name)(*declaration);
    change.edits.emplace_back(
        declaration->id, rewriting(code.withText(others.isEmpty() ? fixed : others[0].code.text() + u"; "_s + fixed)));
    return change;
}

/// Returns true if the change drops an optimisation level. A file may have one for some families only, as "GCC:-O2".
bool dropsLevel(const Change& change)
{
    return change.what.startsWith(u"-O") || change.what.contains(u":-O");
}

/// Returns the program's own flags that this toolchain gets, and its variables.
QStringList settingsFor(const Toolchain& toolchain, const Outline& outline)
{
    const Variant& variant = outline.variant;
    QStringList words = shell::split(variant.flags) + shell::split(variant.extras.flagsFor(toolchain));
    for (const File& file : outline.files) {
        words << fileFlagsFor(toolchain.family, file.source.flags);
    }
    return words + variant.extras.variables;
}

class ChangeLister
{
public:
    ChangeLister(const Variant& variant, const Toolchain& toolchain)
        : m_variant(variant), m_outline(outlineOf(variant, Reading::Statements)), m_hazards(hazardsOf(m_outline, true))
    {
        for (const File& file : std::as_const(m_outline.files)) {
            forEachNode(file.root, [&](const Node& node) {
                if (node.isDirective() && !node.code.is(1, u"end")) {
                    addDirective(file, node);
                }
            });
        }
        for (const Change& change : settings({m_outline})) {
            if (!dropsLevel(change) && !variant.program.build.contains(change.what) &&
                settingsFor(toolchain, changed(m_outline, change)) != settingsFor(toolchain, m_outline)) {
                add({.kind = Factor::Kind::Flag, .subject = change.what}, change);
            }
        }
        // Own steps come after the finding's flags, and a level in them or in a Makefile would win.
        if (variant.program.build.isEmpty()) {
            addLevels();
        }
    }

    QList<OneChange> changes;

private:
    void add(const Factor& factor, const Change& change, bool mayChangeMeaning = false)
    {
        const Outline after = changed(m_outline, change);
        QHash<int, Node> nodes;
        after.forEach([&](const Node& node) { nodes[node.id] = node; });
        Variant variant = after.variant;
        for (const auto& [before, now] : std::views::zip(m_outline.files, after.files)) {
            variant.program.files << withEdits(before, nodes);
            variant.program.files.last().flags = now.source.flags;
        }
        static const QRegularExpression setsMeaning(
            uR"(^-[DU]|default-|^-[ri]8|^-s |wrapv|signed|save|init|recursive|automatic|openmp|acc)"_s);
        const bool isUnsafeFlag = factor.kind == Factor::Kind::Flag && factor.subject.contains(setsMeaning);
        if (variant != m_variant && !std::ranges::contains(changes, variant, &OneChange::variant)) {
            changes << OneChange{factor, variant,
                                 mayChangeMeaning || isUnsafeFlag || !m_hazards.contains(hazardsOf(after, true)) ||
                                     losesNeededClause(m_outline, after, true)};
        }
    }

    static Factor factorAt(const File& file, const Node& node, Factor::Kind kind, const QString& subject)
    {
        return {.kind = kind, .subject = subject, .file = file.source.name, .line = node.lines.from};
    }

    /// Returns the clause as it would read with only this item.
    static QString mentionOf(Clause clause, const QString& item)
    {
        clause.items = {item};
        return clause.text();
    }

    /// Drops one mention, such as "map(to: u)", and leaves other clauses that name the item, since the bug may need
    /// both. A mention that is repeated stays once.
    void addMention(const File& file, const Node& node, const QString& mention)
    {
        qsizetype count = 0;
        for (const Clause& clause : Directive::of(node.code).clauses) {
            count += std::ranges::count(clause.items, mention, std::bind_front(mentionOf, clause));
        }
        const bool isRepeated = count > 1;
        const auto drop = [&](Directive& now) {
            bool keepsNext = isRepeated;
            now.removeItems([&](const Clause& clause, const QString& item) {
                return mentionOf(clause, item) == mention && !std::exchange(keepsNext, false);
            });
        };
        add(factorAt(file, node, isRepeated ? Factor::Kind::Repeat : Factor::Kind::Clause, mention),
            Change::of(node, editingDirective(drop)), !isRepeated);
    }

    /// A reduced program may no longer use a clause of this kind, but the program that it came from does. So dropping
    /// one is never a workaround, unless it is repeated.
    void addDataClause(const File& file, const Node& node, const Clause& clause, qsizetype position)
    {
        for (qsizetype index = 0; index < clause.items.size(); ++index) {
            const QString& item = clause.items[index];
            const QString& name = clause.variables[index];
            addMention(file, node, mentionOf(clause, item));
            if (const QString whole = wholeArrayOf(file.root, node.code.withText(item)); !whole.isEmpty()) {
                const auto widen = [&](Directive& now) { now.clauses[position].items[index] = whole; };
                // A larger update, or a larger copy without a value, would overwrite the rest of the array.
                add(factorAt(file, node, Factor::Kind::Section, item), Change::of(node, editingDirective(widen)),
                    clause.leavesUndefined() || Directive::of(node.code).has(u"update"));
            }
            const Node* scope = node.code.isFortran() ? scopeOfVariable(file.root, node, name) : nullptr;
            if (const std::optional<Change> fixed = scope ? fixedSizeOf(*scope, name) : std::nullopt) {
                forEachNode(file.root, [&](const Node& declaration) {
                    if (declaration.id == fixed->edits.last().first) {
                        add(factorAt(file, declaration, Factor::Kind::Allocatable, name), *fixed);
                    }
                });
            }
        }
    }

    void addDirective(const File& file, const Node& node)
    {
        const Directive directive = Directive::of(node.code);
        const auto factorOf = [&](Factor::Kind kind, const QString& subject) {
            return factorAt(file, node, kind, subject);
        };
        for (qsizetype position = 0; position < directive.clauses.size(); ++position) {
            const Clause& clause = directive.clauses[position];
            if (clause.maps() || clause.privatises()) {
                addDataClause(file, node, clause, position);
            } else if (!clause.name.isEmpty()) {
                add(factorOf(Factor::Kind::Clause, clause.text()), Change::of(node, droppingClause(clause)));
            }
        }
        for (const Directive& shorter : directive.shortened()) {
            if (shorter.takesLoop() == directive.takesLoop()) {
                const QString dropped = *std::ranges::mismatch(directive.words, shorter.words).in1;
                add(factorOf(Factor::Kind::Construct, dropped),
                    Change::of(node, editingDirective([shorter](Directive& now) { now = shorter; })));
            }
        }
        add(factorOf(Factor::Kind::Construct, directive.name()), Change::of(node, unwrapping), directive.movesData());
    }

    void addLevels()
    {
        Changes drops = settings({m_outline});
        drops.removeIf(std::not_fn(dropsLevel));
        for (const QString& level : {u"-O0"_s, u"-O1"_s, u"-O2"_s, u"-O3"_s}) {
            const auto set = [&](Outline& outline) {
                outline = changed(outline, drops);
                outline.variant.flags = (outline.variant.flags + u' ' + level).trimmed();
            };
            // Among several levels, or for some files or families only, a level may not be the one in effect.
            if (drops.size() != 1 || drops[0].what != level || !shell::split(m_variant.flags).contains(level)) {
                add({.kind = Factor::Kind::Level, .subject = level}, {.editAll = set});
            }
        }
    }

    const Variant& m_variant;
    Outline m_outline;
    Names m_hazards;
};

} // namespace

QList<OneChange> oneChangesOf(const Variant& variant, const Toolchain& toolchain)
{
    return ChangeLister(variant, toolchain).changes;
}

} // namespace faultline::reduction
