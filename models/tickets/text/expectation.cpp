#include "models/tickets/text/expectation.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/machine/compilerflags.h"

namespace faultline::tickets {
namespace {

/// Returns the text that a regular expression stands for, or an empty string if it can match several.
QString onlyMatchOf(const QString& regex)
{
    static const QRegularExpression anchors(uR"(^(?:\(\?m\))?\^|(?<!\\)\$$|\\b)"_s);
    static const QRegularExpression special(uR"((?<!\\)[][(){}|?*+^$.]|\\\w)"_s);
    static const QRegularExpression escape(uR"(\\(.))"_s);
    QString text = QString(regex).replace(uR"(\s+)"_s, u" "_s).remove(anchors);
    return text.contains(special) ? QString() : text.replace(escape, uR"(\1)"_s);
}

/// Returns what a passing cell printed, under a caption that names its compiler. It prefers the same vendor's.
Value exampleOf(const Material& material, const Pattern& expect)
{
    constexpr qsizetype mostLines = 8;
    const Cell* best = nullptr;
    for (const Cell& cell : material.finding.matrix.cells) {
        const bool isOwn = vendorOf(cell.cellKey.toolchain.family) == material.lead.vendor();
        best = cell.isSoundPass() && cell.observation && (!best || isOwn) ? &cell : best;
    }
    if (!best || !best->observation) {
        return {};
    }
    const QString printed =
        expect.kind() == Pattern::Kind::Warning ? best->observation->buildLog : best->observation->body();
    QStringList lines = nonBlankLines(printed);
    if (const auto span = expect.spanIn(printed);
        span && (lines.size() > mostLines || expectsMessage(material.finding.values.check))) {
        const qsizetype start = printed.first(span->first).lastIndexOf(u'\n') + 1;
        lines = nonBlankLines(
            printed.sliced(start).section(u'\n', 0, printed.sliced(span->first, span->second).count(u'\n')));
    }
    return Value::code(material.shown.output(lines.mid(0, mostLines).join(u'\n'), *best))
        .under(u"For example, with %1:"_s.arg(best->cellKey.toolchain.label()));
}

/// Completes a sentence such as "The program prints", with the pattern's text or else with an example.
Value withText(const Material& material, const Pattern& expect, const QString& sentence, const QString& saying)
{
    if (const QString text = expect.hasText() ? onlyMatchOf(expect.argument()) : QString(); !text.isEmpty()) {
        return Value::code(material.scrubber.text(text)).under(sentence + saying);
    }
    return Value::prose(sentence + u'.') + exampleOf(material, expect);
}

/// Returns the right output if the source, the check or the program's author states it as plain text.
Value statedOutputOf(const Material& material, const std::optional<Pattern>& expect, const QString& start)
{
    const Finding& finding = material.finding;
    const bool isAsImported = finding.values.check.expect == finding.imported.values.check.expect;
    QString text = isAsImported ? finding.imported.expected : QString();
    QString manner;
    if (text.isEmpty() && expect) {
        const PrintedText& printed = expect->printed();
        text = expect->kind() == Pattern::Kind::Out ? expect->argument() : printed.text();
        manner += printed.tolerance().isEmpty() ? QString() : u", with each number within "_s + printed.tolerance();
        manner += printed.isInAnyOrder() ? u", with the lines in any order"_s : QString();
        manner += text.contains(PrintedText::anyNumber) ? u", where <any> is a number that may vary"_s : QString();
    }
    const AuthorNotes& notes = material.notes;
    // The author's note holds only while it agrees with the check.
    const bool noteHolds = text.isEmpty() ? !expect || expect->kind() == Pattern::Kind::Ok
                                          : notes.expected.contains(text) || notes.whyExpected.contains(text);
    const bool takesNote = text.isEmpty() && noteHolds;
    const Value output = Value::code(material.scrubber.text(takesNote ? notes.expected : text));
    if (output.isEmpty()) {
        return {};
    }
    QString why = noteHolds && !notes.expected.isEmpty() ? material.scrubber.text(notes.whyExpected) : QString();
    why += why.isEmpty() || why.endsWith(u'.') ? QString() : u"."_s;
    const QString verb = expect && expect->kind() == Pattern::Kind::PrintsOnly ? u"is"_s : u"includes"_s;
    return output.under(u"%1 exits with status 0, and its output %2%3:"_s.arg(
               start, verb, manner.isEmpty() ? QString() : u" this"_s + manner)) +
           Value::prose(why.isEmpty() ? why : u"The program's author explains: "_s + why);
}

Value behaviourOf(const Material& material)
{
    const Finding& finding = material.finding;
    const Result<Pattern> parsed = Pattern::parse(finding.values.check.expect, Pattern::Role::Expectation);
    const std::optional<Pattern> expect = parsed ? std::optional(*parsed) : std::nullopt;
    const LastStep lastStep = lastStepOf(finding.variant(), material.toolchain());
    const bool failsToBuild = material.diagnosis && material.diagnosis->kind <= FailureClass::CompilerHang;
    const QString start = failsToBuild ? u"The build succeeds. The program"_s : u"The program"_s;
    using enum Pattern::Kind;
    switch (expect ? expect->kind() : Ok) {
    case Compile:
    case Refused:
        return withText(material, *parsed,
                        u"The compiler rejects the program with an error message, and does not crash"_s,
                        u". The message says:"_s);
    case Warning: return withText(material, *parsed, u"The compiler accepts the program, and warns about it"_s, u":"_s);
    case Crash: return withText(material, *parsed, start + u" stops with an error"_s, u" that says:"_s);
    case Hang:
    case RunHang: return Value::prose(start + u" keeps running until it is stopped."_s);
    case Built: return Value::prose(u"The compiler builds the program without an error."_s);
    default: break;
    }
    if (lastStep != LastStep::Run) {
        return Value::prose(lastStep == LastStep::Link
                                ? u"The compiler compiles and links the program without an error."_s
                                : u"The compiler compiles the program without an error."_s);
    }
    if (const Value stated = statedOutputOf(material, expect, start); !stated.isEmpty()) {
        return stated;
    }
    if (expect && (expect->kind() == OutRegex || expect->kind() == Regex)) {
        const Value value = withText(material, *expect, start + u" prints the right answer"_s, u":"_s);
        return value.parts.size() > 1 || !material.failsAs(FailureClass::WrongAnswer) ? value : Value();
    }
    // Without an expectation, it is still right that nothing crashes or hangs. The right answer is unknown.
    if (!expect && (!material.diagnosis || material.failsAs(FailureClass::WrongAnswer))) {
        return Value::prose(material.scrubber.text(capitalised(material.notes.whyExpected)));
    }
    const bool isSilent = expect && expect->kind() == PrintsOnly;
    return Value::prose(start + (isSilent ? u" prints nothing and exits with status 0."_s
                                          : u" runs to its end and exits with status 0."_s));
}

QString speedWanted(const SpeedLimit& limit)
{
    const QString& label = limit.label.text();
    return u"%1 is %2 %3%4."_s.arg(
        label.isEmpty() ? u"Its run time"_s : u"The number that it prints after \"%1\""_s.arg(label),
        limit.largerIsSlower ? u"at most"_s : u"at least"_s, QString::number(limit.bound),
        limit.isRelative ? u" times that of the control below"_s : (label.isEmpty() ? u" seconds"_s : QString()));
}

/// Returns how long the passing cells took, beside which a time limit can be judged.
QString usualTimeOf(const Material& material, int Run::* milliseconds)
{
    int longest = 0;
    for (const Run& run : material.finding.runs) {
        const Cell* cell = material.finding.matrix.find(run.cellKey);
        if (cell && cell->isSoundPass() && material.finding.counts(run)) {
            longest = std::max(longest, run.*milliseconds);
        }
    }
    return longest == 0 ? QString()
                        : u"Where it passes, that takes at most %1."_s.arg(counted((longest + 999) / 1000, u"second"));
}

} // namespace

Value expectationOf(const Material& material)
{
    const Check& check = material.finding.values.check;
    QStringList more;
    if (material.failsAs(FailureClass::FalseWarning)) {
        more << u"The compiler does not give the warning below."_s;
    } else if (material.failsAs(FailureClass::CompilerHang)) {
        more << usualTimeOf(material, &Run::compileMs);
    } else if (material.failsAs(FailureClass::Hang)) {
        more << usualTimeOf(material, &Run::runMs);
    }
    if (const std::optional<SpeedLimit> limit = check.speedLimit()) {
        more << speedWanted(*limit);
    }
    const Value behaviour = behaviourOf(material);
    if (material.cell().isIntermittent() && !behaviour.isEmpty()) {
        more << u"That holds in every run."_s;
    }
    return behaviour + Value::prose(more.join(u' ').simplified());
}

} // namespace faultline::tickets
