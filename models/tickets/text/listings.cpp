#include "models/tickets/text/listings.h"

#include "models/domain/base/linediff.h"
#include "models/domain/check/checkwords.h"
#include "models/domain/finding/controls.h"
#include "models/domain/machine/compilerflags.h"

namespace faultline::tickets {
namespace {

/// Keeps the start, the end and the telling line of a long output. The bundle has all of it.
QStringList abridged(QStringList lines, const QStringList& telling)
{
    constexpr qsizetype fromStart = 20;
    constexpr qsizetype fromEnd = 4;
    constexpr qsizetype longest = 400;
    static const QRegularExpression aboutCrashFiles(
        uR"(note: diagnostic msg:|^\*{8,}$|^PLEASE ATTACH THE FOLLOWING|^Preprocessed source\(s\) and associated)"_s);
    lines.removeIf([](const QString& line) { return line.contains(aboutCrashFiles); });
    QStringList kept;
    qsizetype skipped = 0;
    QStringList unseen = telling;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QString& line = lines[index];
        const bool tells = unseen.removeIf([&](const QString& piece) { return line.contains(piece); }) > 0;
        if (index >= fromStart && index < lines.size() - fromEnd && lines.size() > fromStart + fromEnd + 1 && !tells) {
            ++skipped;
            continue;
        }
        if (skipped > 0) {
            kept << u"[%1]"_s.arg(counted(std::exchange(skipped, 0), u"more line"));
        }
        kept << (line.size() > longest && !tells ? line.first(longest).section(u' ', 0, -2) + u" [...]"_s : line);
    }
    return kept;
}

QString endingInWords(const Observation& seen, const Check& check)
{
    switch (seen.complaint == Complaint::None ? seen.stage : Stage::RunOk) {
    case Stage::CompileTimeout:
        return u"[the compiler was stopped after %1]"_s.arg(counted(check.compileSeconds, u"second"));
    case Stage::RunTimeout: return u"[the program was stopped after %1]"_s.arg(counted(check.runSeconds, u"second"));
    case Stage::RunFail:
        return seen.signal() > 0 ? u"[ended by signal %1]"_s.arg(seen.signal())
                                 : (seen.exitCode == 0 ? QString() : u"[exit status %1]"_s.arg(seen.exitCode));
    default:
        return seen.shownOutput().trimmed().isEmpty() ? u"[no output; exit status %1]"_s.arg(seen.exitCode) : QString();
    }
}

QString differenceOf(const Material& material, const Variant& control)
{
    const Finding& finding = material.finding;
    const auto setting = [&](const QString& name, const QString& before, const QString& after) {
        const auto shown = [&](const QString& text) {
            return text.isEmpty() ? u"(none)"_s : material.scrubber.text(text);
        };
        return before == after ? QString() : u"-%1: %2\n+%1: %3\n"_s.arg(name, shown(before), shown(after));
    };
    const auto flagsOf = [&](const Variant& variant) {
        return (variant.flags + u' ' + variant.extras.flagsFor(material.toolchain())).trimmed();
    };
    QString diff =
        setting(u"flags"_s, flagsOf(finding.variant()), flagsOf(control)) +
        setting(u"variables"_s, finding.values.extras.variables.join(u' '), control.extras.variables.join(u' ')) +
        setting(u"arguments"_s, finding.program.arguments, control.program.arguments);
    for (const auto& [before, after] : std::views::zip(finding.program.files, control.program.files)) {
        if (before != after) {
            diff += unifiedDiff(before.name, material.shown.file(before).text, material.shown.file(after).text);
        }
    }
    return diff;
}

} // namespace

Value programOf(const Material& material)
{
    const Reproducer& program = material.finding.program;
    Value value;
    // Trackers take about 64 kB of text. What does not fit, or is no text, is only in the bundle.
    qsizetype room = 48'000;
    QStringList others;
    for (const SourceFile& file : program.files) {
        if (file.isBinary() || file.text.size() > room) {
            others << file.name;
            continue;
        }
        room -= file.text.size() + file.name.size();
        const bool isData = syntaxOf(file.name, program.language) == Syntax::Plain && !file.language();
        value += Value::file(material.shown.file(file).text,
                             isData ? QString() : keyOf(file.language().value_or(program.language)))
                     .under(file.name + u':');
    }
    constexpr qsizetype mostNamed = 30;
    const QString names = others.mid(0, mostNamed).join(u'\n') + (others.size() > mostNamed ? u"\n..."_s : QString());
    return value + Value::code(names).under(u"The attached bundle %1has %2:"_s.arg(
                       value.isEmpty() ? QString() : u"also "_s, counted(others.size(), u"file")));
}

Value controlOf(const Material& material)
{
    constexpr qsizetype longest = 6000;
    const QList<Control> controls = passingControls(material.finding, material.lead);
    if (controls.isEmpty()) {
        return {};
    }
    const Control& control = controls.first();
    const Variant variant = control.variant.value_or(Variant());
    const QString result = isExpectedToRun(control) || expectsMessage(material.finding.values.check)
                               ? u"It "_s + passingInWords(variant.check, lastStepOf(variant, material.toolchain()))
                               : u"It fails in another way"_s;
    const QString sentence = u"%1 with this change (%2)"_s.arg(result, material.shown.prose(control.what));
    const QString diff = differenceOf(material, variant);
    return diff.size() > longest ? Value::prose(sentence + u", which is in the bundle as controls/1."_s)
                                 : Value::code(diff, u"diff"_s).under(sentence + u':');
}

FittedOutput observedOf(const Material& material)
{
    const Cell& cell = material.cell();
    if (!cell.observation) {
        return material.shown.fitted(messageLinesOf(cell), cell);
    }
    // Lines are cut only after they are scrubbed, so that no part of a private name is left.
    FittedOutput output = material.shown.fitted(cell.observation->shownOutput(), cell);
    QStringList telling = material.diagnosis.value_or(Diagnosis()).pieces;
    std::ranges::transform(telling, telling.begin(),
                           [&](const QString& piece) { return material.shown.output(piece, cell); });
    if (telling.isEmpty() && material.diagnosis && !material.diagnosis->line.isEmpty()) {
        telling << material.diagnosis->line;
    }
    const QStringList lines = abridged(nonBlankLines(output.text), telling)
                              << endingInWords(*cell.observation, material.finding.values.check);
    output.text = lines.join(u'\n');
    return output;
}

} // namespace faultline::tickets
