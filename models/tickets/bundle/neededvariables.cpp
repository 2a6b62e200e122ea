#include "models/tickets/bundle/neededvariables.h"

#include "models/domain/base/shell.h"
#include "models/domain/base/text.h"

namespace faultline::tickets {
namespace {

const QRegularExpression searchPath(uR"(\A(?:PATH|LD_LIBRARY_PATH|LIBRARY_PATH|CPATH)\z)"_s);
/// Every login or job has its own values of these.
const QRegularExpression ofEveryLogin(
    uR"(\A(?:HOME|USER|LOGNAME|SHELL|PWD|OLDPWD|TMPDIR|HOSTNAME|RANDOM|SECONDS|LINENO|PPID|E?UID|IFS|PIPESTATUS|BASH\w*|_|)"
    R"((?:SLURM|FLUX|PBS|PALS)_\w+)\z)"_s);

bool mentions(const QString& commands, const QString& name)
{
    return commands.contains(QRegularExpression(uR"(\$\{?%1\b)"_s.arg(name)));
}

/// Returns true if the commands give the variable a value, or remove it, without looking at the one that it had.
bool overrides(const QString& commands, const QString& name)
{
    const QRegularExpression setting(uR"((?:^|\s)%1=(?!\S*\$\{?%1\b)|^unset (?:\w+ )*%1\b)"_s.arg(name),
                                     QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = setting.match(commands);
    return match.hasMatch() && !mentions(commands.first(match.capturedStart()), name);
}

/// Returns true for a variable or folder of a GPU's toolkit, in a run that had no use for one.
bool isOfUnusedToolkit(const QString& text, const Run& run)
{
    static const QRegularExpression toolkit(uR"(\A(?:CUDA|ROCM|HIP)_|/(?:cuda|rocm)[\d.-]*/)"_s);
    static const QRegularExpression forGpu(uR"(offload|targets=|cuda|hip|gpu|rocm|amd|\bnv|\.cu\b)"_s, anyCase);
    static const QRegularExpression forHostDevice(uR"(-fopenmp-targets=(?:x86_64|aarch64)\S*|OMP_TARGET_OFFLOAD)"_s);
    const bool isOnHost = run.setup && (!run.setup->device || run.commands.contains(u"-fopenmp-targets=x86_64"));
    return text.contains(toolkit) && isOnHost && !QString(run.commands).remove(forHostDevice).contains(forGpu);
}

bool mayMatter(const QString& name, const Run& run, const Reproducer& program)
{
    static const QRegularExpression gpuChoice(uR"(_VISIBLE_DEVICES\z|\A(?:GPU_DEVICE_ORDINAL|ZE_AFFINITY_MASK)\z)"_s);
    static const QRegularExpression forMake(uR"(\A(?:F|C|CXX|LD)FLAGS\z)"_s);
    static const QRegularExpression descriptive(uR"(_VER(?:SION)?\z|\ANV_(?:CUD|LIB|NV))"_s);
    static const QRegularExpression ofModules(
        uR"(\A(?:PE_ENV|CRAYPE_|CRAY_CPU|CRAY_ACCEL|NVHPC)|_(?:PREFIX|DIR|PATH|HOME|ROOT|OPTS|SHARE)\z)"_s);
    static const QRegularExpression steering(
        uR"(\A(?:OMPX?|ACC|GOMP|GOACC|GCN|KMP|LIBOMP[A-Z]*|HSA|CRAY_(?:ACC|OMP)|(?:NV|NVCOMPILER)_(?:ACC|OMP)|GFORTRAN|CCC)_)"_s);
    if (name.contains(ofEveryLogin) || name.contains(gpuChoice) || overrides(run.commands, name)) {
        return false;
    }
    if (name.contains(searchPath)) {
        return run.environment.inherited.has_value();
    }
    // An older run does not say which variables its set-up made.
    if (!run.environment.inherited && loadsModules(run.commands)) {
        return name.contains(steering);
    }
    if (mentions(run.commands, name)) {
        return true;
    }
    if (name.contains(forMake)) {
        return !program.build.isEmpty();
    }
    return !name.contains(descriptive) && !isOfUnusedToolkit(name, run) &&
           !(name.contains(ofModules) && loadsModules(run.commands));
}

/// The system searches its own folders anyway, and where modules are loaded, they add the centre's.
QString exportOfSearchPath(const QString& name, const QString& value, const Run& run)
{
    static const QRegularExpression ofSystem(uR"(\A(?:/usr(?:/local)?)?/(?:s?bin|lib|lib64|include)/?\z)"_s);
    static const QRegularExpression ofCentre(u"^/(?:opt|usr|sw|appl|soft)/"_s);
    QStringList folders = value.split(u':', Qt::SkipEmptyParts);
    folders.removeIf([&](const QString& folder) {
        return folder.contains(ofSystem) || (name != u"PATH" && isOfUnusedToolkit(folder, run)) ||
               (folder.contains(ofCentre) && loadsModules(run.commands));
    });
    return folders.isEmpty() ? QString() : uR"(export %1=%2:"$%1")"_s.arg(name, shell::literal(folders.join(u':')));
}

} // namespace

bool loadsModules(const QString& code)
{
    static const QRegularExpression command(uR"((?:^|[;&|] *)\s*(?:module|ml|source|\.|spack|conda|eval) )"_s,
                                            QRegularExpression::MultilineOption);
    return code.contains(command);
}

QStringList inheritedExports(const Run& run, const Reproducer& program)
{
    static const QRegularExpression assignment(uR"(\A([A-Za-z_]\w*)=(.*)\z)"_s);
    QStringList exports;
    for (const QString& variable : run.environment.inherited.value_or(run.environment.variables)) {
        const QRegularExpressionMatch match = assignment.match(variable);
        const QString name = match.captured(1);
        if (match.hasMatch() && mayMatter(name, run, program)) {
            exports << (name.contains(searchPath) ? exportOfSearchPath(name, match.captured(2), run)
                                                  : u"export %1=%2"_s.arg(name, shell::literal(match.captured(2))));
        }
    }
    exports.removeAll(QString());
    return exports;
}

QStringList withheldVariablesOf(const Run& run)
{
    static const QRegularExpression bareName(uR"(\A[A-Za-z_]\w*\z)"_s);
    QStringList names = run.environment.inherited.value_or(QStringList()).filter(bareName);
    names.removeIf([&](const QString& name) { return name.contains(ofEveryLogin) || overrides(run.commands, name); });
    return names;
}

bool mayRedirectTools(const QString& statement)
{
    static const QRegularExpression setting(
        uR"(\Aexport (?!\w*(?:PATH|PREFIX|ENV|PRELOAD|AUDIT|LIB|LIBRARIES|HOME|DIR|ROOT)=)\w+='?[\w,:{}()+-]*'?\z)"_s);
    static const QRegularExpression folders(
        uR"re(\Aexport \w+='?(?::?/(?!proc/|dev/)(?:(?!\.\.)[^:'])*+)++'?(?::"\$\w+")?\z)re"_s);
    return !statement.contains(setting) && !statement.contains(folders);
}

QStringList unsetVariablesIn(const QStringList& statements)
{
    // Single quotes and a default, as in ${X:-1}, make a variable one that need not be set.
    static const QRegularExpression token(
        uR"('[^']*+'|\\.|\$(?|([A-Za-z_]\w*+)|\{([A-Za-z_]\w*+)\})|(?|(?<![\w-])([A-Za-z_]\w*+)=|\b(?:for|read) (\w+)))"_s);
    QStringList unset;
    QSet<QString> assigned;
    for (const QRegularExpressionMatch& match : token.globalMatch(statements.join(u'\n'))) {
        assigned << match.captured(2);
        if (const QString name = match.captured(1);
            !name.isEmpty() && !assigned.contains(name) && !name.contains(ofEveryLogin) && !name.contains(searchPath)) {
            appendOnce(unset, name);
        }
    }
    return unset;
}

} // namespace faultline::tickets
