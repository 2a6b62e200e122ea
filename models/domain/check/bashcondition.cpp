#include "models/domain/check/bashcondition.h"

#include "models/domain/base/shell.h"

#include <QResource>

namespace faultline::bashcondition {
namespace {

/// In a check, `$` also matches before a last line end, and `\Z` does not. For grep it is the other way round.
QString forGrep(const QString& regex)
{
    static const QRegularExpression token(uR"(\\.|\[\^?\]?(?:\\.|[^\]])*\]|\$)"_s);
    static const QRegularExpression byLine(uR"(\(\?[a-z]*m)"_s);
    QString translated;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(regex)) {
        const bool isDollar = match.captured() == u"$" && !regex.contains(byLine);
        if (isDollar || match.captured() == uR"(\Z)") {
            translated += regex.mid(copied, match.capturedStart() - copied) + (isDollar ? uR"(\Z)"_s : uR"(\z)"_s);
            copied = match.capturedEnd();
        }
    }
    return shell::literal(translated + regex.mid(copied));
}

QString ofPrintedText(const Pattern& pattern)
{
    const bool isSymptom = pattern.role() == Pattern::Role::Symptom;
    const PrintedText& printed = pattern.printed();
    QString how = isSymptom ? u"once"_s : u"always"_s;
    if (pattern.kind() == Pattern::Kind::PrintsOnly) {
        how = printed.isInAnyOrder() ? u"lines"_s : u"only"_s;
    }
    return u"%1 && prints %2 %3 %4"_s
        .arg(isSymptom ? uR"(finds '\ARUN_(OK|FAIL) rc=\d+\n' whole)"_s : isStage(Stage::RunOk), how,
             shell::literal(printed.text()), printed.tolerance())
        .trimmed();
}

QString ofWarning(const QString& regex)
{
    if (regex.isEmpty()) {
        return uR"([[ $built ]] && finds '(?m)(^|: )[wW]arning( #\S+)?:|-W-\d+-| WARNING ' build-log)"_s;
    }
    return (regex.contains(u':') ? u"[[ $built ]] && finds %1 build-log"_s : u"[[ $built ]] && warns %1"_s)
        .arg(forGrep(regex));
}

/// A crash or a failed link is no refusal. Without a text to look for, neither is a missing file or an unknown option.
QString ofRefusal(const QString& regex)
{
    const QString lacking = u"|no such file|file not found|unrecognized command|unknown argument"_s;
    return u"%1 && ((status < 128)) && ! finds '(?i)internal compiler|submit a bug|undefined reference%2' output"_s.arg(
        isStage(Stage::CompileFail), regex.isEmpty() ? lacking : QString());
}

} // namespace

QString isStage(Stage stage)
{
    return u"[[ $stage == %1 ]]"_s.arg(keyOf(stage));
}

QString of(const Pattern& pattern)
{
    const QString& text = pattern.argument();
    const auto finds = [&](QStringView file) {
        return text.isEmpty() ? QString() : u" && finds %1 %2"_s.arg(forGrep(text), file);
    };
    using enum Pattern::Kind;
    switch (pattern.kind()) {
    case Compile: return isStage(Stage::CompileFail) + finds(u"output");
    case Hang: return isStage(Stage::CompileTimeout);
    case RunHang: return isStage(Stage::RunTimeout);
    case Crash: return isStage(Stage::RunFail) + (text == u"." ? QString() : finds(u"output"));
    case Out: return isStage(Stage::RunOk) + u" && [[ $(<output) == *%1* ]]"_s.arg(shell::literal(text));
    case OutRegex: return isStage(Stage::RunOk) + finds(u"output");
    case Ok: return isStage(Stage::RunOk) + uR"( && ! finds '\bcheck=fail\b' output)"_s;
    case Regex: return text.isEmpty() ? u"true"_s : u"finds %1 whole"_s.arg(forGrep(text));
    case Warning: return ofWarning(text);
    case Built: return u"[[ $built ]]"_s;
    case Refused: return ofRefusal(text) + finds(u"output");
    case Prints:
    case PrintsOnly: return ofPrintedText(pattern);
    case Slow: return u"false"_s;
    case Wrong: break;
    }
    return uR"(finds '\ARUN_(OK|FAIL) rc=\d+\n' whole)"_s + finds(u"whole");
}

QString functionsFor(const QString& code)
{
    QString functions;
    for (const QString& name : {u"prints"_s, u"warns"_s, u"finds"_s}) {
        if ((code + functions).contains(QRegularExpression(uR"((?:^|[\s(])%1 )"_s.arg(name)))) {
            const QByteArray text = QResource(u":/checks/%1.sh"_s.arg(name)).uncompressedData();
            functions.prepend(QString::fromUtf8(text).section(u'\n', 1) + u'\n');
        }
    }
    return functions;
}

} // namespace faultline::bashcondition
