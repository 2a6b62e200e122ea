#include "models/domain/proposal.h"

namespace faultline {
namespace {

constexpr qsizetype symptomWords = 8;
constexpr qsizetype wordsBeforeDiagnostic = 1;

/// Escapes only what a regular expression would misread, so that the triager can still read and edit the pattern.
QString escaped(QString text)
{
    static const QRegularExpression special(uR"(([\\^$.|?*+()\[\]{}]))"_s);
    return text.replace(special, uR"(\\1)"_s);
}

/// Saving a page collapses blanks and line breaks, so any run of them matches.
QString anySpacing(const QStringList& words)
{
    return words.join(uR"(\s+)"_s);
}

/// Keeps a pattern for "t= 50" from matching "t= 500" or "t= 50.5", and one for "50" from matching "150" or "-50".
QString wholeNumbers(const QString& regex)
{
    return (regex.front().isDigit() ? uR"((?<![\d.-]))"_s : QString()) + regex +
           (regex.back().isDigit() ? uR"((?!\.?\d))"_s : QString());
}

QString kindOfSymptom(const QString& failure)
{
    if (failure.startsWith(u"refused") || failure.startsWith(u"compiler crash")) {
        return u"compile:"_s;
    }
    if (failure == u"wrong answer") {
        return u"wrong:"_s;
    }
    return failure.contains(u"run") ? u"crash:"_s : u"re:"_s;
}

QString symptomOf(const QString& message, const QString& failure)
{
    static const QRegularExpression diagnostic(u"error|fatal|fault|-S-|-F-|internal|undefined|abort|libgomp"_s,
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression path(uR"(/|\w\.(?:[fF]\d*|c|cpp)\b)"_s);
    static const QRegularExpression digits(uR"(\d+)"_s);

    if (message.startsWith(keyOf(Stage::CompileTimeout)) || failure == u"compiler hangs") {
        return u"hang"_s;
    }
    if (message.startsWith(keyOf(Stage::RunTimeout)) || failure == u"hangs at run time") {
        return u"runhang"_s;
    }
    if (fromKey<Stage>(message)) { // A page shows the stage where there was no output.
        return u"re:^"_s + message;
    }

    QStringList words = withoutAddresses(message).simplified().split(u' ');
    const auto found = std::ranges::find_if(words, [](const QString& word) { return word.contains(diagnostic); });
    // In a diagnostic, numbers are lines and sizes. Anywhere else they are the wrong answer itself.
    const bool isDiagnostic = found != words.end() && failure != u"wrong answer" && !found->contains(u'=');
    if (isDiagnostic) {
        words = words.mid(std::max<qsizetype>(0, found - words.begin() - wordsBeforeDiagnostic), symptomWords);
    }
    for (QString& word : words) {
        if (word.contains(path)) {
            word = uR"(\S+)"_s;
            continue;
        }
        word = escaped(word);
        if (isDiagnostic) {
            word.replace(digits, uR"(\d+)"_s);
        }
        word.replace(addressMark, uR"(\S+)"_s).replace(numberMark, uR"(\w+)"_s);
    }
    return kindOfSymptom(failure) + (isDiagnostic ? anySpacing(words) : wholeNumbers(anySpacing(words)));
}

} // namespace

Check proposeCheck(const Facts& page)
{
    Check check;
    const QString expected = page.expected.simplified();
    if (!expected.isEmpty()) {
        const QString regex = wholeNumbers(anySpacing(escaped(expected).split(u' ')));
        check.expect = regex == escaped(expected) ? u"out:"_s + expected : u"outre:"_s + regex;
    }

    QStringList messages{page.observed};
    for (const Report& report : page.reports) {
        if (report.state == CellState::FailsLike) {
            messages << report.message;
        }
    }
    for (const QString& message : std::as_const(messages)) {
        if (!message.trimmed().isEmpty()) {
            appendOnce(check.symptoms, symptomOf(message, page.failure));
        }
    }
    return check;
}

QString proposeFlags(const Facts& page)
{
    static const QRegularExpression portable(uR"(^-(?:O(?:\d|s|fast)?|D\w+(?:=[\w.]+)?)$)"_s);
    std::optional<QStringList> shared;
    for (const ShownCommands& commands : page.commands) {
        const QStringList flags = commands.lines.join(u' ').split(u' ').filter(portable);
        if (!shared) {
            shared = flags;
        }
        shared->removeIf([&](const QString& flag) { return !flags.contains(flag); });
    }
    return shared.value_or(QStringList()).join(u' ');
}

} // namespace faultline
