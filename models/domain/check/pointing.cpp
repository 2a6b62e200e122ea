#include "models/domain/check/pointing.h"

#include "models/domain/base/text.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/stablewords.h"

namespace faultline::pointing {

namespace {

constexpr qsizetype longestPattern = 16'000;

bool holds(const QString& text, Pattern::Role role, const Observation& seen)
{
    const Result<Pattern> pattern = Pattern::parse(text, role);
    return pattern && pattern->matches(seen);
}

/// Returns a pattern of this kind for the lines. It prefers their stable words, which other releases and folders share.
QString messagePattern(const QString& kind, const QStringList& lines, const Observation& seen)
{
    QStringList stable;
    QStringList literal;
    for (const QString& line : lines) {
        stable << vendors::stablePattern(line);
        literal << vendors::escapedForPattern(line.trimmed());
    }
    stable.removeAll(QString());
    // Plain blanks are easier to read, and will do unless the message has other spacing.
    const QStringList plain = QStringList(stable).replaceInStrings(uR"(\s+)"_s, u" "_s);
    for (const QStringList& parts : {plain, stable, literal, stable.mid(0, 1)}) {
        if (const QString text = kind + parts.join(u".*"_s);
            !parts.isEmpty() && holds(text, Pattern::Role::Symptom, seen)) {
            return text;
        }
    }
    return kind;
}

QStringList linesMeant(const Observation& seen, const Selection& selection)
{
    return selection.text.trimmed().isEmpty() ? diagnose(seen).pieces : nonBlankLines(selection.text);
}

/// Text that itself ends like a tolerance needs a real one after it.
QString printedPattern(const QString& kind, const QString& text, const QString& tolerance)
{
    const Result<PrintedText> bare = PrintedText::parse(text);
    const bool needsOne = !bare || !bare->tolerance().isEmpty();
    if (tolerance.trimmed().isEmpty() && !needsOne) {
        return kind + text.simplified();
    }
    return u"%1%2 +- %3"_s.arg(kind, text.simplified(), tolerance.trimmed().isEmpty() ? u"0"_s : tolerance.trimmed());
}

bool meansWarning(const Observation& seen, const Selection& selection)
{
    if (selection.inBuildLog || seen.complaint == Complaint::FalseWarning) {
        return seen.wasBuilt();
    }
    const bool hasNoAnswer = seen.lastStep != LastStep::Run || seen.output.trimmed().isEmpty();
    return seen.stage == Stage::RunOk && hasNoAnswer && !firstWarningIn(seen.buildLog).isEmpty();
}

QString warningPattern(const Observation& seen, const Selection& selection)
{
    const QString text = selection.text.trimmed().isEmpty() ? firstWarningIn(seen.buildLog) : selection.text;
    return messagePattern(u"warning:"_s, nonBlankLines(text), seen);
}

/// Returns an empty string for a run that exits 0 and prints nothing.
QString symptomOf(const Observation& seen, const Selection& selection)
{
    if (meansWarning(seen, selection)) {
        return warningPattern(seen, selection);
    }
    switch (seen.stage) {
    case Stage::CompileFail: return messagePattern(u"compile:"_s, linesMeant(seen, selection), seen);
    case Stage::CompileTimeout: return u"hang"_s;
    case Stage::RunTimeout: return u"runhang"_s;
    default: break;
    }
    const Diagnosis diagnosis = diagnose(seen);
    const QString line = selection.text.trimmed().isEmpty() ? diagnosis.line : selection.text;
    QString answer = printedPattern(u"prints:"_s, line, {});
    const bool isAnswer = seen.stage == Stage::RunOk || (seen.signal() == 0 && diagnosis.pieces.isEmpty());
    // If the bug is that nothing follows a label, the label alone would match the right answer too.
    if (const QString label = line.trimmed();
        seen.stage == Stage::RunOk && (label.endsWith(u'=') || label.endsWith(u':'))) {
        QString bare = u"outre:(?m)%1 *$"_s.arg(vendors::escapedForPattern(label));
        if (holds(bare, Pattern::Role::Symptom, seen)) {
            return bare;
        }
    }
    if (isAnswer && holds(answer, Pattern::Role::Symptom, seen)) {
        return answer;
    }
    if (seen.stage == Stage::RunOk) {
        return line.isEmpty() ? QString() : messagePattern(u"outre:"_s, {line}, seen);
    }
    return messagePattern(u"crash:"_s, linesMeant(seen, selection), seen);
}

Result<QString> answerPattern(const QList<Observation>& seen, const Selection& selection)
{
    const Observation& first = seen.first();
    if (!selection.text.trimmed().isEmpty()) {
        QString part = printedPattern(u"prints:"_s, selection.text, selection.tolerance);
        if (const Result<Pattern> parsed = Pattern::parse(part, Pattern::Role::Expectation); !parsed) {
            return fail(parsed);
        }
        if (!holds(part, Pattern::Role::Expectation, first)) {
            return fail(u"Select whole words and numbers. If the same words occur again with other numbers, select all "
                        "of them, or take the whole output as right."_s);
        }
        return part;
    }
    if (first.lastStep != LastStep::Run || first.output.trimmed().isEmpty()) {
        return u"ok"_s;
    }
    const QString inOrder = printedPattern(u"prints-only:"_s, first.body(), selection.tolerance);
    QStringList outputs{first.body()};
    bool inAnyOrder = selection.inAnyOrder;
    for (const Observation& each : seen) {
        // Numbers that differ by less than a tolerance, or only in their order, are still checked.
        if (each.stage != Stage::RunOk || holds(inOrder, Pattern::Role::Expectation, each)) {
            continue;
        }
        if (holds(inOrder + PrintedText::anyOrder.toString(), Pattern::Role::Expectation, each)) {
            inAnyOrder = true;
        } else {
            outputs << each.body();
        }
    }
    return printedPattern(u"prints-only:"_s, withVaryingNumbersMasked(outputs), selection.tolerance) +
           (inAnyOrder ? PrintedText::anyOrder.toString() : QString());
}

Result<QString> expectationOf(const QList<Observation>& seen, const Selection& selection)
{
    const Observation& first = seen.first();
    const bool hasText = !selection.text.trimmed().isEmpty();
    if (hasText && meansWarning(first, selection)) {
        return warningPattern(first, selection);
    }
    switch (first.stage) {
    case Stage::RunOk: return answerPattern(seen, selection);
    case Stage::RunFail: return messagePattern(u"crash:"_s, linesMeant(first, selection), first);
    case Stage::CompileFail:
        if (!holds(u"refused"_s, Pattern::Role::Expectation, first)) {
            return fail(u"This build crashed or failed to link, which cannot be the right result."_s);
        }
        // Each vendor refuses in its own words, so the words count only if the user has chosen them.
        return hasText ? messagePattern(u"refused:"_s, nonBlankLines(selection.text), first) : u"refused"_s;
    default: return fail(u"This run did not end by itself, so it cannot be the right result."_s);
    }
}

Result<Check> validated(const Check& check)
{
    if (check.patterns().size() > longestPattern) {
        return fail(u"That output is too long for a rule. Select the lines that matter."_s);
    }
    return validate(check).transform([&] { return check; });
}

} // namespace

Result<Check> atBug(Check check, const Observation& seen, const Selection& selection)
{
    const QString symptom = symptomOf(seen, selection);
    if (symptom.isEmpty() || seen.stage == Stage::HarnessError || seen.stage == Stage::NotApplicable) {
        return fail(u"This run neither fails nor prints anything, so there is nothing to point at."_s);
    }
    check.symptoms = {symptom};
    const bool isAnswer = seen.stage == Stage::RunOk && !symptom.startsWith(u"warning:");
    if (isAnswer && holds(check.expect, Pattern::Role::Expectation, seen) && !check.expect.contains(u':')) {
        check.expect.clear(); // It would call any other wrong answer correct.
    } else if (!isAnswer && check.expect.isEmpty()) {
        check.expect = u"ok"_s;
    }
    return validated(check);
}

Result<Check> atRight(Check check, const QList<Observation>& seen, const Selection& selection)
{
    const Result<QString> expect = expectationOf(seen, selection);
    if (!expect) {
        return fail(expect);
    }
    check.expect = *expect;
    // A symptom that the right run shows was a mistake. Once the right answer is known, any other answer is the bug.
    check.symptoms.removeIf([&](const QString& symptom) {
        return symptom.startsWith(u"prints") ||
               (symptom.contains(u':') && holds(symptom, Pattern::Role::Symptom, seen.first()));
    });
    if (check.symptoms.isEmpty()) {
        check.symptoms << (expect->startsWith(u"refused") || expect->startsWith(u"warning") ? u"built"_s : u"wrong"_s);
    }
    return validated(check);
}

Result<Check> atSlow(Check check, const Run& run, const Selection& selection, bool hasControl)
{
    static const QRegularExpression separator(uR"(\s*[:=]?\s*$)"_s);
    static const QRegularExpression rate(uR"(/s\b|flops|bandwidth|throughput|\brate\b|speed-?up)"_s, anyCase);
    if (run.observation.stage != Stage::RunOk || run.observation.lastStep != LastStep::Run) {
        return fail(u"Only a program that ran to its end can be too slow."_s);
    }
    QString label;
    double value = run.runMs / 1000.0;
    if (!selection.text.trimmed().isEmpty()) {
        const auto found = lastNumberIn(selection.text);
        label = found ? QString(found->first).remove(separator).simplified() : QString();
        if (label.isEmpty()) {
            return fail(u"Select the measured number together with the words before it, such as “time = 3.2”."_s);
        }
        value = found.value_or(std::pair(label, value)).second;
    }
    const bool isRate = selection.text.contains(rate);
    const double bound = hasControl ? (isRate ? 0.5 : 2) : value * (isRate ? 2 : 0.5);
    check.symptoms = {u"slow:%1 %2 %3%4"_s.arg(label, isRate ? u"<"_s : u">"_s, QString::number(bound, 'g', 3),
                                               hasControl ? u" x control"_s : QString())};
    if (check.expect.isEmpty()) {
        check.expect = u"ok"_s;
    }
    return validated(check);
}

Check atAccepted(Check check)
{
    check.expect = u"refused"_s;
    check.symptoms = {u"built"_s};
    return check;
}

} // namespace faultline::pointing
