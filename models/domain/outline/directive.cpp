#include "models/domain/outline/directive.h"

#include "models/domain/program/directives.h"

namespace faultline::outline {
namespace {

/// Returns how many words make the name of a directive that starts with its model.
int wordsInName(const QString& text)
{
    ScanState state;
    const QList<Span> spans = scanDirectives(u"#pragma "_s + text.toLower(), Syntax::C, state);
    return int(std::ranges::count(spans, SpanRole::Name, &Span::role));
}

void readArgument(const Code& code, Range argument, Clause& clause)
{
    clause.hasParentheses = true;
    if (const int colon = code.find(u":", argument); colon >= 0 && !isOneOf(clause.name, u"linear aligned")) {
        for (const Range modifier : code.split({argument.from, colon})) {
            clause.modifiers << code.textOf(modifier);
        }
        argument.from = colon + 1;
    }
    for (const Range item : code.split(argument)) {
        clause.items << code.textOf(item);
        clause.variables << (code.isName(item.from) ? code.word(item.from) : QString());
    }
}

} // namespace

QString Clause::text() const
{
    const QString before = modifiers.isEmpty() ? QString() : modifiers.join(u", "_s) + u": "_s;
    return hasParentheses ? u"%1(%2%3)"_s.arg(name, before, items.join(u", "_s)) : name;
}

bool Clause::privatises() const
{
    return isOneOf(name, u"private firstprivate lastprivate reduction in_reduction task_reduction linear");
}

bool Clause::maps() const
{
    return name.startsWith(u"present") ||
           isOneOf(name, u"map to from enter link copy copyin copyout create pcopy pcopyin pcopyout pcreate delete "
                         "no_create attach detach host self device device_resident deviceptr use_device "
                         "use_device_ptr use_device_addr is_device_ptr has_device_addr");
}

bool Clause::leavesUndefined() const
{
    const QString type = name == u"map" ? modifiers.value(modifiers.size() - 1).toLower() : name;
    return isOneOf(type, u"private lastprivate alloc from create copyout");
}

Directive Directive::of(const Code& code)
{
    Directive directive{code.word(0)};
    directive.isUpperCase = code.text().startsWith(u"OMP") || code.text().startsWith(u"ACC");
    int index = 1;
    for (const int last = wordsInName(code.text()); index <= last; ++index) {
        directive.words << code.word(index);
    }
    for (; index < code.size(); index = code.after(index)) {
        if (code.isName(index)) {
            directive.clauses << Clause{code.word(index)};
        } else if (code.is(index, u"(")) {
            if (directive.clauses.isEmpty() || directive.clauses.last().hasParentheses) {
                directive.clauses.emplace_back();
            }
            readArgument(code, code.inside(index), directive.clauses.last());
        }
    }
    return directive;
}

QString Directive::text() const
{
    QString text = model + u' ' + name();
    text = isUpperCase ? text.toUpper() : text;
    for (Clause each : clauses) {
        each.name = isUpperCase ? each.name.toUpper() : each.name;
        text += (each.name.isEmpty() ? QString() : u" "_s) + each.text();
    }
    return text;
}

bool Directive::has(QStringView anyOf) const
{
    return std::ranges::any_of(words, [&](const QString& word) { return isOneOf(word, anyOf); });
}

const Clause* Directive::clause(QStringView anyOf) const
{
    const auto found = std::ranges::find_if(clauses, [&](const Clause& each) { return isOneOf(each.name, anyOf); });
    return found == clauses.end() ? nullptr : &*found;
}

bool Directive::takesBody() const
{
    if (has(u"end begin declare enter exit update") || (has(u"ordered") && clause(u"depend doacross"))) {
        return false;
    }
    return takesLoop() || has(u"target parallel teams task taskgroup single master masked critical atomic ordered "
                              "sections section workshare scope dispatch kernels serial data host_data");
}

bool Directive::takesLoop() const
{
    return !has(u"end declare") && has(u"do for simd loop distribute taskloop tile unroll");
}

bool Directive::movesData() const
{
    return has(u"data update host_data") || (model == u"acc" && has(u"declare"));
}

bool Directive::runsOnDevice() const
{
    return takesBody() && !movesData() && has(model == u"acc" ? u"parallel kernels serial" : u"target");
}

QList<Directive> Directive::shortened() const
{
    QList<Directive> shorter;
    for (qsizetype index = 0; index < words.size() && words.size() > 1 && takesBody() && !movesData(); ++index) {
        Directive other = *this;
        other.words.removeAt(index);
        if (!other.has(u"target")) {
            other.clauses.removeIf([&](const Clause& each) { return model == u"omp" && each.maps(); });
        }
        // `distribute` needs `teams` around it, and `distribute parallel` needs a loop.
        const bool isBroken =
            other.has(u"distribute") && (has(u"teams") != other.has(u"teams") || other.words.last() == u"parallel");
        if (!isBroken && wordsInName(model + u' ' + other.name()) == other.words.size()) {
            shorter << other;
        }
    }
    return shorter;
}

void Directive::removeItems(const std::function<bool(const Clause&, const QString&)>& isUnwanted)
{
    for (Clause each : std::exchange(clauses, {})) {
        const qsizetype before = each.items.size();
        for (qsizetype index = before - 1; index >= 0; --index) {
            if (isUnwanted(each, each.items[index])) {
                each.items.removeAt(index);
                each.variables.removeAt(index);
            }
        }
        if (before == 0 || !each.items.isEmpty()) {
            clauses << each;
        }
    }
}

void Directive::storeIn(Node& node) const
{
    const Directive before = of(node.code);
    node.setCode(node.code.withText(text()));
    if (node.code.isFortran() && node.is(Node::Kind::Construct) && before.words != words) {
        const QString end = model + u" end "_s + name();
        node.closing = takesLoop() ? Code() : node.code.withText(isUpperCase ? end.toUpper() : end);
    }
}

} // namespace faultline::outline
