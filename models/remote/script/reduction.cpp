#include "models/remote/script/reduction.h"

#include "models/domain/base/shell.h"
#include "models/domain/check/bashcondition.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/scan.h"
#include "models/domain/vendormessages/stablewords.h"
#include "models/remote/connection/setup.h"
#include "models/remote/script/recipe.h"
#include "models/remote/script/steps.h"

namespace faultline {
namespace {

const QString scriptName = u"interesting.sh"_s;

using bashcondition::isStage;

/// Requires the words and values of the line that holds a wrong answer, in their order.
QString sameAnswer(const Observation& seen)
{
    static const QRegularExpression wordOrValue(uR"(\w+)"_s);
    Signature signature = signatureOf(seen);
    if (signature.kind != u"wrong") {
        return {};
    }
    QStringList words;
    for (const QRegularExpressionMatch& match : wordOrValue.globalMatch(signature.text.remove(u"<dir>"_s))) {
        words << match.captured();
    }
    return words.isEmpty() ? QString()
                           : u"finds %1 output"_s.arg(shell::literal(u"(?i)"_s + words.join(uR"([^\n]*)"_s)));
}

/// Requires the words of the telling line, without the numbers and paths that change as a program shrinks.
QStringList sameTellingLine(const Diagnosis& diagnosis)
{
    QStringList conditions;
    for (const QString& piece : diagnosis.pieces) {
        if (const QString pattern = vendors::stablePattern(piece); !pattern.isEmpty()) {
            conditions << u"says "_s + shell::literal(pattern);
        }
    }
    return conditions;
}

/// Keeps a refusal from turning into a crash that prints the same error first. The script does not skip quoted
/// source as `diagnose` does, so a pattern that the refusal itself would match is left out.
QString noCompilerCrash(const Observation& seen)
{
    using enum vendors::Sign;
    static const vendors::Scanner crashes{Internal, Died, Killed, Terminated};
    const QString output = QString::fromUtf8(vendors::withoutColours(seen.output));
    QStringList words{u"says_none"_s};
    for (const vendors::Form* form : crashes.forms()) {
        const QString cue = QString::fromUtf8(form->cue);
        const QString pattern =
            form->pattern.pattern().isEmpty() ? vendors::escapedForPattern(cue) : form->pattern.pattern();
        if (!output.contains(QRegularExpression(pattern, QRegularExpression::MultilineOption))) {
            words << shell::literal(pattern);
        }
    }
    return words.join(u" \\\n            "_s);
}

/// Requires the stage and class of the failure. The exit status is part of the class for a program, and for a compiler
/// whose output does not show the class.
QStringList sameClass(const Observation& seen, const Diagnosis& diagnosis)
{
    QStringList conditions{isStage(seen.stage)};
    const int code = seen.exitCode < 0 ? 128 - seen.exitCode : seen.exitCode;
    if (seen.stage == Stage::RunFail) {
        conditions << u"((status == %1))"_s.arg(seen.signal() > 0 ? 128 + seen.signal() : code);
    } else if (seen.stage == Stage::CompileFail && code != 0 && (diagnosis.pieces.isEmpty() || code > 128)) {
        conditions << u"((status == %1))"_s.arg(code);
    } else if (seen.stage == Stage::CompileFail && diagnosis.kind != FailureClass::CompilerCrash) {
        conditions << u"((status <= 128))"_s;
    }
    if (diagnosis.kind == FailureClass::Refusal || diagnosis.kind == FailureClass::LinkFailure) {
        conditions << noCompilerCrash(seen);
    }
    return conditions;
}

QString subshell(const Recipe& recipe, bool runs, QStringList conditions)
{
    const Check& check = recipe.variant.check;
    QStringList steps;
    for (const QString& command : recipe.build()) {
        steps << u"step COMPILE %1 %2"_s.arg(QString::number(check.compileSeconds), command);
    }
    if (runs) {
        steps << u"note_built"_s;
    }
    if (runs && recipe.lastStep() == LastStep::Run) {
        steps << recipe.enterRunFolder()
              << (recipe.input().isEmpty() ? QString() : u"input=%1 "_s.arg(recipe.input())) +
                     u"step RUN %1 %2"_s.arg(QString::number(check.runSeconds), recipe.run());
        steps.removeAll(QString());
    }
    conditions.removeAll(QString());
    QStringList lines{u"attempt"_s};
    if (!recipe.setup().isEmpty()) {
        lines << u"define_module"_s << u"eval "_s + shell::literal(recipe.setup()) << uR"(cd "$folder")"_s;
    }
    lines << recipe.environment() << recipe.compilerVariables() << steps.join(u" &&\n        "_s)
          << uR"(cd "$folder")"_s << conditions.join(u" &&\n        "_s);
    return u"(\n    %1\n) || exit 1\n"_s.arg(lines.join(u"\n    "_s));
}

/// Returns a correct cell of this machine, which can vouch that a smaller program is still legal.
std::optional<CellKey> witnessOn(const Machine& machine, const Finding& finding, const CellKey& failing)
{
    for (const CellKey& cellKey : machine.cellsFor(finding.program)) {
        const Cell* cell = finding.matrix.find(cellKey);
        if (cell && cell->state == CellState::Correct &&
            (cellKey.target == failing.target || !machine.targetNamed(cellKey.target)->device)) {
            return cellKey;
        }
    }
    return std::nullopt;
}

} // namespace

Result<QList<SourceFile>> reductionKit(const Finding& finding, const Machine& machine, const CellKey& cellKey)
{
    const Cell* cell = finding.matrix.find(cellKey);
    if (!cell || !isFailure(cell->state) || !cell->observation) {
        return fail(
            u"%1 has no failing run on %2 to reduce. Rerun the cell first."_s.arg(finding.id(), cellKey.label()));
    }
    const Variant variant = finding.variant();
    if (!machine.installFor(cellKey, variant.program)) {
        return fail(u"%1 cannot run %2 on %3."_s.arg(machine.name, finding.id(), cellKey.label()));
    }
    if (const Result<> valid = validate(variant.program); !valid) {
        return fail(valid);
    }
    if (variant.check.speedLimit()) {
        return fail(
            u"A C-Vise script cannot judge a speed, which the pass and fail rules of %1 have."_s.arg(finding.id()));
    }
    const auto witness = witnessOn(machine, finding, cellKey).transform([&](const CellKey& other) {
        return reduction::Attempt{variant, other};
    });
    return reductionKit(finding.id(), machine, {variant, cellKey, *cell->observation, witness, false});
}

Result<QList<SourceFile>> reductionKit(const QString& bug, const Machine& machine, const reduction::HandOver& handOver)
{
    const auto& [variant, cellKey, seen, witness, isStrict] = handOver;
    const auto recipeAt = [&](const Variant& built, const CellKey& at) {
        return Recipe{built, machine, *machine.installFor(at, variant.program), *machine.targetNamed(at.target)};
    };

    const bool runs = seen.stage != Stage::CompileFail && seen.stage != Stage::CompileTimeout;
    const Result<Pattern> expect = Pattern::parse(variant.check.expect, Pattern::Role::Expectation);
    const Diagnosis diagnosis = diagnose(seen);

    const bool isAboutMessages = seen.complaint != Complaint::None;
    QStringList failing =
        isAboutMessages ? QStringList{u"[[ $built ]]"_s} : sameTellingLine(diagnosis) + sameClass(seen, diagnosis);
    for (const QString& text : variant.check.symptoms) {
        if (const Result<Pattern> symptom = Pattern::parse(text, Pattern::Role::Symptom);
            symptom && symptom->matches(seen)) {
            failing << bashcondition::of(*symptom);
        }
    }
    if (isStrict) {
        for (const QString& piece : diagnosis.pieces.filter(u"error: "_s)) {
            failing << u"grep -aqF -- %1 output"_s.arg(shell::literal(piece.section(u"error: "_s, 1)));
        }
        failing << u"(($(grep -ac 'error:' output) <= %1))"_s.arg(
            nonBlankLines(seen.body()).filter(u"error:"_s).size());
    }
    // If a witness gives the expected answer, any other answer is the bug.
    if (diagnosis.pieces.isEmpty() && !(witness && expect) && !isAboutMessages) {
        failing << sameAnswer(seen);
    }
    failing << (runs && expect && seen.complaint != Complaint::FalseWarning
                    ? u"! { %1; }"_s.arg(bashcondition::of(*expect))
                    : QString());

    QStringList names;
    for (const SourceFile& file : variant.program.files) {
        names << shell::literal(file.name.startsWith(u'-') ? u"./"_s + file.name : file.name);
    }
    QString script =
        u"#!/bin/bash\n# Whether the files still show %1. On %2, where its target is at hand:\n"
        "#   cvise %3./%4 %5\n\nfiles=(%6)\n\n"_s.arg(
            bug.simplified(), machine.name, variant.program.language == Language::Fortran ? u"--not-c "_s : QString(),
            scriptName, names.join(u' ').simplified(), names.join(u' '));
    script += jobResource(u"modules.sh"_s) + u'\n' + timedOutInBash() + u'\n' + jobResource(u"reduction.sh"_s);
    QString tests = u"# %1 fails as it did.\n"_s.arg(cellKey.label().simplified()) +
                    subshell(recipeAt(variant, cellKey), runs, failing);
    if (witness) {
        const bool judged = runs && expect;
        tests += u"\n# %1 still %2.\n"_s.arg(witness->cellKey.label().simplified(),
                                             judged ? u"runs it correctly"_s : u"builds it"_s) +
                 subshell(recipeAt(witness->variant, witness->cellKey), judged,
                          {judged ? bashcondition::of(*expect) : u"[[ $stage == COMPILE_OK ]]"_s});
    } else {
        tests +=
            u"\n# No cell of this machine is correct, so nothing here keeps the program legal. Read the result.\n"_s;
    }
    script += u'\n' + bashcondition::functionsFor(tests) + tests;
    return QList<SourceFile>{{scriptName, script}} + variant.program.files;
}

} // namespace faultline
