#include "models/remote/reduction.h"

#include "models/remote/recipe.h"
#include "models/remote/shell.h"

namespace faultline {
namespace {

const QString scriptName = u"interesting.sh"_s;

QString isStage(Stage stage)
{
    return u"[[ $stage == %1 ]]"_s.arg(keyOf(stage));
}

/// `Pattern::matches` as a bash condition.
QString conditionOf(const Pattern& pattern)
{
    const QString& text = pattern.argument();
    const auto finds = [&](QStringView file) {
        return text.isEmpty() ? QString() : u" && finds %1 %2"_s.arg(shell::literal(text), file);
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
    case Regex: return u"true"_s + finds(u"whole");
    case Wrong: break;
    }
    return uR"(! finds '\A(COMPILE|RUN_TIMEOUT|[^\n]*signal=)' whole)"_s + finds(u"whole");
}

/// The words of the signature's line, in order. Numbers and paths change as a program shrinks.
QString conditionOf(const Signature& signature)
{
    static const QRegularExpression word(uR"([a-z_]{2,})"_s);
    static const QRegularExpression wordOrValue(uR"(\w+)"_s);

    QStringList words;
    const QString text = QString(signature.text).remove(u"<dir>"_s);
    for (const QRegularExpressionMatch& match : (signature.kind == u"wrong" ? wordOrValue : word).globalMatch(text)) {
        words << match.captured();
    }
    return words.isEmpty() ? QString()
                           : u"finds %1 output"_s.arg(shell::literal(u"(?i)"_s + words.join(uR"([^\n]*)"_s)));
}

QString subshell(const Recipe& recipe, bool runs, QStringList conditions)
{
    const Check& check = recipe.variant.check;
    QStringList steps;
    for (const QString& command : recipe.build()) {
        steps << u"step COMPILE %1 %2"_s.arg(QString::number(check.compileSeconds), command);
    }
    if (runs) {
        steps << u"step RUN %1 %2"_s.arg(QString::number(check.runSeconds), recipe.run());
    }
    conditions.removeAll(QString());
    QStringList lines{u"attempt"_s};
    if (!recipe.setup().isEmpty()) {
        lines << u"define_module"_s << u"eval "_s + shell::literal(recipe.setup()) << uR"(cd "$folder")"_s;
    }
    lines << recipe.environment() << recipe.compilerVariables() << steps.join(u" &&\n        "_s)
          << conditions.join(u" &&\n        "_s);
    return u"(\n    %1\n) || exit 1\n"_s.arg(lines.join(u"\n    "_s));
}

std::optional<Place> witnessOn(const Machine& machine, const Finding& finding, const Place& failing)
{
    for (const Place& place : machine.placesFor(finding.program)) {
        const Cell* cell = finding.matrix.find(place);
        if (cell && cell->state == CellState::Correct &&
            (place.target == failing.target || !machine.targetNamed(place.target)->device)) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace

Result<QList<SourceFile>> reductionKit(const Finding& finding, const Machine& machine, const Place& place)
{
    const Cell* cell = finding.matrix.find(place);
    if (!cell || !isFailure(cell->state) || !cell->observation) {
        return fail(u"%1 has no failing run on %2 to reduce. Rerun the cell first."_s.arg(finding.id(), place.label()));
    }
    const Variant variant = finding.variant();
    if (!machine.installFor(place, variant.program)) {
        return fail(u"%1 cannot run %2 on %3."_s.arg(machine.name, finding.id(), place.label()));
    }
    if (const Result<> valid = validate(variant.program); !valid) {
        return fail(valid);
    }
    const auto recipeAt = [&](const Place& at) {
        return Recipe{variant, machine, *machine.installFor(at, variant.program), *machine.targetNamed(at.target)};
    };

    const Observation& seen = *cell->observation;
    const bool runs = seen.stage != Stage::CompileFail && seen.stage != Stage::CompileTimeout;
    const std::optional<Place> witness = witnessOn(machine, finding, place);
    const Result<Pattern> expect = Pattern::parse(variant.check.expect, Pattern::Role::Expectation);
    const Signature signature = signatureOf(seen);

    QStringList failing{isStage(seen.stage)};
    failing << (seen.stage == Stage::RunFail
                    ? u"((status == %1))"_s.arg(seen.signal() > 0 ? 128 + seen.signal() : seen.exitCode)
                    : QString());
    for (const QString& text : variant.check.symptoms) {
        if (const Result<Pattern> symptom = Pattern::parse(text, Pattern::Role::Symptom);
            symptom && symptom->matches(seen)) {
            failing << conditionOf(*symptom);
        }
    }
    // Beside a witness, any other answer than the expected one is the bug.
    failing << (signature.kind == u"wrong" && witness && expect ? QString() : conditionOf(signature));
    failing << (runs && expect ? u"! { %1; }"_s.arg(conditionOf(*expect)) : QString());

    QStringList names;
    for (const SourceFile& file : variant.program.files) {
        names << shell::literal(file.name.startsWith(u'-') ? u"./"_s + file.name : file.name);
    }
    QString script = u"#!/bin/bash\n# Whether the files still show %1. On %2, where its target is at hand:\n"
                     "#   cvise %3./%4 %5\n\nfiles=(%6)\n\n"_s.arg(
                         finding.id().simplified(), machine.name,
                         variant.program.language == Language::Fortran ? u"--not-c "_s : QString(), scriptName,
                         names.join(u' ').simplified(), names.join(u' '));
    script += jobResource(u"modules.sh"_s) + u'\n' + jobResource(u"reduction.sh"_s);
    script += u"\n# %1 fails as it did.\n"_s.arg(place.label().simplified()) + subshell(recipeAt(place), runs, failing);
    if (witness) {
        const bool judged = runs && expect;
        script +=
            u"\n# %1 still %2.\n"_s.arg(witness->label().simplified(),
                                        judged ? u"runs it correctly"_s : u"builds it"_s) +
            subshell(recipeAt(*witness), judged, {judged ? conditionOf(*expect) : u"[[ $stage == COMPILE_OK ]]"_s});
    } else {
        script +=
            u"\n# No cell of this machine is correct, so nothing here keeps the program legal. Read the result.\n"_s;
    }
    return QList<SourceFile>{{scriptName, script}} + variant.program.files;
}

} // namespace faultline
