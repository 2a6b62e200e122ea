#include "models/domain/shrinking/polishing.h"

#include "models/domain/outline/lists.h"
#include "models/domain/shrinking/lifting.h"

namespace faultline::shrinking {
namespace {

/// Returns the type that the scope's `implicit` statements, or Fortran's own rule, give a name.
QString implicitTypeOf(const QString& name, const Nodes& statementsOfScope)
{
    for (const Node& node : statementsOfScope) {
        const Code& code = node.code;
        for (const Range rule : code.is(0, u"implicit") ? code.split({1, code.size()}) : QList<Range>()) {
            int letters = rule.from;
            while (code.after(letters) < rule.to) {
                letters = code.after(letters);
            }
            for (const Range span : code.split(code.inside(letters))) {
                if (code.word(span.from) <= name.first(1) && name.first(1) <= code.word(span.to - 1)) {
                    return code.textOf({rule.from, letters});
                }
            }
        }
    }
    return name[0] >= u'i' && name[0] <= u'n' ? u"integer"_s : u"real"_s;
}

QStringList variablesOfScope(const Node& scope)
{
    const Header header = scope.is(Node::Kind::Procedure) ? Header::of(scope.code) : Header();
    QStringList names{scope.code.find(u"integer real double complex logical character type", {0, header.name}) < 0
                          ? header.result
                          : QString()};
    for (const ItemList::Item& item : header.arguments.items) {
        names << scope.code.word(item.name);
    }
    for (const Node& child : scope.children) {
        for (const ItemList::Item& item : isOneOf(child.code.word(0), u"dimension common parameter")
                                              ? ItemList::of(child).items
                                              : QList<ItemList::Item>()) {
            names << child.code.word(item.name);
        }
        forEachNode(child, [&](const Node& node) {
            for (const Access& access :
                 child.isExecutable() && !node.isDirective() ? accessesOf(node, {}) : QList<Access>()) {
                if (access.kind == Access::Kind::Writes ||
                    (access.kind == Access::Kind::MayWrite && node.code.is(0, u"call"))) {
                    names << access.name;
                }
            }
        });
    }
    names.removeIf([](const QString& name) { return name.isEmpty() || !name[0].isLetter(); });
    names.removeDuplicates();
    return names;
}

Node withExplicitTypes(Node scope, Names declared, bool isOutermost)
{
    const Nodes before = scope.children;
    for (const Node& child : before) {
        const QStringList names = declaredBy(child);
        declared += Names(names.begin(), names.end());
    }
    const auto inItsCase = [&](const QString& text) {
        return scope.code.withText(scope.code.text().front().isUpper() ? text.toUpper() : text);
    };
    Nodes added = isOutermost ? Nodes{statement(Node::Kind::Attribute, inItsCase(u"implicit none"_s))} : Nodes();
    for (const QString& name : variablesOfScope(scope)) {
        if (!declared.contains(name)) {
            declared << name;
            added << statement(Node::Kind::Declaration, inItsCase(implicitTypeOf(name, before) + u' ' + name));
        }
    }
    scope.children.removeIf([](const Node& child) { return child.code.is(0, u"implicit"); });
    for (Node& child : scope.children) {
        child = child.is(Node::Kind::Procedure) ? withExplicitTypes(child, declared, false) : child;
    }
    return withSpecifications(scope, added);
}

/// Returns the statement with a name replaced. In a directive, the words outside parentheses are not the program's.
Code withNameReplaced(const Code& code, const QHash<QString, QString>& texts, bool isDirective)
{
    if (!isDirective) {
        return code.substituted(texts);
    }
    QString text = code.text();
    for (int index = code.size() - 1; index >= 0; --index) {
        if (code.is(index, u"(") && code.find(u"(", {0, index + 1}) >= 0) {
            const Range inside = code.inside(index);
            const Code whole = code.withText(text);
            text = whole.replaced(inside, whole.withText(whole.textOf(inside)).substituted(texts).text()).text();
        }
    }
    return code.withText(text);
}

Change editingEveryNode(const QString& what, const std::function<void(Node&)>& edit)
{
    return {.what = what, .editAll = [edit](Outline& outline) {
                for (File& file : outline.files) {
                    forEachNode(file.root, edit);
                }
            }};
}

Change renaming(const QString& name, const QString& other)
{
    return editingEveryNode(name, [texts = QHash<QString, QString>{{name, other}, {u'%' + name, other}}](Node& node) {
        if (!node.code.is(1, u"include")) {
            node.code = withNameReplaced(node.code, texts, node.isDirective());
            node.closing = withNameReplaced(node.closing, texts, node.isDirective());
            node.name = texts.value(node.name, node.name);
        }
    });
}

/// Returns the names that a statement gives to what is neither a variable, a procedure, a type nor a module.
QStringList otherNamesOf(const Node& node)
{
    const Code& code = node.code;
    QStringList names;
    for (int index = 0; index < code.size(); ++index) {
        const bool isOwn = code.isFortran()
                               ? (code.is(index - 1, u"(") && code.is(index - 2, u"critical")) ||
                                     (index == 2 && code.is(0, u"common") && code.is(1, u"/")) ||
                                     (index == 0 && node.keywordIndex() > 0)
                               : isOneOf(code.word(index - 1), u"namespace class typename") && !code.is(0, u"using");
        if (isOwn && code.isName(index) && !code.is(index + 1, u"::")) {
            names << code.word(index);
        }
    }
    return names;
}

/// Returns each name that the program chooses, with the letter that its replacement starts with.
QList<std::pair<QString, QChar>> ownNamesOf(const Outline& outline)
{
    static const QMap<Node::Kind, char16_t> letters{
        {Node::Kind::Procedure, u'f'}, {Node::Kind::Type, u't'}, {Node::Kind::Unit, u'm'}};
    QList<std::pair<QString, QChar>> names;
    Names seen{QString(), u"main"_s};
    const auto add = [&](const QStringList& more, char16_t letter) {
        for (const QString& name : more) {
            if (!seen.contains(name)) {
                seen << name;
                names.emplace_back(name, letter);
            }
        }
    };
    outline.forEach([&](const Node& node) {
        add(declaredBy(node), letters.value(node.kind, u'v'));
        for (const ItemList::Item& item :
             node.is(Node::Kind::Procedure) ? Header::of(node.code).arguments.items : QList<ItemList::Item>()) {
            add({node.code.word(item.name)}, u'v');
        }
        add({indexOfLoop(node)}, u'i');
        add(otherNamesOf(node), u'n');
    });
    return names;
}

Changes privateStrings(const Outline& outline)
{
    // What stays are C's conversions and escapes.
    static const QRegularExpression word(uR"((?:%[-+ #\d.*lhzjtL]*\w|\\.)(*SKIP)(*FAIL)|[^\W\d]\w+)"_s,
                                         QRegularExpression::UseUnicodePropertiesOption);
    QStringList strings;
    outline.forEach([&](const Node& node) {
        for (int index = 0;
             index < node.code.size() && !isOneOf(node.code.word(node.code.is(0, u"#") ? 1 : 0), u"include extern");
             ++index) {
            const QString& text = node.code.word(index);
            if (node.code.at(index).kind == Code::Kind::String && text.contains(word) &&
                (text[1] != u'(' || text.count(u'"') + text.count(u'\'') > 2)) {
                appendOnce(strings, text);
            }
        }
    });
    Changes changes;
    for (const QString& text : std::as_const(strings)) {
        static const QRegularExpression quoted(uR"((?!^)(["']).*?\1(?!$))"_s);
        const QString hidden =
            text[1] == u'(' ? QString(text).replace(quoted, u"\\1x\\1"_s) : QString(text).replace(word, u"x"_s);
        changes << editingEveryNode(
            text, [=](Node& node) { node.code = node.code.withText(QString(node.code.text()).replace(text, hidden)); });
    }
    return changes;
}

} // namespace

Changes explicitTypes(const Subject& subject)
{
    Names ofModules;
    Changes changes;
    for (const File& file : subject.outline.files) {
        for (const Node& unit : file.root.children) {
            const auto isImplicitNone = [](const Node& node) {
                return node.code.is(0, u"implicit") && node.code.is(1, u"none");
            };
            if (unit.code.isFortran() && (unit.is(Node::Kind::Unit) || unit.is(Node::Kind::Procedure)) &&
                std::ranges::none_of(unit.children, isImplicitNone)) {
                changes << Change::of(
                    unit, [ofModules](const Node& now) { return Nodes{withExplicitTypes(now, ofModules, true)}; });
            }
            for (const Node& child : unit.is(Node::Kind::Unit) ? unit.children : Nodes()) {
                const QStringList names = declaredBy(child);
                ofModules += Names(names.begin(), names.end());
            }
        }
    }
    return changes;
}

Changes joinedDeclarations(const Subject& subject)
{
    constexpr qsizetype longestJoined = 60;
    Changes changes;
    subject.outline.forEach([&](const Node& parent) {
        QHash<QString, const Node*> firsts;
        for (const Node& node : parent.children) {
            const QList<ItemList::Item> items =
                node.is(Node::Kind::Declaration) ? ItemList::of(node).items : QList<ItemList::Item>();
            if (items.isEmpty()) {
                firsts.clear(); // Nothing moves across a statement.
                continue;
            }
            const QString added = node.code.textOf({items.first().range.from, items.last().range.to});
            const Node*& first =
                firsts[node.code.textOf({0, items.first().range.from}).toLower().remove(u"::"_s).trimmed()];
            if (!first || first->code.text().size() + added.size() > longestJoined) {
                first = &node;
                continue;
            }
            Change& change = changes.emplace_back(Change::of(node, deleting));
            change.edits.emplace_back(first->id, [added](const Node& now) {
                const Range last = ItemList::of(now).items.last().range;
                return rewriting(now.code.replaced(last, now.code.textOf(last) + u", "_s + added))(now);
            });
        }
    });
    return changes;
}

Changes earlierNames(const Subject& subject, const Names& original)
{
    static const QRegularExpression number(uR"(\d+$)"_s);
    Names taken = namesIn(subject.outline);
    Changes changes;
    for (const auto& [name, letter] : ownNamesOf(subject.outline)) {
        QString plain = QString(name).remove(number);
        while (!original.contains(plain) && plain.contains(u'_')) {
            plain = plain.section(u'_', 1);
        }
        if (!original.contains(name) && original.contains(plain) && !taken.contains(plain)) {
            taken << plain;
            changes << renaming(name, plain);
        }
    }
    return changes;
}

Changes privateWords(const Subject& subject)
{
    Changes changes{editingEveryNode(u"comments"_s, [](Node& node) { node.comment.clear(); })};
    const Names taken = namesIn(subject.outline);
    QHash<QChar, int> counts;
    for (const auto& [name, letter] : ownNamesOf(subject.outline)) {
        QString other;
        do {
            other = letter + QString::number(++counts[letter]);
        } while (taken.contains(other) && other != name);
        changes << renaming(name, other);
    }
    for (qsizetype index = 0; index < subject.outline.files.size(); ++index) {
        const QString name = subject.outline.files[index].source.name;
        const QString other =
            u"repro%1.%2"_s.arg(index == 0 ? QString() : QString::number(index + 1), name.section(u'.', -1));
        changes << Change{.what = name, .editAll = [=](Outline& outline) { outline.files[index].source.name = other; }};
    }
    return changes + privateStrings(subject.outline);
}

QStringList wordsLeftIn(const Outline& outline)
{
    static const QRegularExpression harmless(uR"(^(?:[fvtmin]\d+|\w|(?:omp|acc)_\w+|(?:u?int\d+|size)_t)$)"_s);
    static constexpr QStringView keywords =
        u"program module subroutine function end enddo endif contains use only implicit none integer real double precision "
        "complex logical character type class kind len allocatable pointer target parameter dimension intent in out inout "
        "result call do while if then else select case print write stop allocate deallocate return continue common external sum "
        "size mod min max omp_lib openacc include define main int long short char unsigned float void bool const static auto "
        "struct typedef template typename namespace using public private for sizeof printf malloc calloc free std stdio stdlib";
    QStringList words;
    outline.forEach([&](const Node& node) {
        if (!node.comment.isEmpty()) {
            appendOnce(words, u"comments"_s);
        }
        // Outside its parentheses, a directive has only its own words.
        for (int index = 0, depth = 0; index < node.code.size(); ++index) {
            const Code::Token& token = node.code.at(index);
            depth += int(token.word == u"(") - int(token.word == u")");
            const bool isOwnName = token.kind == Code::Kind::Name && !token.word.contains(harmless) &&
                                   !isOneOf(token.word, keywords) &&
                                   (!node.isDirective() || (depth > 0 && !node.code.is(index + 1, u":")));
            if (isOwnName ||
                (token.kind == Code::Kind::String && token.word.contains(QRegularExpression(uR"(\p{L}{3})"_s)))) {
                appendOnce(words, token.word);
            }
        }
    });
    Variant variant = outline.variant;
    variant.program.stopAfter = LastStep::Run; // Where the build stops gives nothing away.
    words << settingsOf(variant);
    for (const File& file : outline.files) {
        const QString& name = file.source.name;
        words << file.source.flags;
        if (file.syntax == Syntax::Plain) {
            words << u"all of "_s + name;
        } else if (!name.contains(QRegularExpression(uR"(^repro\d*\.\w+$)"_s))) {
            words << name;
        }
    }
    words.removeAll(QString());
    return words;
}

} // namespace faultline::shrinking
