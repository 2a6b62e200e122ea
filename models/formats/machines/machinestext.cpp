// This file writes the machines file, and machinesfile.cpp reads it.
#include "models/formats/json.h"
#include "models/formats/machines/machinesfile.h"

namespace faultline {
namespace {

Json objectOf(const QMap<QString, QString>& map)
{
    Json object = Json::object();
    for (const auto& [key, value] : map.asKeyValueRange()) {
        object[key.toStdString()] = value;
    }
    return object;
}

Json jsonList(const QStringList& list)
{
    return std::vector<QString>(list.begin(), list.end());
}

void addUnlessEmpty(Json& entry, const Json& keys)
{
    for (const auto& [key, value] : keys.items()) {
        if (!value.empty() && value != Json(QString())) {
            entry[key] = value;
        }
    }
}

Json withOtherKeys(Json entry, const QString& otherKeys)
{
    if (!otherKeys.isEmpty()) {
        entry.update(Json::parse(otherKeys.toStdString()));
    }
    return entry;
}

Json ofTarget(const MachineTarget& target)
{
    Json entry{{"name", target.name}, {"device", target.device}};
    addUnlessEmpty(entry, {{"env", objectOf(target.env)},
                           {"unset", jsonList(target.unset)},
                           {"flags", objectOf(target.flags)},
                           {"launcher", target.launcher}});
    return withOtherKeys(entry, target.otherKeys);
}

Json ofInstall(const Install& install)
{
    Json entry{{"family", install.toolchain.family}, {"version", install.toolchain.version}};
    addUnlessEmpty(entry, {{"setup", install.setup}, {"version_command", install.versionCommand}});
    for (const auto& [language, key] : compilerKeys) {
        if (install.compilers.contains(language)) {
            entry[key] = install.compilers[language];
        }
    }
    entry["flags"] = Json::object();
    for (const auto& [model, flags] : install.flags.asKeyValueRange()) {
        entry["flags"][keyOf(model).toStdString()] = flags;
    }
    for (const auto& [scope, flags] : install.languageFlags.asKeyValueRange()) {
        if (install.flags.contains(scope.first)) {
            entry["flags"][flagsKeyOf(scope).toStdString()] = flags;
        }
    }
    if (install.targets) {
        entry["targets"] = jsonList(*install.targets);
    }
    return withOtherKeys(entry, install.otherKeys);
}

Json ofMachine(const Machine& machine)
{
    Json entry{{"name", machine.name}};
    addUnlessEmpty(entry,
                   {{"ssh", machine.ssh},
                    {"ssh_options", jsonList(machine.sshOptions)},
                    {"scheduler", machine.scheduler == SchedulerKind::Direct ? QString() : keyOf(machine.scheduler)},
                    {"scheduler_options", jsonList(machine.schedulerOptions)},
                    {"poll_seconds", machine.pollSeconds ? Json(*machine.pollSeconds) : Json()},
                    {"parallel", machine.parallel ? Json(*machine.parallel) : Json()},
                    {"memory_mib", machine.memoryMib ? Json(*machine.memoryMib) : Json()},
                    {"profile", machine.profile},
                    {"project", machine.project},
                    {"setup", machine.setup}});
    if (machine.workdir != Machine().workdir) {
        entry["workdir"] = machine.workdir;
    }
    entry["targets"] = Json::array();
    entry["toolchains"] = Json::array();
    std::ranges::transform(machine.targets, std::back_inserter(entry["targets"]), ofTarget);
    std::ranges::transform(machine.installs, std::back_inserter(entry["toolchains"]), ofInstall);
    return withOtherKeys(entry, machine.otherKeys);
}

} // namespace

QString machinesText(const QList<Machine>& machines, const QString& before)
{
    Json file = Json::parse(before.toStdString(), nullptr, false, /*ignore_comments=*/true);
    if (!file.is_object()) {
        file = Json::object();
    }
    file["machines"] = Json::array();
    std::ranges::transform(machines, std::back_inserter(file["machines"]), ofMachine);
    return QString::fromStdString(file.dump(2)) + u'\n';
}

QString profileText(const Profile& profile)
{
    Json companions = Json::object();
    for (const auto& [release, modules] : profile.companions.asKeyValueRange()) {
        companions[release.toStdString()] = jsonList(modules);
    }
    Json file{{"title", profile.title}, {"tried", profile.tried}};
    addUnlessEmpty(file, {{"source", profile.source},
                          {"advice", profile.advice},
                          {"hosts", jsonList(profile.hosts)},
                          {"companions", companions}});
    file["machine"] = ofMachine(profile.machine);
    file["machine"].erase("profile");
    return QString::fromStdString(file.dump(2)) + u'\n';
}

QString discoveryJson(const Discovery& discovery)
{
    const QueueOffer& offer = discovery.survey().offer;
    Json found{{"scheduler", keyOf(offer.scheduler)},  {"queues", Json::array()},
               {"accounts", jsonList(offer.accounts)}, {"targets", Json::array()},
               {"compilers", Json::array()},           {"notes", jsonList(discovery.notes())}};
    for (const QueueInfo& queue : offer.queues) {
        found["queues"].push_back({{"name", queue.name},
                                   {"default", queue.isDefault},
                                   {"gpus", queue.gpus},
                                   {"seconds", queue.timeLimit ? Json(queue.timeLimit->count()) : Json()}});
    }
    for (const Discovery::TargetChoice& choice : discovery.targets()) {
        found["targets"].push_back(
            {{"name", choice.target.name}, {"found", choice.origin}, {"chosen", choice.isTicked}});
    }
    for (const Candidate& candidate : discovery.candidates()) {
        found["compilers"].push_back(
            {{"family", candidate.toolchain.family},
             {"version", candidate.toolchain.version},
             {"found", candidate.origin()},
             {"new", candidate.isNew},
             {"added", candidate.isAdded},
             {"chosen", candidate.isTicked},
             {"works", candidate.results.isEmpty() ? Json() : Json(!candidate.workingEntries().isEmpty())},
             {"failures", jsonList(candidate.failures())}});
    }
    const Json file{{"machines", Json::array({ofMachine(discovery.addedTo(discovery.machine()))})}, {"found", found}};
    return QString::fromStdString(file.dump(2)) + u'\n';
}

bool hasComments(const QString& text)
{
    return !Json::accept(text.toStdString());
}

} // namespace faultline
