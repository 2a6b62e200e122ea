#include "models/domain/check/checkwords.h"

#include "models/domain/base/text.h"

namespace faultline {

namespace {

QString quotedText(const QString& text)
{
    constexpr qsizetype longest = 160;
    return u"“%1”"_s.arg(text.size() > longest ? text.first(longest) + u"…"_s : text);
}

/// Returns " and says “…”" for a regular expression. One that only lists words, as Faultline's own do, reads as text.
QString saying(const Pattern& pattern, const QString& verb)
{
    static const QRegularExpression gap(uR"(\[\^\\n\]\*\??|(?<!\\)\.\*\??)"_s);
    static const QRegularExpression special(uR"((?<!\\)[][(){}|?*+^$]|\\\w)"_s);
    static const QRegularExpression escape(uR"(\\(.))"_s);
    if (!pattern.hasText()) {
        return {};
    }
    QString words =
        QString(pattern.argument()).replace(uR"(\s+)"_s, u" "_s).remove(uR"(\b)"_s).replace(gap, u" … "_s).simplified();
    if (words.contains(special)) {
        return u" %1 something that matches %2"_s.arg(verb, quotedText(pattern.argument()));
    }
    return u" %1 %2"_s.arg(verb, quotedText(words.replace(escape, uR"(\1)"_s)));
}

QString printedInWords(const PrintedText& printed)
{
    const QString& tolerance = printed.tolerance();
    return quotedText(printed.text()) +
           (tolerance.isEmpty() ? QString() : u", with each number within "_s + tolerance) +
           (printed.isInAnyOrder() ? u", with its lines in any order"_s : QString());
}

QString speedInWords(const SpeedLimit& limit)
{
    const QString& label = limit.label.text();
    return u"the answer is right, but over repeated runs %1 is %2 %3%4"_s.arg(
        label.isEmpty() ? u"the time in seconds"_s : u"the number after "_s + quotedText(label),
        limit.largerIsSlower ? u"above"_s : u"below"_s, QString::number(limit.bound),
        limit.isRelative ? u" times the control's"_s : QString());
}

QString successInWords(LastStep lastStep)
{
    switch (lastStep) {
    case LastStep::Compile: return u"it compiles"_s;
    case LastStep::Link: return u"it compiles and links"_s;
    case LastStep::Run: break;
    }
    return u"it compiles, runs and exits with status 0"_s;
}

} // namespace

QString patternInWords(const QString& text, Pattern::Role role)
{
    const Result<Pattern> pattern = Pattern::parse(text, role);
    if (!pattern) {
        return u"it matches "_s + quotedText(text);
    }
    const QString prints =
        role == Pattern::Role::Symptom ? u"the program prints "_s : u"the program exits 0 and prints "_s;
    using enum Pattern::Kind;
    switch (pattern->kind()) {
    case Compile: return u"the build fails"_s + saying(*pattern, u"and says"_s);
    case Refused: return u"the compiler refuses the program without crashing"_s + saying(*pattern, u"and says"_s);
    case Warning:
        return pattern->hasText() ? u"the build succeeds"_s + saying(*pattern, u"and the compiler says"_s)
                                  : u"the build succeeds with a warning"_s;
    case Built: return u"the build succeeds"_s;
    case Hang: return u"the compiler reaches its time limit"_s;
    case RunHang: return u"the program reaches its time limit"_s;
    case Crash: return u"the program crashes or exits with an error"_s + saying(*pattern, u"and says"_s);
    case Out: return u"the program exits 0 and prints "_s + quotedText(pattern->argument());
    case OutRegex: return u"the program exits 0"_s + saying(*pattern, u"and prints"_s);
    case Prints: {
        const bool forbidsOthers = role == Pattern::Role::Expectation && lastNumberIn(pattern->printed().text());
        return prints + printedInWords(pattern->printed()) +
               (forbidsOthers ? u", and never those words with other numbers"_s : QString());
    }
    case PrintsOnly:
        return prints +
               (pattern->printed().text().isEmpty() ? u"nothing"_s : u"only "_s + printedInWords(pattern->printed()));
    case Regex: return u"the run"_s + saying(*pattern, u"prints"_s);
    case Wrong: return u"the program ends with any other answer"_s + saying(*pattern, u"and prints"_s);
    case Slow: return speedInWords(pattern->speedLimit());
    case Ok: break;
    }
    return successInWords(LastStep::Run);
}

QString checkInWords(const Check& check, LastStep lastStep)
{
    QStringList symptoms;
    for (const QString& symptom : check.symptoms) {
        symptoms << patternInWords(symptom, Pattern::Role::Symptom);
    }
    const QString right =
        check.expect == u"ok" ? successInWords(lastStep) : patternInWords(check.expect, Pattern::Role::Expectation);
    return (check.expect.isEmpty() ? u"No run counts as correct yet."_s : u"A run is correct if %1."_s.arg(right)) +
           u' ' +
           (symptoms.isEmpty() ? u"No run counts as the bug yet."_s
                               : u"A run shows the bug if %1."_s.arg(symptoms.join(u", or if "_s)));
}

bool expectsMessage(const Check& check)
{
    return check.expect.contains(QRegularExpression(u"^(?:refused|compile|warning)"_s));
}

QString passingInWords(const Check& check, LastStep lastStep)
{
    if (expectsMessage(check)) {
        return u"gets the expected message"_s;
    }
    const LastStep checked = check.expect == u"built" ? std::max(lastStep, LastStep::Link) : lastStep;
    return checked == LastStep::Run ? u"runs correctly"_s : successInWords(checked).section(u' ', 1);
}

QString expectationInWords(const Check& check, LastStep lastStep)
{
    const Result<Pattern> expect = Pattern::parse(check.expect, Pattern::Role::Expectation);
    if (!expect) {
        return {};
    }
    QString words;
    if (expect->kind() == Pattern::Kind::Out) {
        words = expect->argument();
    } else if (!expect->printed().text().isEmpty()) {
        const QString& tolerance = expect->printed().tolerance();
        words = expect->printed().text() +
                (tolerance.isEmpty() ? QString() : u"\n(each number within %1)"_s.arg(tolerance));
    } else {
        words = capitalised(expect->kind() == Pattern::Kind::Ok
                                ? successInWords(lastStep)
                                : patternInWords(check.expect, Pattern::Role::Expectation)) +
                u'.';
    }
    if (std::ranges::any_of(check.symptoms, [](const QString& text) { return text.startsWith(u"warning"); })) {
        words += u"\nThe compiler does not give this warning."_s;
    }
    if (const std::optional<SpeedLimit> limit = check.speedLimit()) {
        words += u"\nThe measured value is %1 %2%3."_s.arg(limit->largerIsSlower ? u"at most"_s : u"at least"_s,
                                                           QString::number(limit->bound),
                                                           limit->isRelative ? u" times the control's"_s : QString());
    }
    return words;
}

} // namespace faultline
