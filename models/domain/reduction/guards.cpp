#include "models/domain/reduction/guards.h"

#include "models/domain/base/text.h"
#include "models/domain/outline/directive.h"
#include "models/domain/outline/printing.h"
#include "models/domain/vendormessages/diagnosis.h"

namespace faultline::reduction {
namespace {

using shrinking::HostForm;

constexpr qsizetype mostOtherCells = 4;
constexpr qsizetype mostHostCompilers = 2;

bool isGccOrLlvm(const CellKey& cellKey)
{
    const std::optional<Vendor> vendor = vendorOf(cellKey.toolchain.family);
    return vendor == Vendor::Gcc || vendor == Vendor::Llvm || vendor == Vendor::Amd;
}

/// Returns the checks that a compiler may have, the most thorough first. Variables that the program does not define get
/// absurd values, so that an answer which depends on one differs from the other references.
QList<std::pair<Guard::Kind, QString>> checkersOf(const Toolchain& toolchain, Language language)
{
    const QString sanitizers = u"-O0 -fsanitize=address,undefined -fno-sanitize-recover=all"_s;
    const QString gfortran =
        u"-O0 -fcheck=bounds,do,mem,pointer -finit-real=snan -finit-integer=-99999999 -finit-derived"_s;
    if (language != Language::Fortran) {
        // C lets these pass with a warning at most, although what the program then does is undefined.
        const QString strict = sanitizers +
                               u" -Werror=return-type -Werror=format -Werror=implicit-function-declaration "
                               "-Werror=int-conversion -Werror=incompatible-pointer-types"_s;
        return {{Guard::Kind::Sanitizers, strict + u" -ftrivial-auto-var-init=pattern"_s},
                {Guard::Kind::Sanitizers, strict},
                {Guard::Kind::Sanitizers, sanitizers}};
    }
    if (toolchain.family == u"GCC") {
        return {{Guard::Kind::Sanitizers, gfortran + u' ' + sanitizers}, {Guard::Kind::Bounds, gfortran}};
    }
    const QHash<QString, QString> bounds{
        {u"CCE"_s, u"-h bounds"_s}, {u"NVHPC"_s, u"-Mbounds"_s}, {u"Intel"_s, u"-check bounds"_s}};
    if (bounds.contains(toolchain.family)) {
        return {{Guard::Kind::Bounds, bounds[toolchain.family]}};
    }
    return {};
}

bool hasTargetConstruct(const outline::Outline& outline)
{
    return std::ranges::any_of(outline.files, [](const outline::File& file) {
        return anyNode(file.root,
                       [](const outline::Node& node) { return node.isDirective() && node.code.is(1, u"target"); });
    });
}

} // namespace

int runSecondsLike(const Run& original, const Check& check)
{
    constexpr int margin = 5;
    return std::min(check.runSeconds, margin + (original.runMs / 100));
}

Attempt Guard::attemptFor(const outline::Outline& outline, const Variant& variant) const
{
    Attempt attempt{variant, cellKey};
    Variant& built = attempt.variant;
    if (form != HostForm::AsItIs) {
        built.program.files = variantOf(inHostForm(outline, form)).program.files;
    }
    // The flags switch off what a macro or a header has hidden from the outline.
    built.program.model = kind == Kind::OwnBuild && form == HostForm::AsItIs ? Model::None : built.program.model;
    built.flags = (built.flags + u' ' + flags).trimmed();
    if (!runs()) {
        built.program.stopAfter =
            kind == Kind::Builds || links ? std::max(built.program.stopAfter, LastStep::Link) : LastStep::Compile;
    } else if (kind == Kind::Sanitizers) {
        built.extras.variables << u"ASAN_OPTIONS=detect_leaks=0:max_malloc_fill_size=1073741824"_s;
    } else if (kind == Kind::Valgrind) {
        // Valgrind runs one thread at a time, so a thread that spins would hold up the others.
        built.extras.variables << u"OMP_WAIT_POLICY=passive"_s;
        built.program.launcher =
            (built.program.launcher + u" valgrind --quiet --error-exitcode=99 --exit-on-first-error=yes"_s).trimmed();
    }
    if (!original.id.isEmpty()) {
        built.check.runSeconds = runSecondsLike(original, variant.check);
    }
    return attempt;
}

bool Guard::isPassedBy(const Run& run) const
{
    const Observation& seen = run.observation;
    if (run.isVoid() || looksLessLegal(seen, original.observation) ||
        (ignoredDirectiveIn(original.observation.buildLog).isEmpty() && !ignoredDirectiveIn(seen.buildLog).isEmpty())) {
        return false;
    }
    return original.observation.stage == Stage::RunOk ? seen.stage == Stage::RunOk
                                                      : endAlike(seen, original.observation);
}

bool Guard::isPlain() const
{
    return form == HostForm::AsItIs && (kind == Kind::Builds || kind == Kind::Answers);
}

QString Guard::sentence() const
{
    const QString compiler = cellKey.toolchain.label();
    const QString how = form == HostForm::WithoutDirectives ? u", built without its directives"_s
                        : form == HostForm::WithoutOffload  ? u", built with host constructs in place of target"_s
                                                            : QString();
    switch (kind) {
    case Kind::Builds:
        return (original.observation.stage == Stage::RunOk ? u"%1 must build it."_s : u"%1 must refuse it as before."_s)
            .arg(compiler);
    case Kind::Parses: return u"The front end of %1 must accept it."_s.arg(compiler);
    case Kind::OwnBuild: return u"%1 must build it without its directives."_s.arg(compiler);
    case Kind::Answers: return u"It must run correctly on %1%2."_s.arg(cellKey.label(), how);
    case Kind::Sanitizers:
        return u"It must be clean under the sanitizers and bounds checks of %1%2."_s.arg(compiler, how);
    case Kind::Bounds: return u"It must be clean under the bounds checks of %1%2."_s.arg(compiler, how);
    case Kind::Valgrind: break;
    }
    return u"It must read nothing undefined under Valgrind, with %1%2."_s.arg(compiler, how);
}

GuardChooser::GuardChooser(Tester& tester, const Finding& finding, const Machine& machine, const Failure& failure)
    : m_tester(tester), m_finding(finding), m_machine(machine), m_failure(failure)
{
}

/// Returns one cell of each toolchain, the likeliest to be correct first.
QList<CellKey> GuardChooser::otherCells(const Variant& variant) const
{
    const CellKey& failing = m_failure.original().cellKey;
    QList<CellKey> cells = m_machine.cellsFor(variant.program);
    std::ranges::reverse(cells);
    cells.removeIf([&](const CellKey& cellKey) {
        return cellKey.toolchain == failing.toolchain && (!m_failure.needsRun() || cellKey.target == failing.target);
    });
    std::ranges::stable_sort(cells, {}, [&](const CellKey& cellKey) {
        const Cell* cell = m_finding.matrix.find(cellKey);
        const CellState state = cell ? cell->state : CellState::Unknown;
        return std::tuple(isFailure(state), state != CellState::Correct,
                          cellKey.toolchain.family == failing.toolchain.family,
                          m_machine.targetNamed(cellKey.target)->device);
    });
    QList<CellKey> chosen;
    for (const CellKey& cellKey : std::as_const(cells)) {
        if (chosen.size() < mostOtherCells && !std::ranges::contains(chosen, cellKey.toolchain, &CellKey::toolchain)) {
            chosen << cellKey;
        }
    }
    return chosen;
}

QList<Guard> GuardChooser::passing(QList<Guard> guards, const outline::Outline& outline, const Variant& variant)
{
    QList<Attempt> attempts;
    for (const Guard& guard : std::as_const(guards)) {
        attempts << guard.attemptFor(outline, variant);
    }
    for (const auto& [guard, run] : std::views::zip(guards, m_tester.run(attempts, Tester::SetUp::Remembered))) {
        guard.original = run;
    }
    const Classifier classifier(variant.check);
    guards.removeIf([&](const Guard& guard) {
        const Run& run = guard.original;
        const RunClass found = classifier.classify(run);
        if (guard.runs() && guard.kind != Guard::Kind::Answers && !run.isVoid() &&
            run.observation.stage == Stage::RunFail) {
            const QStringList said = nonBlankLines(run.observation.body())
                                         .filter(QRegularExpression(u"error|uninitialised|Invalid"_s, anyCase));
            appendOnce(m_objections, said.value(0, diagnose(run.observation).line).simplified().left(200));
        }
        if (guard.runs()) {
            return run.observation.stage != Stage::RunOk || (found != RunClass::Pass && found != RunClass::Unchecked);
        }
        const bool isBuilt = !run.isVoid() && run.observation.stage == Stage::RunOk &&
                             classifier.complaintAbout(run.observation).first == Complaint::None;
        return !isBuilt && found != RunClass::Pass;
    });
    return guards;
}

void GuardChooser::chooseWitness(const Variant& original)
{
    QList<Guard> whole;
    QList<Guard> frontEnds;
    for (const CellKey& cellKey : otherCells(original)) {
        whole << Guard{m_failure.needsRun() ? Guard::Kind::Answers : Guard::Kind::Builds, cellKey};
        if (isGccOrLlvm(cellKey) && !m_failure.needsRun() && original.program.build.isEmpty()) {
            frontEnds << Guard{.kind = Guard::Kind::Parses, .cellKey = cellKey, .flags = u"-fsyntax-only"_s};
        }
    }
    m_guards = passing(whole, {}, original).mid(0, 1);
    if (m_guards.isEmpty()) {
        m_guards = passing(frontEnds, {}, original).mid(0, 1);
    }
}

/// Returns the ways to get a reference on the host. Those without directives come first, since they cannot race.
QList<Guard> GuardChooser::hostBuilds(const outline::Outline& outline) const
{
    const CellKey& failing = m_failure.original().cellKey;
    QList<CellKey> cells = m_machine.cellsFor(variantOf(outline).program);
    std::ranges::stable_sort(
        cells, [](const CellKey& one, const CellKey& other) { return precedes(other.toolchain, one.toolchain); });
    std::ranges::stable_sort(cells, {}, [&](const CellKey& cellKey) {
        return std::tuple(cellKey.toolchain.family != u"GCC", !isGccOrLlvm(cellKey),
                          m_machine.targetNamed(cellKey.target)->device);
    });
    QList<CellKey> chosen;
    for (const CellKey& cellKey : std::as_const(cells)) {
        const bool isWanted = chosen.size() < mostHostCompilers || cellKey.toolchain == failing.toolchain;
        if (isWanted && !std::ranges::contains(chosen, cellKey.toolchain, &CellKey::toolchain)) {
            chosen << cellKey;
        }
    }
    QList<Guard> guards;
    for (const HostForm form : {HostForm::WithoutDirectives, HostForm::WithoutOffload}) {
        for (const CellKey& cellKey :
             form == HostForm::WithoutDirectives || hasTargetConstruct(outline) ? chosen : QList<CellKey>()) {
            guards << Guard{Guard::Kind::Answers, cellKey, form, u"-O0"_s};
        }
    }
    return guards;
}

bool GuardChooser::addFirstPassing(const QList<Guard>& guards, const outline::Outline& outline)
{
    return std::ranges::any_of(guards, [&](const Guard& guard) {
        const QList<Guard> passed = passing({guard}, outline, variantOf(outline));
        m_guards << passed;
        return !passed.isEmpty();
    });
}

void GuardChooser::chooseOthers(const outline::Outline& outline)
{
    if (!m_failure.needsRun()) {
        // A program that has lost a procedure fails to link too, and no front end would notice.
        const bool links = diagnose(m_failure.original().observation).kind == FailureClass::LinkFailure;
        if ((m_guards.isEmpty() || (links && !has(Guard::Kind::Builds))) && m_failure.kind() == Failure::Kind::Build) {
            addFirstPassing(
                {{Guard::Kind::OwnBuild, m_failure.original().cellKey, HostForm::WithoutDirectives, {}, links},
                 {Guard::Kind::OwnBuild, m_failure.original().cellKey, HostForm::AsItIs, {}, links}},
                outline);
        }
        return;
    }
    const Variant variant = variantOf(outline);
    QList<Guard> references = passing(hostBuilds(outline), outline, variant);
    if (!m_guards.isEmpty() && !m_machine.targetNamed(m_guards[0].cellKey.target)->device) {
        references << m_guards[0];
    }
    QList<Guard> checked;
    QList<Guard> watched;
    for (const Guard& reference : std::as_const(references)) {
        for (const auto& [kind, flags] : checkersOf(reference.cellKey.toolchain, variant.program.language)) {
            checked << Guard{kind, reference.cellKey, reference.form, flags};
        }
        // Only a build that keeps its directives has private copies, which start without a value.
        watched.insert(reference.form == HostForm::WithoutDirectives ? watched.size() : 0,
                       Guard{Guard::Kind::Valgrind, reference.cellKey, reference.form, u"-O0"_s});
    }
    std::ranges::stable_sort(checked, {}, &Guard::kind);
    addFirstPassing(checked, outline);
    // The build with absurd values must never be the only reference.
    if (!addFirstPassing(watched.mid(0, 2), outline) && !has(Guard::Kind::Answers)) {
        m_guards = references.mid(0, 1) + m_guards;
    }
}

QStringList GuardChooser::sentences() const
{
    QStringList lines;
    std::ranges::transform(m_guards, std::back_inserter(lines), &Guard::sentence);
    if (!m_failure.needsRun() && !has(Guard::Kind::Builds) && !has(Guard::Kind::Parses)) {
        lines << u"No other compiler on %1 accepts the program, so none vouches that the result is legal. Read it."_s
                     .arg(m_machine.name);
    }
    for (const QString& objection :
         has(Guard::Kind::Sanitizers) && has(Guard::Kind::Valgrind) ? QStringList() : m_objections) {
        lines << u"The original is not clean, so the fault may be the program's own: "_s + objection;
    }
    if (m_failure.needsRun() && !std::ranges::contains(m_guards, HostForm::AsItIs, &Guard::form)) {
        lines
            << u"No other cell on %1 runs the program correctly as it is, so none vouches for its directives. Read them."_s
                   .arg(m_machine.name);
    }
    if (m_failure.needsRun() && !has(Guard::Kind::Sanitizers)) {
        lines << u"No sanitizers could be used."_s;
    }
    if (m_failure.needsRun() && !has(Guard::Kind::Valgrind)) {
        lines << u"Valgrind could not be used, so a read of an undefined value may go unnoticed."_s;
    }
    return lines;
}

} // namespace faultline::reduction
