#include "models/formats/machines/machinesfile.h"

#include "models/formats/machines/jsonnode.h"

#include <QRegularExpression>

namespace faultline {
namespace {

using Node = JsonNode;

MachineTarget readTarget(const Node& node)
{
    static const QRegularExpression variable(uR"(\A[A-Za-z_]\w*\z)"_s);
    MachineTarget target{.name = node.required("name").name(), .device = node.required("device").flag()};
    node.read("env", target.env, &Node::textsByKey);
    node.read("unset", target.unset, &Node::texts);
    node.read("flags", target.flags, &Node::textsByKey);
    node.read("launcher", target.launcher, &Node::text);
    for (const QString& name : target.env.keys() + target.unset) {
        if (!name.contains(variable)) {
            node.complain(u"names “%1”, which cannot be an environment variable"_s.arg(name));
        }
    }
    return target;
}

Install readInstall(const Node& node, const Machine& machine)
{
    Install install{.toolchain = {node.required("family").name(), node.required("version").name()}};
    node.read("setup", install.setup, &Node::text);
    node.read("version_command", install.versionCommand, &Node::text);
    node.read("targets", install.targets, &Node::texts);
    for (const auto& [language, key] : compilerKeys) {
        if (const std::optional<Node> compiler = node.optional(key)) {
            install.compilers[language] = compiler->name();
        }
    }
    if (install.compilers.isEmpty()) {
        node.complain(u"needs one of “fc”, “cc” and “cxx”"_s);
    }
    const QMap<QString, QString> flags = node.required("flags").textsByKey();
    for (const auto& [key, value] : flags.asKeyValueRange()) {
        if (const std::optional<Model> model = fromKey<Model>(key); model && model != Model::None) {
            install.flags[*model] = value;
        } else if (const auto scope = modelAndLanguageIn(key)) {
            if (!flags.contains(keyOf(scope->first))) {
                node.complain(u"has flags for “%1”, and so needs “%2” too"_s.arg(key, keyOf(scope->first)));
            }
            install.languageFlags[*scope] = value;
        }
    }
    for (const QString& target : install.targets.value_or(QStringList())) {
        if (!machine.targetNamed(target)) {
            node.complain(u"builds for “%1”, which is not among the machine's targets"_s.arg(target));
        }
    }
    return install;
}

Machine readMachine(const Node& node)
{
    Machine machine{.name = node.required("name").name()};
    node.read("ssh", machine.ssh, &Node::name);
    node.read("ssh_options", machine.sshOptions, &Node::texts);
    node.read("workdir", machine.workdir, &Node::text);
    node.read("scheduler_options", machine.schedulerOptions, &Node::texts);
    node.read("setup", machine.setup, &Node::text);
    node.read("poll_seconds", machine.pollSeconds, &Node::seconds);
    node.read("parallel", machine.parallel, [](const Node& value) { return value.count(mostWorkers); });
    node.read("memory_mib", machine.memoryMib, [](const Node& value) { return value.count(1 << 30); });
    node.read("profile", machine.profile, &Node::text);
    node.read("project", machine.project, &Node::text);
    node.read("scheduler", machine.scheduler, [](const Node& name) {
        const std::optional<SchedulerKind> kind = fromKey<SchedulerKind>(name.text());
        if (!kind) {
            name.complain(u"must be one of: "_s + keysOf<SchedulerKind>().join(u", "_s));
        }
        return *kind;
    });
    for (const Node& item : node.required("targets").items()) {
        MachineTarget target = readTarget(item);
        if (machine.targetNamed(target.name)) {
            item.complain(u"repeats the target “%1”"_s.arg(target.name));
        }
        target.otherKeys = item.noteOtherKeys(u"name device env unset flags launcher"_s, machine.warnings);
        machine.targets << target;
    }
    for (const Node& item : node.required("toolchains").items()) {
        machine.installs << readInstall(item, machine);
        machine.installs.last().otherKeys =
            item.noteOtherKeys(u"family version fc cc cxx flags setup version_command targets"_s, machine.warnings);
        item.required("flags").noteOtherKeys(u"omp acc omp+acc omp/fc omp/cc omp/cxx acc/fc acc/cc acc/cxx"_s,
                                             machine.warnings);
    }
    for (const MachineTarget& target : std::as_const(machine.targets)) {
        for (const QString& family : target.flags.keys()) {
            if (!std::ranges::contains(machine.installs, family,
                                       [](const Install& install) { return install.toolchain.family; })) {
                machine.warnings << u"The target %1 has flags for “%2”, and no toolchain is of that family."_s.arg(
                    target.name, family);
            }
        }
    }
    machine.otherKeys = node.noteOtherKeys(
        u"name ssh ssh_options workdir scheduler scheduler_options poll_seconds parallel memory_mib profile project setup targets toolchains"_s,
        machine.warnings);
    return machine;
}

} // namespace

Result<QList<Machine>> parseMachines(const QString& text)
{
    return readTypedJson(text, [](const Node& file) {
        QList<Machine> machines;
        for (const Node& item : file.required("machines").items()) {
            const Machine machine = readMachine(item);
            if (std::ranges::contains(machines, machine.name, &Machine::name)) {
                item.complain(u"repeats the name “%1”"_s.arg(machine.name));
            }
            machines << machine;
        }
        return machines;
    });
}

Result<Profile> parseProfile(const QString& key, const QString& text)
{
    return readTypedJson(text, [&](const Node& file) {
        Profile profile{
            .key = key, .title = file.required("title").name(), .machine = readMachine(file.required("machine"))};
        file.read("source", profile.source, &Node::text);
        file.read("tried", profile.tried, &Node::flag);
        file.read("advice", profile.advice, &Node::text);
        file.read("hosts", profile.hosts, &Node::texts);
        file.read("companions", profile.companions, &Node::listsByKey);
        file.noteOtherKeys(u"title source tried advice hosts companions machine"_s, profile.machine.warnings);
        profile.machine.profile = key;
        return profile;
    });
}

} // namespace faultline
