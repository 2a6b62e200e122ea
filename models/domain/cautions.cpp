#include "models/domain/cautions.h"

#include "models/domain/gpumodel.h"

namespace faultline {
namespace {

/// Returns what an option sets, so that a later option can take the place of an earlier one: "-O" for "-O2".
QString subjectOf(const QString& option)
{
    static const QRegularExpression form(uR"(^(?|(-O)|-[DU] ?(\w+)|-f(?:no-)?([^=]+)|(\w+)=))"_s);
    const QRegularExpressionMatch match = form.match(option);
    return match.hasMatch() ? match.captured(1) : option;
}

/// Returns the options and variables that take effect in the commands, sorted. A value that is a word of its own, as in
/// `-h fp0`, stays with its option. Paths are left out, since each release has its own.
QStringList flagsInCommands(QString commands)
{
    static const QRegularExpression ownSteps(uR"(bash (?:-o pipefail )?-ec|\b(?:FC|CC|CXX|LDLIBS)=)"_s);
    static const QRegularExpression quotes(uR"(["'\\])"_s);
    static const QRegularExpression flag(uR"(^(?:-(?![oc]$)|(?!\w*PATH=)\w+=)[^/]*$)"_s);
    static const QRegularExpression value(uR"(^(?!-|.*\.[oa]$|repro$)[^/|&;<>$]+$)"_s);
    QMap<QString, QString> bySubject;
    for (const QString& line : commands.remove(ownSteps).remove(quotes).split(u'\n')) {
        const QStringList words = line.simplified().split(u' ');
        for (qsizetype index = 0; index < words.size(); ++index) {
            QString option = words[index];
            const QString next = words.value(index + 1);
            if (!option.contains(flag) || (option.size() == 2 && next.contains(u'/') && !next.startsWith(u"./"))) {
                continue;
            }
            if (option.startsWith(u'-') && !option.contains(u'=') && next.contains(value) && !compiledLanguage(next)) {
                option += u' ' + words[++index];
            }
            bySubject[subjectOf(option)] = option;
        }
    }
    return bySubject.values();
}

/// A checkout's rows are read without their commands unless the finding has other runs. They differ only in what the
/// case gives to one toolchain.
void noteFlags(Finding& finding)
{
    if (std::ranges::all_of(finding.runs, &Run::fromCheckout)) {
        const Extras extras = finding.facts.checkout ? finding.facts.checkout->extras : Extras();
        for (Cell& cell : finding.matrix.cells) {
            if (cell.runs > 0 && !extras.flags.isEmpty()) {
                cell.flags = flagsInCommands(extras.flagsFor(cell.place.toolchain));
            }
        }
        return;
    }
    QHash<QString, QString> latest;
    for (const ShownCommands& shown : std::as_const(finding.facts.commands)) {
        if (finding.reportsApply()) {
            latest[shown.place.label()] = shown.lines.join(u'\n');
        }
    }
    for (const Run& run : std::as_const(finding.runs)) {
        const Cell* cell = finding.matrix.find(run.place);
        if (cell && !run.commands.isEmpty() && finding.counts(run) && cell->isShownBy(run)) {
            latest[run.place.label()] = run.commands;
        }
    }
    for (Cell& cell : finding.matrix.cells) {
        if (const auto commands = latest.constFind(cell.place.label()); commands != latest.cend()) {
            cell.flags = flagsInCommands(*commands);
        }
    }
}

/// A correct cell below a failing one reads as a fix, which it need not be if their flags differ.
void markOtherFlags(Matrix& matrix)
{
    const qsizetype columns = matrix.targets.size();
    for (qsizetype index = columns; index < matrix.cells.size(); ++index) {
        Cell& cell = matrix.cells[index];
        if (cell.state != CellState::Correct || !cell.flags) {
            continue;
        }
        for (qsizetype above = index - columns; above >= 0; above -= columns) {
            const Cell& earlier = matrix.cells.at(above);
            if (earlier.place.toolchain.family == cell.place.toolchain.family && earlier.showsBug()) {
                if (earlier.flags && earlier.flags != cell.flags) {
                    cell.cautions << Caution::OtherFlags;
                }
                break;
            }
        }
    }
}

/// Directives that the program chooses between with the preprocessor are off on purpose.
void markDirectivesOff(Finding& finding)
{
    static const QRegularExpression openAccOn(uR"(-(?:fopenacc|acc|h ?acc)\b)"_s);
    static const QRegularExpression openMpOn(uR"(-(?:[fq]i?openmp|mp|h ?omp)\b)"_s);
    const Reproducer& program = finding.program;
    const Model other = program.model == Model::OpenMp ? Model::OpenAcc : Model::OpenMp;
    const auto mentions = [&](const QString& word, Qt::CaseSensitivity sensitivity) {
        return std::ranges::any_of(program.files,
                                   [&](const SourceFile& file) { return file.text.contains(word, sensitivity); });
    };
    const QString sentinel = (program.language == Language::Fortran ? u'$' : u' ') + keyOf(other) + u' ';
    if (program.model == Model::Both || !mentions(sentinel, Qt::CaseInsensitive)) {
        return;
    }
    const QList<Model> models = modelsInDirectives(program.files, program.language);
    const bool chooses =
        models.size() > 1 && (mentions(u"_OPENACC"_s, Qt::CaseSensitive) || mentions(u"_OPENMP"_s, Qt::CaseSensitive));
    if (chooses || !models.contains(other)) {
        return;
    }
    for (Cell& cell : finding.matrix.cells) {
        const QString flags = finding.values.flags + u' ' + cell.flags.value_or(QStringList()).join(u' ');
        if (cell.state == CellState::Correct && !flags.contains(other == Model::OpenAcc ? openAccOn : openMpOn)) {
            cell.cautions << Caution::DirectivesOff;
        }
    }
}

Cell* cellOf(Matrix& matrix, const Run& run)
{
    const auto found = std::ranges::find(matrix.cells, run.place, &Cell::place);
    return found == matrix.cells.end() ? nullptr : &*found;
}

void markOtherGpus(Finding& finding)
{
    QSet<QString> seen;
    for (const Run& run : std::as_const(finding.runs)) {
        const QString& gpu = run.surroundings.gpu;
        if (gpu.isEmpty() || !finding.counts(run) || seen.contains(run.place.label() + gpu)) {
            continue;
        }
        seen << run.place.label() + gpu;
        Cell* cell = cellOf(finding.matrix, run);
        if (cell && isOtherGpu(*std::ranges::find(finding.matrix.targets, run.place.target, &Target::name), gpu)) {
            appendOnce(cell->cautions, Caution::OtherGpu);
        }
    }
}

/// A change of set-up makes a failure stale, but does not show that it is gone. Two people's machines may even share a
/// name, such as "local". So the failure leaves a caution until the cell has been run again on that computer or
/// cluster.
void markFailuresUnderOtherSetups(Finding& finding)
{
    if (std::ranges::all_of(finding.runs, &Run::isImported)) {
        return;
    }
    const auto computerAndCell = [](const Run& run) {
        return (run.surroundings.queuedAs.isEmpty() ? run.node : run.machine) + u'\n' + run.place.label();
    };
    QSet<QString> settled;
    for (const Run& run : std::as_const(finding.runs)) {
        if (!run.isImported() && finding.counts(run)) {
            settled << computerAndCell(run);
        }
    }
    const Classifier classifier(finding.values.check);
    for (const Run& run : std::as_const(finding.runs)) {
        if (run.isImported() || settled.contains(computerAndCell(run)) || !finding.recipe.differsOnlyInSetup(run)) {
            continue;
        }
        Cell* cell = cellOf(finding.matrix, run);
        if (cell && !cell->showsBug() && !finding.isRetired(run) && showsSymptom(classifier.classify(run))) {
            appendOnce(cell->cautions, Caution::FailsElsewhere);
        }
    }
}

} // namespace

void addFindingCautions(Finding& finding)
{
    noteFlags(finding);
    markOtherFlags(finding.matrix);
    markDirectivesOff(finding);
    markOtherGpus(finding);
    markFailuresUnderOtherSetups(finding);
}

} // namespace faultline
