#include "models/remote/script/ownsteps.h"

#include "models/domain/machine/compilerflags.h"
#include "models/domain/program/dependencies.h"

namespace faultline {
namespace {

const QString cellCallPrefix = u"cell "_s;

bool namesFile(const QString& call, const QString& name)
{
    for (qsizetype at = call.indexOf(name, 1); at > 0; at = call.indexOf(name, at + 1)) {
        const QStringView after = QStringView(call).sliced(at + name.size());
        if ((call[at - 1] == u' ' || call[at - 1] == u'/') && (after.isEmpty() || after.startsWith(u' '))) {
            return true;
        }
    }
    return false;
}

/// The job sees only compilers that are started through PATH. This finds a command that gives one's whole path.
QString compilerCalledByPath(const QString& code)
{
    static const QString path =
        uR"(["']?((?:/|~/|\$\{?\w+\}?/)(?:[^\s;&|"']*/)?(?:[\w.]+-)*)"
        R"((?:gfortran|gcc|g\+\+|(?:amd|cray)?(?:clang(?:\+\+)?|flang(?:-new)?)|(?:cray)?(?:ftn|cc|CC)|nvfortran|)"
        R"(nvc(?:\+\+)?|ifx|ifort|icx|icpx)(?:-[\d.]+)?)["']? (?!-E |-M|--version|-v$))"_s;
    // The path starts a command, or follows a wrapper such as `timeout 60` and is told what to make.
    static const QRegularExpression command(
        uR"((?|(?:^[ \t@-]*|[;&|(] *|\b(?:env|time|exec|command|nice|ccache|then|do) +)(?:\w+=\S* +)*%1)"
        R"(|\b(?:timeout|stdbuf|nice|env|taskset|numactl|srun|xargs|nohup|time) [^\n;&|]*?(?<= )%1(?=[^\n;&|]*(?<= )-[oc]\b)))"_s
            .arg(path),
        QRegularExpression::MultilineOption);
    return command.match(code).captured(1);
}

bool isBuildSystemsTest(const QString& text)
{
    static const QRegularExpression names(u"CMake(?!Files/(?!cmTC))|cmTC_|conftest"_s);
    return text.contains(names);
}

/// Returns true if the call compiles or links anything but a build system's test of the compiler.
bool buildsSomething(const QString& call)
{
    return !isBuildSystemsTest(call) && std::ranges::any_of(call.split(u' '), [](const QString& word) {
        return !word.startsWith(u'-') && (languageOfInput(word) || word.endsWith(u".o"));
    });
}

/// Returns true if the call compiles a file of this language that the steps have made, as a preprocessor does.
bool compilesGenerated(const QString& call, std::optional<Language> language, const OwnStepsDuty& duty)
{
    return std::ranges::any_of(call.split(u' '), [&](const QString& word) {
        const QString name = word.section(u'/', -1);
        return word == u"-" || (compiledLanguage(name) == language && !word.startsWith(u'-') &&
                                !isBuildSystemsTest(word) && !duty.sources.contains(name));
    });
}

bool onlyPreprocesses(const QString& call)
{
    static const QRegularExpression option(u" -(?:E|MM?|fsyntax-only)(?: |$)"_s);
    return call.contains(option);
}

} // namespace

std::optional<OwnStepsDuty> dutyOf(const Reproducer& program)
{
    if (!program.hasOwnSteps()) {
        return std::nullopt;
    }
    OwnStepsDuty duty{.builds = !program.build.isEmpty(),
                      .onlyCompiles = program.stopAfter == LastStep::Compile,
                      .otherCompiler = compilerCalledByPath(program.build + u'\n' + program.run)};
    const IncludeIndex index(program.files);
    for (const SourceFile& file : program.files) {
        if (!file.language()) {
            if (duty.otherCompiler.isEmpty()) {
                duty.otherCompiler = compilerCalledByPath(file.text); // It may be a Makefile or a script.
            }
        } else if (index.includersOf(file).isEmpty()) {
            // The steps may compile a file from within its folder, so only the last part of its name is looked for.
            duty.sources << file.name.section(u'/', -1);
            if (!modelsInDirectives({file}, program.language).isEmpty()) {
                duty.withDirectives << duty.sources.last();
            }
        }
    }
    return duty;
}

QString faultInOwnSteps(const OwnStepsDuty& duty, const QStringList& calls, bool built)
{
    QStringList cellCalls;
    QString other = duty.otherCompiler;
    for (const QString& call : calls) {
        const auto isNamed = [&](const QString& name) { return namesFile(call, name); };
        if (onlyPreprocesses(call) && !(duty.onlyCompiles && call.startsWith(cellCallPrefix))) {
            continue;
        }
        if (call.startsWith(cellCallPrefix)) {
            cellCalls << call;
        } else if (buildsSomething(call) || isNamed(u"repro"_s) || std::ranges::any_of(duty.sources, isNamed)) {
            other = call.section(u' ', 0, 0);
        }
    }
    if (duty.builds &&
        std::ranges::none_of(calls, [](const QString& call) { return call.startsWith(cellCallPrefix); })) {
        return bypassedCompilerText;
    }
    if (!other.isEmpty()) {
        return u"its own steps built with %1, and not through $FC, $CC or $CXX"_s.arg(other);
    }
    for (const QString& call : std::as_const(cellCalls)) {
        const QString option = directivesOffOptionIn(call);
        if (!option.isEmpty() &&
            std::ranges::any_of(duty.withDirectives, [&](const QString& name) { return namesFile(call, name); })) {
            return u"its own steps switch the directives off with "_s + option;
        }
    }
    if (!duty.builds || !built) {
        return {};
    }
    // A build system may test this compiler, and then be told to build with another.
    if (duty.sources.isEmpty() && std::ranges::none_of(cellCalls, buildsSomething)) {
        return bypassedCompilerText;
    }
    for (const QString& source : duty.sources) {
        if (std::ranges::none_of(cellCalls, [&](const QString& call) {
                return namesFile(call, source) || compilesGenerated(call, compiledLanguage(source), duty);
            })) {
            return u"its build steps did not compile %1 through $FC, $CC or $CXX"_s.arg(source);
        }
    }
    return {};
}

} // namespace faultline
