#include "models/tickets/text/values.h"

#include "models/domain/base/linediff.h"
#include "models/domain/check/checkwords.h"
#include "models/domain/compare/releases.h"
#include "models/domain/finding/controls.h"
#include "models/domain/finding/followup.h"
#include "models/domain/machine/compilerflags.h"
#include "models/domain/program/comments.h"
#include "models/domain/program/directives.h"
#include "models/domain/program/indent.h"
#include "models/domain/vendormessages/diagnosis.h"

namespace faultline::tickets {
namespace {

using Form = Value::Form;

const QString vagueFailure = u"behaves incorrectly"_s;

Value code(const QString& text, const QString& language = {})
{
    return {
        {}, Form::Code, text.trimmed().isEmpty() ? QList<Value::Block>() : QList<Value::Block>{{{}, text, language}}};
}

QString targetText(const Matrix& matrix, const QString& name)
{
    const Target target = *std::ranges::find(matrix.targets, name, &Target::name);
    return target.arch.isEmpty() ? name : u"%1 (%2), %3"_s.arg(target.gpu, target.arch, target.mode);
}

bool namesOtherVendor(const QString& text, Vendor vendor)
{
    return std::ranges::any_of(vendorsNamedIn(text), [&](Vendor other) { return other != vendor; });
}

/// Returns a phrase that describes the failure in the lead's cell. A page gives only one description for all its cells.
QString failureText(const Finding& finding, const Lead& lead)
{
    if (!lead.cell->observation) {
        return finding.failure.isEmpty() || finding.failure == u"appears to behave incorrectly" ? vagueFailure
                                                                                                : finding.failure;
    }
    const FailureClass failure = diagnose(*lead.cell->observation).kind;
    if (failure == FailureClass::Crash) {
        return u"crashes at run time"_s;
    }
    return failure == FailureClass::RunError ? u"fails at run time"_s : labelOf(failure);
}

/// Returns the start of the cell's telling line, or an empty string if no line describes the failure.
QString quotedInTitle(const Finding& finding, const Cell& cell)
{
    constexpr qsizetype longest = 100;
    if (!cell.observation) {
        return cell.message.simplified().size() > longest ? QString() : cell.message.simplified();
    }
    if (cell.observation->complaint == Complaint::TooSlow) {
        return {}; // Its line is Faultline's own sentence on the times.
    }
    const QString line = diagnose(*cell.observation).line;
    const Check expectation{finding.values.check.expect};
    if (expectation.expect.startsWith(u"out") &&
        meetsExpectation(Classifier(expectation).classify(Observation{Stage::RunOk, 0, line.toUtf8()}))) {
        return {};
    }
    return line.size() > longest ? line.first(longest).section(u' ', 0, -2) + u" ..."_s : line;
}

/// Returns the title to use when the triager has written none. That is the finding's title, unless it is only the id or
/// names another vendor's compiler.
QString defaultTitle(const Finding& finding, const Lead& lead)
{
    if (!namesOtherVendor(finding.values.title, lead.vendor()) && finding.values.title != finding.id()) {
        // The forms put these tags before the title themselves.
        static const QRegularExpression tags(uR"(\[(?:[cf]lang|OpenMP|OpenACC)\](?=(?: ?\[[^]]*\])* ))"_s, anyCase);
        const bool hasTags =
            finding.values.title.startsWith(u'[') && (lead.vendor() == Vendor::Llvm || lead.vendor() == Vendor::Gcc);
        return hasTags ? QString(finding.values.title).remove(tags).trimmed() : finding.values.title;
    }
    QStringList directives;
    for (const SourceFile& file : finding.program.files) {
        if (directives.size() == 2 || modelsInDirectives({file}, finding.program.language).isEmpty()) {
            continue;
        }
        const Syntax syntax = syntaxOf(file.name, finding.program.language);
        for (int line = 0; line <= file.text.count(u'\n') && directives.size() < 2; ++line) {
            if (const QString name = topicsAt(file.text, syntax, line, -1).value(0); !name.isEmpty()) {
                appendOnce(directives, name);
            }
        }
    }
    const QString message = quotedInTitle(finding, *lead.cell);
    const QString what = message.isEmpty() ? capitalised(failureText(finding, lead)) : u'"' + message + u'"';
    return directives.isEmpty() ? what : what + u" with "_s + directives.join(u" and "_s);
}

QStringList targetsInState(const Matrix& matrix, qsizetype row, CellState state)
{
    QStringList targets;
    for (qsizetype column = 0; column < matrix.targets.size(); ++column) {
        const Cell& cell = matrix.at(row, column);
        if (state == CellState::FailsLike && cell.failsAtTimes && cell.isIntermittent()) {
            targets << cell.cellKey.target + u" (%1 of %2 runs)"_s.arg(cell.reproducing).arg(cell.runs);
        } else if (state == CellState::Correct ? cell.isSoundPass()
                                               : cell.state == state && !cell.cautions.contains(Caution::RanOnHost)) {
            targets << cell.cellKey.target;
        }
    }
    return targets;
}

QString resultsText(const Finding& finding, const Lead& lead)
{
    const Matrix& matrix = finding.matrix;
    QList<std::pair<QStringList, QString>> rows; // Consecutive releases with equal results share a line.
    for (qsizetype row = 0; row < matrix.toolchains.size(); ++row) {
        QStringList parts;
        for (const auto& [state, words] : {std::pair(CellState::FailsLike, u"fails on "_s),
                                           {CellState::FailsDifferently, u"fails in another way on "_s},
                                           {CellState::Correct, u"correct on "_s}}) {
            const QStringList targets = targetsInState(matrix, row, state);
            if (!targets.isEmpty()) {
                const bool isOnlyBuilt = state == CellState::Correct &&
                                         lastStepOf(finding.variant(), matrix.toolchains[row]) != LastStep::Run;
                parts << words + targets.join(u", "_s) + (isOnlyBuilt ? u" (build only)"_s : QString());
            }
        }
        const Toolchain& toolchain = matrix.toolchains[row];
        if (parts.isEmpty() || vendorOf(toolchain.family) != lead.vendor()) {
            continue;
        }
        if (rows.isEmpty() || rows.last().second != parts.join(u"; "_s)) {
            rows.emplace_back(QStringList(), parts.join(u"; "_s));
        }
        rows.last().first << toolchain.label();
    }
    QStringList lines;
    for (const auto& [labels, results] : std::as_const(rows)) {
        lines << labels.join(u", "_s) + u": "_s + results;
    }
    return lines.join(u'\n');
}

/// Returns the release of the lead's family in which each event, such as the first failure, happened.
QMap<Releases::Event, QString> eventsOf(const Finding& finding, const Lead& lead)
{
    const Releases releases = Releases::of({PackedMatrix::of(finding)}, lead.cell->cellKey.toolchain.family);
    const QList<Releases::Step> steps = releases.strips.value(0).steps;
    QMap<Releases::Event, QString> events;
    for (const auto& [step, version] : std::views::zip(steps, releases.versions)) {
        events[step.event] = version;
    }
    events.remove(Releases::Event::None);
    return events;
}

QString releasesText(const QMap<Releases::Event, QString>& events)
{
    using enum Releases::Event;
    QStringList sentences;
    if (events.contains(LastGood)) {
        sentences << u"Last good release that was run: %1. First bad: %2."_s.arg(events[LastGood], events[FirstBad]);
    }
    if (events.contains(Fixed)) {
        sentences << u"Correct in %1."_s.arg(events[Fixed]);
    }
    if (events.contains(CameBack)) {
        sentences << u"It came back in %1."_s.arg(events[CameBack]);
    }
    return sentences.join(u' ');
}

QString shownText(const Finding& finding, const SourceFile& file, Scrubber& scrubber)
{
    const QString text = scrubber.program(file, finding.program.language);
    return finding.origin.kind == SourceKind::Page
               ? withIndentation(text, syntaxOf(file.name, finding.program.language))
               : text;
}

Value programOf(const Finding& finding, Scrubber& scrubber)
{
    Value value{.form = Form::Code};
    // Trackers take about 64 kB of text. What does not fit, or is no text, is only in the bundle.
    qsizetype room = 48'000;
    QStringList others;
    for (const SourceFile& file : finding.program.files) {
        if (file.isBinary() || (file.text.size() > room && finding.program.files.size() > 1)) {
            others << file.name;
            continue;
        }
        room -= file.text.size() + file.name.size();
        const Language language = file.language().value_or(finding.program.language);
        value.blocks << Value::Block{file.name + u':', shownText(finding, file, scrubber), keyOf(language)};
    }
    if (!others.isEmpty()) {
        constexpr qsizetype mostNamed = 30;
        value.blocks << Value::Block{u"The attached bundle also has %1:"_s.arg(counted(others.size(), u"file")),
                                     others.mid(0, mostNamed).join(u'\n') +
                                         (others.size() > mostNamed ? u"\n..."_s : QString()),
                                     {}};
    }
    return value;
}

Value controlOf(const Finding& finding, const Lead& lead, Scrubber& scrubber)
{
    Value value{.form = Form::Code};
    for (const Control& control : passingControls(finding, lead).mid(0, 1)) {
        const Variant variant = control.variant.value_or(Variant());
        QString diff = variant.flags == finding.values.flags ? QString() : u"flags: %1\n"_s.arg(variant.flags);
        if (variant.extras.variables != finding.values.extras.variables) {
            diff += u"variables: %1\n"_s.arg(variant.extras.variables.join(u' '));
        }
        if (variant.program.arguments != finding.program.arguments) {
            diff += u"arguments: %1\n"_s.arg(variant.program.arguments);
        }
        for (const auto& [before, after] : std::views::zip(finding.program.files, variant.program.files)) {
            if (before != after) {
                diff +=
                    unifiedDiff(before.name, shownText(finding, before, scrubber), shownText(finding, after, scrubber));
            }
        }
        if (!diff.isEmpty()) {
            const QString result =
                isExpectedToRun(control)
                    ? u"It "_s + passingInWords(variant.check, lastStepOf(variant, lead.cell->cellKey.toolchain))
                    : u"It fails in another way"_s;
            value.blocks << Value::Block{u"%1 with this change (%2):"_s.arg(result, scrubber.text(control.what)), diff,
                                         u"diff"_s};
        }
    }
    return value;
}

/// What one compiler's bug needs says nothing of another's.
QString dependenceOf(const Finding& finding, const Lead& lead)
{
    const std::optional<Dependence>& dependence = finding.values.dependence;
    const bool applies = dependence && dependence->isAbout(finding.variant()) &&
                         vendorOf(dependence->cellKey.toolchain.family) == lead.vendor();
    if (!applies || dependence->sentence().isEmpty()) {
        return {};
    }
    const QString sentence = dependence->sentence();
    return dependence->cellKey == lead.cell->cellKey
               ? sentence
               : u"%1 (tried with %2)."_s.arg(sentence.chopped(1), dependence->cellKey.label());
}

QString expectedOf(const Finding& finding)
{
    const QString& expect = finding.values.check.expect;
    if (!finding.imported.expected.isEmpty() && expect == finding.imported.values.check.expect) {
        return finding.imported.expected;
    }
    return expectationInWords(finding.values.check, lastStepOf(finding.variant()));
}

QString observedOf(const Cell& cell)
{
    constexpr qsizetype mostLines = 20;
    if (!cell.observation) {
        return cell.message;
    }
    const Observation& seen = *cell.observation;
    QStringList lines = nonBlankLines(seen.shownOutput());
    if (lines.size() > mostLines) {
        lines = lines.first(mostLines - 5) << u"[%1 more lines]"_s.arg(lines.size() - mostLines) << lines.last(5);
    }
    if (seen.stage != Stage::RunOk && seen.stage != Stage::CompileFail && seen.exitCode != 0 &&
        seen.complaint == Complaint::None) {
        lines << (seen.stage != Stage::RunFail ? u"[stopped at the time limit]"_s
                  : seen.signal() > 0          ? u"[ended by signal %1]"_s.arg(seen.signal())
                                               : u"[exit status %1]"_s.arg(seen.exitCode));
    }
    return lines.join(u'\n');
}

/// Returns the citations, one on each line. Those that fail their check are left out.
QString specificationOf(const Finding& finding)
{
    QStringList lines;
    for (qsizetype index = 0; index < finding.values.citations.size(); ++index) {
        const Citation& citation = finding.values.citations[index];
        if (!finding.citationChecks.value(index).fails()) {
            lines << citation.label() + (citation.quote.isEmpty() ? QString() : u": \"%1\""_s.arg(citation.quote));
        }
    }
    return lines.join(u'\n');
}

QString witnessesText(const Finding& finding, Vendor vendor)
{
    QMap<QString, QString> newest;
    for (const Toolchain& toolchain : witnessesOf(finding.matrix)) {
        // A pass on a CPU says less than one on a device, so the ticket says which it was.
        QStringList targets;
        for (const Cell& cell : finding.matrix.cells) {
            if (cell.cellKey.toolchain == toolchain && cell.isSoundPass()) {
                targets << cell.cellKey.target;
            }
        }
        if (vendorOf(toolchain.family) != vendor && !targets.isEmpty()) {
            newest[toolchain.family] = u"%1 (on %2)"_s.arg(toolchain.label(), targets.join(u", "_s));
        }
    }
    return newest.values().join(u", "_s);
}

QString gccKeywords(const Finding& finding, const QString& failure)
{
    QString kind = failure.startsWith(u"compiler crash") ? u"ice-on-valid-code"_s
                   : failure.startsWith(u"refused")      ? u"rejects-valid"_s
                   : failure == u"compiler hangs"        ? u"compile-time-hog"_s
                   : failure.endsWith(u" warning")       ? u"diagnostic"_s
                   : failure.startsWith(u"accepts")      ? u"accepts-invalid"_s
                   : failure == u"too slow"              ? u"missed-optimization"_s
                                                         : u"wrong-code"_s;
    if (finding.program.model == Model::None) {
        return kind;
    }
    return (finding.program.model == Model::OpenAcc ? u"openacc, "_s : u"openmp, "_s) + kind;
}

} // namespace

Values valuesOf(const Finding& finding, const Lead& lead, Scrubber& scrubber)
{
    static const QRegularExpression rocm(uR"(rocm[-/](\d+(?:\.\d+)+))"_s);
    static const QRegularExpression driver(uR"(\(driver ([\d.]+)\))"_s);
    static const QRegularExpression lineNumber(uR"(\.\w+:\d|\b[lL]ine \d| @ \d)"_s);
    const CellKey& cellKey = lead.cell->cellKey;
    const Run run = lead.run ? *lead.run : Run();
    const auto own = std::ranges::find(finding.values.wordings, lead.tracker, &TicketWording::tracker);
    const TicketWording wording = own == finding.values.wordings.end() ? TicketWording() : *own;
    const auto unlessAboutOtherVendor = [&](const QString& text) {
        return namesOtherVendor(text, lead.vendor()) ? QString() : scrubber.text(text);
    };
    const QString version = run.compilerVersion.isEmpty() ? cellKey.toolchain.release() : run.compilerVersion;
    const QString toolchain = cellKey.toolchain.family + u' ' + version;
    const QString gpu = targetText(finding.matrix, cellKey.target) +
                        (run.environment.gpu.isEmpty() ? QString() : u", "_s + run.environment.gpu);
    const QString failure = failureText(finding, lead);
    const QString observed = scrubber.text(observedOf(*lead.cell));
    const QMap<Releases::Event, QString> events = eventsOf(finding, lead);
    const SourceFile first = finding.program.files.value(0);
    const int header =
        scrubber.isOn() ? leadingCommentLines(first.text, syntaxOf(first.name, finding.program.language)) : 0;
    const Language language = finding.program.language;
    const QString model = finding.program.model == Model::None ? QString() : labelOf(finding.program.model);
    const QString how = failure == vagueFailure ? QString() : u": "_s + failure;
    const QString frequency =
        lead.cell->runs > 1 && lead.cell->reproducing > 0
            ? u" It does so in %1 of %2."_s.arg(lead.cell->reproducing).arg(counted(lead.cell->runs, u"run"))
            : QString();
    return {
        {u"title"_s, {scrubber.text(wording.title.isEmpty() ? defaultTitle(finding, lead) : wording.title)}},
        {u"description"_s, wording.description.isEmpty() ? Value{unlessAboutOtherVendor(finding.values.summary)}
                                                         : Value{scrubber.text(wording.description), Form::Own}},
        {u"symptom"_s,
         {u"This %1 program fails with %2 on %3%4.%5"_s.arg((labelOf(language) + u' ' + model).trimmed(), toolchain,
                                                            gpu, how, frequency)}},
        {u"toolchain"_s, {toolchain}},
        {u"version"_s, {version}},
        {u"gpu"_s, {gpu}},
        {u"model"_s, {model}},
        {u"program"_s, programOf(finding, scrubber)},
        {u"commands"_s, code(scrubber.text(lead.commands), u"sh"_s)},
        {u"expected"_s, code(scrubber.text(expectedOf(finding)))},
        {u"observed"_s, code(observed)},
        {u"line_note"_s,
         {header > 0 && observed.contains(lineNumber)
              ? u"Line numbers in this output may not match the program above, which lacks a header comment."_s
              : QString()}},
        {u"results"_s, {resultsText(finding, lead), Form::List}},
        {u"releases"_s, {releasesText(events)}},
        {u"specification"_s, {specificationOf(finding), Form::List}},
        {u"depends"_s, {scrubber.text(dependenceOf(finding, lead)), Form::Own}},
        {u"control"_s, controlOf(finding, lead, scrubber)},
        {u"witnesses"_s, {witnessesText(finding, lead.vendor())}},
        {u"workaround"_s, {unlessAboutOtherVendor(finding.values.workaround)}},
        {u"modules"_s, {scrubber.text(run.environment.modules.join(u' '))}},
        {u"host"_s, {scrubber.withheld(run.node)}},
        {u"job_ids"_s, {run.environment.queuedAs}},
        {u"rocm_version"_s, {rocm.match(run.environment.modules.join(u' ') + u' ' + lead.commands).captured(1)}},
        {u"driver_version"_s, {driver.match(run.environment.gpu).captured(1)}},
        {u"regression_tag"_s,
         {events.contains(Releases::Event::LastGood) && !events.contains(Releases::Event::Fixed)
              ? u"[%1 Regression]"_s.arg(events[Releases::Event::FirstBad].section(u'.', 0, 0))
              : QString()}},
        {u"gcc_component"_s, {language == Language::Fortran ? u"fortran"_s : keyOf(language)}},
        {u"gcc_keywords"_s, {gccKeywords(finding, failure)}},
        {u"llvm_frontend"_s, {language == Language::Fortran ? u"Flang"_s : u"Clang"_s}},
    };
}

} // namespace faultline::tickets
