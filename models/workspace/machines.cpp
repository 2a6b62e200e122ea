#include "models/workspace/machines.h"

#include "models/domain/base/sha256.h"
#include "models/formats/machines/machinesfile.h"
#include "models/formats/machines/sshconfig.h"
#include "models/formats/textfile.h"
#include "models/remote/thiscomputer.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

namespace faultline::machines {
namespace {

Result<QList<Machine>> parse(const QString& text)
{
    return parseMachines(text).transform_error(
        [](const Error& error) { return Error{u"%1: %2."_s.arg(filePath(), error.message)}; });
}

/// A file that has been made, but has nothing in it yet, has no machines.
Result<QString> fileText()
{
    return readFileBytes(filePath()).and_then([](const QByteArray& bytes) {
        return bytes.trimmed().isEmpty() ? machinesText({}) : decodeText(filePath(), bytes);
    });
}

} // namespace

QString fileBeside(const QString& name)
{
    return QFileInfo(filePath()).dir().filePath(name);
}

QString filePath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + u"/faultline/machines.json"_s;
}

Result<QList<Machine>> load()
{
    return text().and_then(parse);
}

Configured configured()
{
    thread_local Configured last;
    if (!QFile::exists(filePath())) {
        return last = {};
    }
    const Result<QString> content = fileText();
    const QString digest = sha256HexOf(content.value_or(QString()).toUtf8());
    if (digest != last.digest) {
        const Result<QList<Machine>> parsed = content.and_then(parse);
        if (!parsed) {
            return {last.machines, last.digest, parsed.error().message};
        }
        last = {*parsed, digest};
    }
    return last;
}

QDateTime lastChange()
{
    return QFileInfo(filePath()).lastModified();
}

Result<Machine> named(const QList<Machine>& machines, const QString& name)
{
    QStringList names;
    for (const Machine& machine : machines) {
        if (machine.name == name) {
            return machine;
        }
        names << machine.name;
    }
    if (!QFile::exists(filePath())) {
        return fail(
            u"No machine is named “%1”: %2 does not exist. Without it there is only “local”."_s.arg(name, filePath()));
    }
    return fail(u"No machine is named “%1” in %2, which has: %3."_s.arg(
        name, filePath(), names.isEmpty() ? u"none"_s : names.join(u", "_s)));
}

Result<QString> text()
{
    return QFile::exists(filePath()) ? fileText() : machinesText({detectThisComputer()});
}

Result<> save(const QString& text)
{
    return parse(text).and_then([&](const QList<Machine>&) { return writeFileBytes(filePath(), text.toUtf8()); });
}

Result<> change(const Change& change)
{
    const Result<QString> before = text();
    Result<QList<Machine>> machines = before.and_then(parse);
    return machines.and_then(change).and_then([&]() -> Result<> {
        const QString after = machinesText(*machines, *before);
        if (const Result<QList<Machine>> valid = parseMachines(after); !valid) {
            return fail(valid.error().message + u'.');
        }
        const QString copy = u"%1.%2.bak"_s.arg(filePath(), QDateTime::currentDateTime().toString(u"yyyyMMdd-HHmmss"));
        return (hasComments(*before) ? writeFileBytes(copy, before->toUtf8()) : Result<>()).and_then([&] {
            return writeFileBytes(filePath(), after.toUtf8());
        });
    });
}

Change to(const QString& name, std::function<void(Machine&)> change)
{
    return [name, change = std::move(change)](QList<Machine>& machines) {
        return named(machines, name).transform([&](const Machine&) {
            change(*std::ranges::find(machines, name, &Machine::name));
        });
    };
}

Change toEntriesOf(const Machine& machine)
{
    return [machine](QList<Machine>& machines) -> Result<> {
        auto known = std::ranges::find(machines, machine.name, &Machine::name);
        known = known == machines.end() ? machines.insert(known, machine) : known;
        known->targets = machine.targets;
        known->installs = machine.installs;
        return {};
    };
}

Machine entryFor(const QString& host, const QList<Machine>& machines)
{
    static const QRegularExpression firstName(uR"(\A(?:login\d*\.)?([A-Za-z][\w-]*)(?:\.|\z))"_s);
    const QString bare = host.section(u'@', -1);
    const QString shortName = firstName.match(bare).captured(1);
    const QString stem = host.isEmpty() ? u"local"_s : shortName.isEmpty() ? bare : shortName;
    Machine machine{.name = stem, .ssh = host};
    for (int number = 2; std::ranges::contains(machines, machine.name, &Machine::name); ++number) {
        machine.name = u"%1-%2"_s.arg(stem, QString::number(number));
    }
    return machine;
}

QStringList sshHosts()
{
    return sshAliases(QDir::home().filePath(u".ssh"_s));
}

} // namespace faultline::machines
