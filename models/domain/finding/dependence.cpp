#include "models/domain/finding/dependence.h"

#include "models/domain/base/sha256.h"
#include "models/domain/base/text.h"

#include <array>

namespace faultline {
namespace {

constexpr qsizetype mostNamedFactors = 4;

QString inProse(QStringList items, const QString& conjunction)
{
    items.removeDuplicates();
    if (items.size() > mostNamedFactors) {
        items = items.first(mostNamedFactors - 1) << u"%1 more"_s.arg(items.size() - mostNamedFactors + 1);
    }
    const QString last = items.takeLast();
    return items.isEmpty() ? last : u"%1 %2 %3"_s.arg(items.join(u", "_s), conjunction, last);
}

QString asCode(const QString& text)
{
    return u'`' + text.simplified().replace(u'`', u'\'') + u'`';
}

/// Returns what must be there for the bug, in the program itself.
QStringList needsInProgram(const QList<Factor>& vanishing)
{
    using enum Factor::Kind;
    QStringList needs;
    QStringList arrays;
    for (const Factor& factor : vanishing) {
        arrays << (factor.kind == Allocatable ? factor.subject : QString());
    }
    arrays.removeAll(QString());
    for (const Factor& factor : vanishing) {
        // A construct goes without saying if a part of it is needed.
        const bool isImplied = factor.kind == Construct && std::ranges::any_of(vanishing, [&](const Factor& other) {
                                   return other.file == factor.file && other.line == factor.line &&
                                          (other.kind != Construct || other.subject.size() < factor.subject.size());
                               });
        if (factor.kind == Clause || factor.kind == Repeat) {
            const bool hasArray = arrays.removeIf([&](const QString& name) {
                return factor.subject.contains(
                    QRegularExpression(uR"([(,:] ?%1\b)"_s.arg(QRegularExpression::escape(name)), anyCase));
            }) > 0;
            const QString times = factor.kind == Repeat ? u" more than once"_s : QString();
            needs << asCode(factor.subject) + times + (hasArray ? u" with an allocatable array"_s : QString());
        } else if (factor.kind == Section) {
            needs << u"the array section "_s + asCode(factor.subject);
        } else if (factor.kind == Construct && !isImplied) {
            needs << u"the %1 construct"_s.arg(asCode(factor.subject));
        }
    }
    for (const QString& name : std::as_const(arrays)) {
        needs << u"an allocatable "_s + asCode(name);
    }
    return needs;
}

} // namespace

EnumNames<Factor::Kind> enumNames(Factor::Kind)
{
    using enum Factor::Kind;
    static constexpr auto words = std::to_array<EnumName<Factor::Kind>>({
        {Clause, u"clause", u"clause"},
        {Section, u"section", u"array section"},
        {Construct, u"construct", u"construct"},
        {Allocatable, u"allocatable", u"allocatable array"},
        {Flag, u"flag", u"flag or variable"},
        {Level, u"level", u"optimisation level"},
        {Host, u"host", u"host"},
        {Repeat, u"repeat", u"repeated clause"},
    });
    return words;
}

EnumNames<Factor::Effect> enumNames(Factor::Effect)
{
    using enum Factor::Effect;
    static constexpr auto words = std::to_array<EnumName<Factor::Effect>>({
        {Vanishes, u"vanishes", u"the bug vanishes"},
        {Stays, u"stays", u"the bug stays"},
        {Unclear, u"unclear", u"the result tells nothing"},
    });
    return words;
}

QString Factor::change() const
{
    switch (kind) {
    case Kind::Allocatable: return u"with a fixed size for "_s + subject;
    case Kind::Section: return u"with the whole array for "_s + subject;
    case Kind::Repeat: return u"with %1 only once"_s.arg(subject);
    case Kind::Level: return u"at "_s + subject;
    case Kind::Host: return u"on the host alone"_s;
    default: // These two names would read as ordinary words.
        return subject == u"for" || subject == u"do" ? u"without the %1 construct"_s.arg(subject)
                                                     : u"without "_s + subject;
    }
}

QString Factor::advice() const
{
    switch (kind) {
    case Kind::Allocatable: return u"Give the array %1 a fixed size."_s.arg(subject);
    case Kind::Section:
        return u"Name the whole array in place of %1 at %2:%3."_s.arg(subject, file, QString::number(line));
    case Kind::Repeat: return u"Write %1 only once at %2:%3."_s.arg(subject, file, QString::number(line));
    case Kind::Level: return u"Build with %1."_s.arg(subject);
    case Kind::Host: return u"Build for the host alone."_s;
    case Kind::Flag: return u"Do without %1."_s.arg(subject);
    default: return u"Remove %1 from the directive at %2:%3."_s.arg(subject, file, QString::number(line));
    }
}

bool Dependence::isAbout(const Variant& variant) const
{
    return studied == identityOf(variant);
}

QString Dependence::sentence() const
{
    QList<Factor> vanishing = factors;
    vanishing.removeIf([](const Factor& factor) { return factor.effect != Factor::Effect::Vanishes; });
    QStringList needs = needsInProgram(vanishing);
    QStringList indifferent;
    QStringList goodLevels;
    QList<Factor::Effect> ofLevels;
    for (const Factor& factor : factors) {
        const bool vanishes = factor.effect == Factor::Effect::Vanishes;
        if (factor.kind == Factor::Kind::Level) {
            ofLevels << factor.effect;
            goodLevels << (vanishes ? QStringList{asCode(factor.subject)} : QStringList());
        } else if (factor.effect != Factor::Effect::Unclear && factor.line == 0) {
            (vanishes ? needs : indifferent)
                << (factor.kind == Factor::Kind::Host ? u"a device"_s : asCode(factor.subject));
        }
    }
    if (!ofLevels.isEmpty() && ofLevels.count(Factor::Effect::Stays) == ofLevels.size()) {
        indifferent.prepend(asCode(u"-O"_s));
    }
    QStringList parts;
    if (!needs.isEmpty()) {
        parts << u"needs "_s + inProse(needs, u"and"_s);
    }
    if (!goodLevels.isEmpty()) {
        parts << u"vanishes at "_s + inProse(goodLevels, u"and"_s);
    }
    if (!indifferent.isEmpty()) {
        parts << u"does not depend on "_s + inProse(indifferent, u"or"_s);
    }
    if (parts.size() > 1) {
        parts.last().prepend(u"and "_s);
    }
    return parts.isEmpty() ? QString() : u"It %1."_s.arg(parts.join(u", "_s));
}

QString identityOf(const Variant& variant)
{
    const QStringList parts{variant.program.revision(), variant.flags, variant.extras.flagsText(),
                            variant.extras.variablesText()};
    return sha256HexOf(parts.join(u'\n').toUtf8());
}

} // namespace faultline
