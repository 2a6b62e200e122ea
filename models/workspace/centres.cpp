#include "models/workspace/centres.h"

#include "models/formats/machines/machinesfile.h"
#include "models/formats/textfile.h"
#include "models/remote/schedulers/scheduler.h"
#include "models/workspace/machines.h"

#include <QDir>
#include <QSettings>
#include <QUrl>

namespace faultline::centres {
namespace {

QSettings pastSurveys()
{
    return {machines::fileBeside(u"discovered.ini"_s), QSettings::IniFormat};
}

QString surveyKeyOf(const Machine& machine)
{
    return QString::fromUtf8(QUrl::toPercentEncoding(machine.name + u' ' + machine.ssh));
}

} // namespace

QString profileFolder()
{
    return machines::fileBeside(u"profiles"_s);
}

Result<Profile> readProfile(const QString& path)
{
    return readTextFile(path).and_then([&](const QString& text) {
        return parseProfile(QFileInfo(path).completeBaseName(), text).transform_error([&](const Error& error) {
            return Error{u"%1: %2."_s.arg(path, error.message)};
        });
    });
}

Profiles profiles()
{
    Profiles found;
    for (const QString& folder : {u":/profiles"_s, profileFolder()}) {
        for (const QFileInfo& file : QDir(folder).entryInfoList({u"*.json"_s}, QDir::Files)) {
            if (const Result<Profile> profile = readProfile(file.filePath())) {
                found.list.removeIf([&](const Profile& shipped) { return shipped.key == profile->key; });
                found.list << *profile;
            } else {
                found.errors << profile.error().message;
            }
        }
    }
    std::ranges::sort(found.list, {}, [](const Profile& profile) { return profile.title.toLower(); });
    return found;
}

Result<Profile> installProfile(const QString& path)
{
    return readProfile(path).and_then([&](const Profile& profile) -> Result<Profile> {
        const QString copy = QDir(profileFolder()).filePath(profile.key + u".json"_s);
        if (QFile::exists(copy) && readProfile(copy) != profile) {
            return fail(u"%1 exists and differs. Rename one of the two files."_s.arg(copy));
        }
        return readFileBytes(path)
            .and_then([&](const QByteArray& bytes) { return writeFileBytes(copy, bytes); })
            .transform([&] { return profile; });
    });
}

Result<> writeProfile(const Machine& machine, const QString& path)
{
    const Profile parent = profileOf(machine, profiles().list);
    Profile profile{.title = machine.name,
                    .hosts = parent.hosts,
                    .companions = parent.companions,
                    .machine = withoutProject(machine, schedulerFor(machine)->account())};
    profile.machine.ssh = machine.ssh.section(u'@', -1);
    profile.machine.sshOptions.clear();
    profile.machine.project.clear();
    return writeFileBytes(path, profileText(profile).toUtf8());
}

Machine startOf(const Machine& machine)
{
    return machine.ssh.isEmpty() && !QFile::exists(machines::filePath()) ? Machine{.name = machine.name} : machine;
}

Result<> save(const Discovery& discovery)
{
    const Machine chosen = discovery.machine();
    if (needsProject(chosen)) {
        return fail(lackOfProject);
    }
    const bool hasFile = QFile::exists(machines::filePath());
    const auto change = [&](QList<Machine>& all) -> Result<> {
        auto stored = std::ranges::find(all, chosen.name, &Machine::name);
        if (stored != all.end() && stored->ssh != chosen.ssh) {
            return fail(u"The machines file now has another host under the name %1."_s.arg(chosen.name));
        }
        stored = stored == all.end() ? all.insert(stored, chosen) : stored;
        *stored = discovery.addedTo(hasFile ? *stored : chosen);
        return {};
    };
    return machines::change(change).transform([&] { remember(discovery); });
}

DiscoveryContext contextOf(const Machine& machine)
{
    const QVariant seen = pastSurveys().value(surveyKeyOf(machine));
    return {.profiles = profiles().list,
            .seenBefore = seen.isValid() ? std::optional(seen.toString().split(u'\n')) : std::nullopt};
}

bool remember(const Discovery& discovery)
{
    // What an earlier survey saw is kept, since this one may have been cut short.
    QSettings settings = pastSurveys();
    const QString key = surveyKeyOf(discovery.machine());
    QStringList ids = settings.value(key).toString().split(u'\n', Qt::SkipEmptyParts) + discovery.candidateIds();
    ids.removeDuplicates();
    settings.setValue(key, ids.join(u'\n'));
    settings.sync();
    return settings.status() == QSettings::NoError;
}

} // namespace faultline::centres
