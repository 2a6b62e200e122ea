#include "models/domain/finding/proposal.h"

#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/stablewords.h"

namespace faultline {
namespace {

constexpr qsizetype symptomWords = 8;
constexpr qsizetype wordsBeforeDiagnostic = 1;

/// Returns a regular expression for the words with any white space between them, because saving a page collapses blanks
/// and line breaks.
QString anySpacing(const QStringList& words)
{
    return words.join(uR"(\s+)"_s);
}

/// Returns a regular expression that matches only whole words and numbers. It keeps "t= 5" from matching "t= 50", "t=
/// 5.5" or "t= 5E3", "5" from matching "-5", and "correct" from matching "incorrect".
QString wholeWords(const QStringList& words)
{
    const QChar first = words.first().front();
    const QChar last = words.last().back();
    const QString before = first.isDigit() ? uR"((?<![\w.-]))"_s : first.isLetter() ? uR"(\b)"_s : QString();
    const QString after = last.isDigit() ? uR"(\b(?!\.\d))"_s : last.isLetter() ? uR"(\b)"_s : QString();
    return before + anySpacing(words) + after;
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

/// Saving a page joins a message's lines. This breaks them again where a compiler's lines are known to start or end.
QString withLineBreaks(QString message)
{
    static const QRegularExpression lineStart(
        uR"((?<!rror:|\d) (?=\S+:\d+:\d+: |ftn-\d+ |\S+: (?:fatal )?error: |\S+-Fatal-|(?:NV|PG)[A-Z+]+[-/]))"
        R"(|(?<=[^:]) (?=error: (?:verification|failed to)|(?:Fatal )?Error: |\d+ \| |>>> |Cray Fortran : |PLEASE ))"
        R"(|(?<=\S) (?=\d+ (?:errors? generated|inform,)|compilation (?:aborted|terminated)|!\$omp |ftn-\d+ ))"
        R"(|(?:Line = \d++(?:, Column = \d++)?+|^error: (?:Semantic errors in|Could not parse) \S+)\K )"_s);
    return message.contains(u'\n') ? message : message.replace(lineStart, u"\n"_s);
}

/// Returns a pattern for the first words of each piece of the telling line, or an empty string if there is none.
QString tellingPattern(Stage stage, const QString& message)
{
    QStringList patterns;
    for (const QString& piece : diagnose({stage, 1, message.toUtf8()}).pieces) {
        patterns << vendors::stablePattern(piece, symptomWords);
    }
    patterns.removeAll(QString());
    return patterns.join(u".*"_s);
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

    const QString kind = kindOfSymptom(failure);
    QString telling;
    if (kind == u"compile:") {
        telling = tellingPattern(Stage::CompileFail, withLineBreaks(message.trimmed()));
    } else if (kind == u"crash:" && message.trimmed().contains(u'\n')) {
        telling = tellingPattern(Stage::RunFail, message);
    }
    if (!telling.isEmpty()) {
        return kind + telling;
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
        word = vendors::escapedForPattern(word);
        if (isDiagnostic) {
            word.replace(digits, uR"(\d+)"_s);
        }
        word.replace(addressMark, uR"(\S+)"_s).replace(numberMark, uR"(\w+)"_s);
    }
    return kind + (isDiagnostic ? anySpacing(words) : wholeWords(words));
}

} // namespace

Check proposeCheck(const ImportedFinding& page)
{
    Check check;
    const QString expected = page.expected.simplified();
    if (!expected.isEmpty()) {
        check.expect = u"outre:"_s + wholeWords(vendors::escapedForPattern(expected).split(u' '));
    }

    QStringList messages{page.observed};
    for (const ReportedCell& report : page.reports) {
        if (report.state == CellState::FailsLike) {
            messages << report.message;
        }
    }
    for (const QString& message : std::as_const(messages)) {
        if (!message.trimmed().isEmpty()) {
            appendOnce(check.symptoms, symptomOf(message, page.failure));
        }
        // An expectation that the failing output meets too would call the bug fixed.
        if (meetsExpectation(Classifier(check).classify(Observation{Stage::RunOk, 0, message.toUtf8()}))) {
            check.expect.clear();
        }
    }
    return check;
}

QString proposeFlags(const ImportedFinding& page)
{
    static const QRegularExpression portable(uR"(^-(?:O(?:\d|s|fast)?|D\w+(?:=[\w.]+)?)$)"_s);
    std::optional<QStringList> shared;
    for (const ShownCommands& commands : page.commands) {
        if (commands.runsCorrectly) {
            continue;
        }
        const QStringList flags = commands.lines.join(u' ').split(u' ').filter(portable);
        if (!shared) {
            shared = flags;
        }
        shared->removeIf([&](const QString& flag) { return !flags.contains(flag); });
    }
    return shared.value_or(QStringList()).join(u' ');
}

QStringList missingFromCommands(const QList<ShownCommands>& known, const CellKey& cellKey, const QString& commands)
{
    static const QRegularExpression optionOrVariable(uR"(^(?:-(?!o$)|\w+=))"_s);
    const QStringList planned = commands.simplified().split(u' ');
    QStringList missing;
    for (const ShownCommands& shown : known) {
        if (shown.runsCorrectly || shown.cellKey.target != cellKey.target ||
            shown.cellKey.toolchain.family != cellKey.toolchain.family) {
            continue;
        }
        // The last two lines build and run. Those before them find the compiler, which each site does its own way.
        const QString lines = shown.lines.mid(std::max<qsizetype>(0, shown.lines.size() - 2)).join(u' ');
        for (const QString& word : lines.split(u' ').filter(optionOrVariable)) {
            if (!planned.contains(word)) {
                appendOnce(missing, word);
            }
        }
    }
    return missing;
}

} // namespace faultline
