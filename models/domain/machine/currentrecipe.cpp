#include "models/domain/machine/currentrecipe.h"

#include "models/domain/machine/compilerflags.h"
#include "models/domain/program/revision.h"

namespace faultline {
namespace {

const QString otherLimits = u"other limits"_s;

QString machineAndCell(const Run& run)
{
    return run.machine + u'\n' + run.cellKey.label();
}

QString changeBetween(const Conditions& then, const Conditions& now)
{
    if (then.familyFlags != now.familyFlags) {
        return u"other flags for this toolchain"_s;
    }
    if (then.variables != now.variables) {
        return u"other variables"_s;
    }
    if (then.buildFolder != now.buildFolder) {
        return u"another build folder"_s;
    }
    return then == now ? QString() : otherLimits;
}

QString deviceChange(bool isDevice)
{
    return isDevice ? u"its target was not marked as a device"_s : u"its target was marked as a device"_s;
}

QString changeBetween(const MachineSetup& then, const MachineSetup& now)
{
    if (then.device != now.device) {
        return deviceChange(now.device);
    }
    const auto parts = {std::pair(then.toolchainFlags != now.toolchainFlags, u"the toolchain's flags have"),
                        {then.targetFlags != now.targetFlags, u"the target's flags have"},
                        {then.variables != now.variables, u"the target's variables have"},
                        {then.compilers != now.compilers, u"the compiler's command has"},
                        {then.launcher != now.launcher, u"the launcher has"},
                        {then.code != now.code, u"the set-up commands have"}};
    for (const auto& [differs, what] : parts) {
        if (differs) {
            return QString::fromUtf16(what) + u" changed"_s;
        }
    }
    return {};
}

/// Commands quote their words, and spell `~` as `$HOME`. This returns the words without either.
QStringList plainWords(QString text)
{
    static const QRegularExpression spelling(uR"(["'\\~]|\$HOME|\b(?:FC|CC|CXX|LDLIBS)=)"_s);
    return text.remove(spelling).simplified().split(u' ', Qt::SkipEmptyParts);
}

/// Returns true if `words` has all of `wanted`, in that order. Libraries may stand anywhere, since they are moved.
bool hasInOrder(const QStringList& words, const QString& wanted)
{
    qsizetype next = 0;
    for (const QString& word : plainWords(wanted)) {
        const qsizetype found = words.indexOf(word, isLibrary(word) ? 0 : next);
        if (found < 0) {
            return false;
        }
        next = isLibrary(word) ? next : found + 1;
    }
    return true;
}

/// A run from workspace format 1 records only its commands, which start with the set-up code. This compares them with
/// the machine as it is now. Only a removed variable, launcher or set-up command goes unnoticed.
QString changeInCommands(const Run& run, const MachineSetup& now, const Reproducer& program)
{
    if (now.device && !run.commands.contains(u"OMP_TARGET_OFFLOAD")) {
        return deviceChange(true);
    }
    if (!run.commands.startsWith(now.code)) {
        return u"the set-up commands have changed"_s;
    }
    const QStringList words = plainWords(run.commands.mid(now.code.size()));
    const auto isThere = [&](const QString& wanted) { return hasInOrder(words, wanted); };
    if (!std::ranges::all_of(now.compilers, isThere) || !isThere(now.launcher)) {
        return u"the compiler's command or the launcher has changed"_s;
    }

    const Conditions conditions = run.conditions.value_or(Conditions());
    const QString machineFlags = now.toolchainFlags + u' ' + now.targetFlags;
    QStringList sources = now.compilers + now.variables + conditions.variables;
    sources << machineFlags << now.launcher << run.flags << run.variant << conditions.familyFlags << program.build
            << program.run << program.launcher << u"-c -o -ec"_s;
    std::ranges::transform(program.files, std::back_inserter(sources), &SourceFile::flags);
    const QStringList known = plainWords(sources.join(u' '));
    const auto wasRemoved = [&](const QString& word) { return word.startsWith(u'-') && !known.contains(word); };
    // Own steps are also given the compilers of other languages, whose options are not known here.
    if (!isThere(machineFlags) || (program.commands().isEmpty() && std::ranges::any_of(words, wasRemoved))) {
        return u"the machine's flags have changed"_s;
    }
    const QString overrides = u' ' + conditions.variables.join(u' ') + u' ' + run.variant;
    for (const QString& variable : now.variables) {
        if (!isThere(variable) && !overrides.contains(u' ' + variable.section(u'=', 0, 0) + u'=')) {
            return u"the target's variables have changed"_s;
        }
    }
    return {};
}

/// Returns true if a step that took this long under one time limit could end differently under another.
bool dependsOnLimit(bool timedOut, int milliseconds, int then, int now)
{
    return timedOut ? now > then : now < then && milliseconds >= qint64(now) * 1000;
}

} // namespace

Conditions conditionsOf(const Variant& variant, const Toolchain& toolchain, const QString& env)
{
    return {.familyFlags = variant.extras.flagsFor(toolchain),
            .variables = variant.extras.variables,
            .buildFolder = variant.extras.buildFolderFor(env),
            .compileSeconds = variant.check.compileSeconds,
            .runSeconds = variant.check.runSeconds,
            .memoryMib = variant.check.memoryMib};
}

CurrentRecipe::CurrentRecipe(Variant variant, QString revision, const QList<Run>& runs, const QList<Machine>& machines,
                             const Check& rowsCheck, const std::optional<Extras>& rowsExtras)
    : m_variant(std::move(variant)),
      m_revision(std::move(revision)),
      m_rowsCompileSeconds(rowsCheck.compileSeconds),
      m_rowsRunSeconds(rowsCheck.runSeconds),
      m_rowsHaveOtherExtras(rowsExtras && rowsExtras != m_variant.extras)
{
    QHash<QString, const Run*> latestRuns; // There is one for each machine and cell.
    for (const Run& run : runs) {
        if (run.isImported() || run.revision != m_revision) {
            continue;
        }
        const QString key = machineAndCell(run);
        latestRuns[key] = &run;
        // A set-up that gave only void runs was probably a mistake. But it does say that the target is a device.
        if (run.setup && (!run.isVoid() || isInconclusive(run.voidCause) || !m_setups.contains(key))) {
            m_setups[key] = *run.setup;
        } else if (run.setup) {
            m_setups[key].device |= run.setup->device;
        }
    }
    for (const auto& [key, run] : std::as_const(latestRuns).asKeyValueRange()) {
        const auto machine = std::ranges::find(machines, run->machine, &Machine::name);
        if (const std::optional<MachineSetup> configured =
                machine == machines.end() ? std::nullopt : machine->setupFor(run->cellKey, m_variant.program)) {
            m_setups[key] = *configured;
        }
    }
    if (!latestRuns.isEmpty()) {
        m_sourceHash = sourceHashOf(m_variant.program.files);
    }
}

QString CurrentRecipe::whyStale(const Run& run) const
{
    const QString change = changeInFinding(run);
    return change.isEmpty() ? changeInSetup(run) : change;
}

bool CurrentRecipe::differsOnlyInLimits(const Run& run) const
{
    if (!run.conditions || changeInFinding(run) != otherLimits || !changeInSetup(run).isEmpty()) {
        return false;
    }
    // A hang is in doubt only once its own time limit has been raised.
    const Check& now = m_variant.check;
    switch (run.observation.stage) {
    case Stage::CompileTimeout: return now.compileSeconds <= run.conditions->compileSeconds;
    case Stage::RunTimeout: return now.runSeconds <= run.conditions->runSeconds;
    default: return true;
    }
}

QString CurrentRecipe::changeInFinding(const Run& run) const
{
    if (run.revision != m_revision) {
        return u"an older program"_s;
    }
    if (run.flags != m_variant.flags) {
        return u"other flags"_s;
    }
    if (run.isImported() && m_rowsHaveOtherExtras) {
        return u"other variables or flags for one family"_s;
    }
    if (run.isImported()) {
        const Stage stage = run.observation.stage;
        const Check& now = m_variant.check;
        const bool differs =
            dependsOnLimit(stage == Stage::CompileTimeout, run.compileMs, m_rowsCompileSeconds, now.compileSeconds) ||
            dependsOnLimit(stage == Stage::RunTimeout, run.runMs, m_rowsRunSeconds, now.runSeconds);
        return differs ? otherLimits : QString();
    }
    if (!run.conditions) {
        return {};
    }
    // A revision assumes the source form that a file's name implies. If flags choose another form, every byte counts.
    if (run.setup && run.sourceHash != m_sourceHash &&
        changesSourceForm((run.setup->compilers + QStringList{run.flags, run.conditions->familyFlags,
                                                              run.setup->toolchainFlags, run.setup->targetFlags})
                              .join(u' '))) {
        return u"an older program"_s;
    }
    return changeBetween(*run.conditions, conditionsOf(m_variant, run.cellKey.toolchain, run.env));
}

QString CurrentRecipe::changeInSetup(const Run& run) const
{
    if (run.isImported()) {
        return {};
    }
    if (!run.setup && m_withdrawn.contains(run.id)) {
        return u"your colleague's machine is now set up differently"_s;
    }
    const auto now = m_setups.constFind(machineAndCell(run));
    if (now == m_setups.cend()) {
        return {};
    }
    return run.setup ? changeBetween(*run.setup, *now) : changeInCommands(run, *now, m_variant.program);
}

} // namespace faultline
