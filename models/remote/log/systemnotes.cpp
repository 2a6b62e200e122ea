#include "models/remote/log/systemnotes.h"

#include "models/domain/base/text.h"

namespace faultline {
namespace {

/// Holds the lines of the notes by their labels.
using Notes = QHash<QString, QStringList>;

/// Returns the value of the first line such as `KEY="value"` or `KEY : value`.
QString fieldIn(const QStringList& lines, const QString& key)
{
    static const QRegularExpression field(uR"(\A([^:=]*?)\s*[:=]\s*["']?(.*?)["']?\z)"_s);
    for (const QString& line : lines) {
        if (const QRegularExpressionMatch match = line.startsWith(key) ? field.match(line) : QRegularExpressionMatch();
            match.capturedView(1) == key) {
            return match.captured(2).simplified();
        }
    }
    return {};
}

QString systemIn(const Notes& notes)
{
    const QString kernel = notes[u"kernel"_s].value(0).trimmed();
    QStringList parts{fieldIn(notes[u"os"_s], u"PRETTY_NAME"_s), kernel.isEmpty() ? kernel : u"Linux "_s + kernel,
                      notes[u"architecture"_s].value(0).trimmed()};
    parts.removeAll(QString());
    return parts.join(u", "_s);
}

/// An x86 kernel gives a model name, a POWER kernel a "cpu", and an Arm kernel only numbers.
QString cpuIn(const QStringList& lines)
{
    const QString model = fieldIn(lines, u"model name"_s);
    const QString name = model.isEmpty() ? fieldIn(lines, u"cpu"_s) : model;
    const QString part = fieldIn(lines, u"CPU part"_s);
    return name.isEmpty() && !part.isEmpty()
               ? u"Arm, implementer %1, part %2"_s.arg(fieldIn(lines, u"CPU implementer"_s), part)
               : name;
}

/// On a node with both vendors' drivers, the GPU that the run saw decides.
QString driverIn(const Notes& notes, const QString& gpu)
{
    static const QRegularExpression reported(uR"(\(driver ([\d.]+)\))"_s);
    if (const QRegularExpressionMatch match = reported.match(gpu); match.hasMatch()) {
        return match.captured(1);
    }
    return (notes[u"amdgpu"_s] + notes[u"nvidia"_s]).value(0).trimmed();
}

/// A set-up may mention any variable of the login, such as a proxy with its password. Only a folder or a short word is
/// surely no secret.
bool mayBeSecret(const QString& variable)
{
    static const QRegularExpression telling(uR"(\A\w*(?:PASS|PIN|PAT\b|AUTH|CRED|LICEN|PROXY)\w*=)"_s, anyCase);
    static const QRegularExpression plain(uR"(\A\w+=(?:[\w.]{0,8}|/[\w./:+-]*)\z)"_s);
    return variable.contains(telling) || !variable.contains(plain);
}

QStringList inheritedAmong(const QStringList& variables, const Notes& notes)
{
    static const QStringList searchPaths{u"PATH"_s, u"LD_LIBRARY_PATH"_s, u"LIBRARY_PATH"_s, u"CPATH"_s};
    const QStringList login = notes[u"login"_s];
    const QString compilerFolder = notes[u"compiler"_s].value(0).section(u'/', 0, -2);
    QStringList inherited;
    for (const QString& variable : variables) {
        const QString name = variable.section(u'=', 0, 0);
        if (!searchPaths.contains(name)) {
            inherited << (login.contains(variable) ? QStringList{variable} : QStringList());
            continue;
        }
        const auto before =
            std::ranges::find_if(login, [&](const QString& old) { return old.startsWith(name + u'='); });
        QStringList folders =
            before == login.end() ? QStringList() : before->section(u'=', 1).split(u':', Qt::SkipEmptyParts);
        const QStringList now = variable.section(u'=', 1).split(u':');
        folders.removeIf([&](const QString& folder) {
            return !now.contains(folder) ||
                   (name == u"PATH" && folder != compilerFolder && folder != compilerFolder + u'/');
        });
        folders.removeDuplicates();
        if (!folders.isEmpty()) {
            inherited << name + u'=' + folders.join(u':');
        }
    }
    // What only the set-up or the program's own steps mention is not among the run's variables. If its value may be
    // secret, its bare name is kept.
    for (const QString& name : notes[u"named"_s].value(0).split(u' ', Qt::SkipEmptyParts)) {
        const auto isIt = [&](const QString& variable) { return variable.startsWith(name + u'='); };
        if (std::ranges::none_of(variables, isIt)) {
            const auto found = std::ranges::find_if(login, isIt);
            inherited << (found == login.end() ? QStringList() : QStringList{mayBeSecret(*found) ? name : *found});
        }
    }
    return inherited;
}

} // namespace

void addSystemNotes(RunEnvironment& environment, const QString& notes)
{
    Notes byLabel;
    for (const QString& line : notes.split(u'\n')) {
        const qsizetype blank = line.indexOf(u' ');
        byLabel[line.left(blank)] << (blank < 0 ? QString() : line.mid(blank + 1));
    }
    environment.system = systemIn(byLabel);
    environment.cpu = cpuIn(byLabel[u"cpu"_s]);
    environment.driver = driverIn(byLabel, environment.gpu);
    environment.rocm = byLabel[u"rocm"_s].value(0).trimmed();
    // A compiler that could not be started has printed a complaint instead.
    const QString details = byLabel[u"details"_s].join(u'\n').trimmed();
    environment.compilerDetails = details.count(u'\n') >= 2 ? details : QString();
    environment.inherited = inheritedAmong(environment.variables, byLabel);
}

} // namespace faultline
