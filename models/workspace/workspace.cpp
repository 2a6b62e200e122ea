#include "models/workspace/workspace.h"

#include "models/domain/planning/workload.h"
#include "models/formats/specpdf.h"
#include "models/store/contents.h"
#include "models/store/newsrecords.h"
#include "models/store/packedmatrices.h"
#include "models/store/records.h"
#include "models/store/searchindex.h"
#include "models/store/sources.h"
#include "models/store/specifications.h"
#include "models/workspace/machines.h"
#include "models/workspace/sharing/waiting.h"
#include "models/workspace/snapshots.h"
#include "models/workspace/transfer/exporting.h"

#include <QProcess>
#include <QSettings>

#include <pwd.h>
#include <unistd.h>

namespace faultline {
namespace {

/// Returns the name that the user's commits carry, or else the login name.
QString usualAuthor()
{
    constexpr int patienceMs = 2000;
    QProcess git;
    git.start(u"git"_s, {u"config"_s, u"--global"_s, u"--includes"_s, u"user.name"_s});
    git.waitForFinished(patienceMs);
    if (QString name = QString::fromUtf8(git.readAllStandardOutput()).simplified(); !name.isEmpty()) {
        return name;
    }
    const passwd* account = getpwuid(getuid());
    return account ? QString::fromLocal8Bit(account->pw_name) : u"unknown"_s;
}

QSettings personalSettings()
{
    return {machines::fileBeside(u"personal.ini"_s), QSettings::IniFormat};
}

constexpr qsizetype mostRowsPatched = 64; ///< Beyond this, reading the whole list again is about as fast.

Result<Finding> loadDerived(Database& database, const QString& id, const QString& path, bool evenIfRemoved = false)
{
    std::optional<Finding> finding = snapshots::load(database, id);
    if (!finding) {
        return fail(u"%1 has no finding “%2”."_s.arg(path, id));
    }
    if (finding->values.removed && !evenIfRemoved) {
        return fail(u"“%1” has been removed from %2. It can be restored."_s.arg(id, path));
    }
    return std::move(*finding);
}

Result<> checkSameAs(Database& database, const DerivedFinding& finding, const QString& sameAs)
{
    if (sameAs.isEmpty() || sameAs == finding.values.sameAs) {
        return {};
    }
    const QList<snapshots::Link> chain = snapshots::sameAsChain(database, sameAs);
    if (chain.isEmpty() && sameAs != finding.undecided.sameAs) {
        return fail(u"“Duplicate of” must name a finding in this workspace, and “%1” is none."_s.arg(sameAs));
    }
    if (std::ranges::contains(chain, finding.id(), &snapshots::Link::id)) {
        return fail(u"It cannot be a duplicate of “%1”: that leads back to this finding."_s.arg(sameAs));
    }
    return {};
}

/// Returns a change for each field that the edit alters.
Result<QList<journal::Change>> changesOf(Database& database, const Finding& finding, const Edit& edit,
                                         const QString& author)
{
    FindingFields values = finding.values;
    const Result<> applied =
        edit.apply(values, {finding, author}).and_then([&] { return checkSameAs(database, finding, values.sameAs); });
    if (!applied) {
        return fail(applied);
    }

    QList<journal::Change> changes;
    for (const EnumName<Field>& word : enumNames(Field{})) {
        const Field field = word.value;
        if (sameField(field, values, finding.values) && edit.reaffirm != field) {
            continue;
        }
        changes << journal::Change{finding.id(), field, describeField(field, finding.values),
                                   describeField(field, values)};
        if (!sameField(field, values, finding.undecided)) {
            Decision decision{.field = field};
            copyField(field, values, decision.value);
            copyField(field, finding.undecided, decision.base);
            changes.last().decision = decision;
        }
    }
    return changes;
}

/// Frees a removed finding's id. The finding can still be restored, under a name such as "sum~1".
void setRemovedAside(Database& database, const QString& id)
{
    int number = 1;
    while (records::rowOf(database, id + u'~' + QString::number(number)) != 0) {
        ++number;
    }
    records::rename(database, id, id + u'~' + QString::number(number));
}

std::optional<UndoStep> pendingStep(Database& database, EditKind kind)
{
    const std::optional<journal::Step> pending = journal::pending(database, kind);
    if (!pending) {
        return std::nullopt;
    }
    // A new program brings its check and flags along, and is what the user thinks of.
    const bool hasProgram = std::ranges::contains(pending->fields | std::views::values, Field::Program);
    UndoStep step{.field = hasProgram ? Field::Program : pending->fields.first().second,
                  .id = pending->id,
                  .author = pending->author};
    std::ranges::copy(pending->fields | std::views::keys, std::back_inserter(step.findings));
    step.findings.removeDuplicates();
    return step;
}

/// Puts a finding's new summary in place of its old one. Returns false if the finding has entered or left the list.
bool replaceRow(summaries::Listing& listing, const std::optional<Summary>& summary)
{
    const QList<Summary>& rows = listing.summaries;
    if (!summary) {
        return false;
    }
    const auto row = std::ranges::find(rows, summary->id, &Summary::id);
    if (row == rows.end()) {
        return false;
    }
    // An unchanged list stays shared with the window's copy, which spares the window sorting it again.
    if (*row != *summary) {
        listing.summaries.replace(row - rows.begin(), *summary);
    }
    return true;
}

} // namespace

QString nameOfFindings(const QStringList& ids)
{
    return ids.size() == 1 ? ids.first() : counted(ids.size(), u"finding");
}

QString UndoStep::label() const
{
    return u"%1 of %2"_s.arg(labelOf(field), nameOfFindings(findings));
}

QString Workspace::author()
{
    if (const QString chosen = qEnvironmentVariable("FAULTLINE_AUTHOR", personalSettings().value("author").toString());
        !chosen.isEmpty()) {
        return chosen;
    }
    static const QString usual = usualAuthor();
    return usual;
}

Result<> Workspace::setAuthor(const QString& name)
{
    if (qEnvironmentVariableIsSet("FAULTLINE_AUTHOR")) {
        return fail(u"The variable FAULTLINE_AUTHOR is set, and decides the name. Start Faultline without it."_s);
    }
    QSettings settings = personalSettings();
    if (name.simplified().isEmpty()) {
        settings.remove("author");
    } else {
        settings.setValue("author", name.simplified());
    }
    settings.sync();
    return settings.status() == QSettings::NoError ? Result<>()
                                                   : fail(u"%1 cannot be written."_s.arg(settings.fileName()));
}

void Workspace::noteEverythingChanged()
{
    m_changes = WorkspaceChanges::all();
    m_listing.reset();
}

void Workspace::resummarise(const QStringList& ids, const std::optional<QString>& machine)
{
    const auto recordNews = [&](snapshots::Difference difference) {
        const QDateTime now = QDateTime::currentDateTimeUtc();
        for (NewsItem& item : difference.news) {
            item.when = now;
            item.cause = NewsCause::Rerun;
            item.who = machine.value_or(QString());
        }
        newsrecords::add(m_database, difference.id, difference.news);
    };
    const auto matrices = [&] {
        QStringList fingerprints;
        for (const QString& id : ids) {
            fingerprints << packedmatrices::fingerprint(m_database, id);
        }
        return fingerprints;
    };
    const summaries::Stamp stampBefore = summaries::stamp(m_database);
    const QStringList matricesBefore = matrices();
    snapshots::resummarise(m_database, ids, machine ? recordNews : snapshots::Compare());
    // A new stamp means that other findings were rewritten too, because the machines file has changed.
    if (ids.size() > mostRowsPatched || summaries::stamp(m_database) != stampBefore) {
        noteEverythingChanged();
        return;
    }
    m_changes.add({.findings = ids, .matrices = matrices() != matricesBefore});
    patchListing(ids);
}

void Workspace::patchListing(const QStringList& ids)
{
    if (ids.size() > mostRowsPatched) {
        m_listing.reset();
    }
    for (const QString& id : ids) {
        if (m_listing && !replaceRow(*m_listing, summaries::of(m_database, id))) {
            m_listing.reset();
        }
    }
}

Result<Found> Workspace::search(const QString& query)
{
    return transact(Access::Read, [&]() -> Result<Found> {
        const Query parsed = Query::parse(query);
        const QList<qint64> found =
            parsed.words.isEmpty() ? QList<qint64>() : searchindex::find(m_database, parsed.words);
        const qint64 version = records::outsideVersion(m_database);
        if (std::exchange(m_listingVersion, version) != version || !m_listing) {
            m_listing = summaries::all(m_database);
        }
        const summaries::Listing& listing = *m_listing;
        QList<int> matches;
        for (int index = 0; index < listing.rows.size(); ++index) {
            if ((parsed.words.isEmpty() || std::ranges::binary_search(found, listing.rows[index])) &&
                parsed.admits(listing.summaries[index])) {
                matches << index;
            }
        }
        return Found{listing.summaries, matches};
    });
}

Result<FindingPtr> Workspace::finding(const QString& id)
{
    return transact(Access::Read, [&] {
        return loadDerived(m_database, id, m_path).transform([](Finding&& finding) {
            return std::make_shared<const Finding>(std::move(finding));
        });
    });
}

Result<QList<RerunRequest>> Workspace::requests(const QStringList& ids,
                                                const std::function<QList<CellKey>(const Finding&)>& choose)
{
    return transact(Access::Read, [&]() -> Result<QList<RerunRequest>> {
        QList<RerunRequest> list;
        for (const QString& id : ids) {
            Result<Finding> finding = loadDerived(m_database, id, m_path);
            if (!finding) {
                return fail(finding);
            }
            if (const QList<CellKey> cellKeys = choose(*finding); !cellKeys.isEmpty()) {
                finding->runs = timingSamplesOf(finding->runs);
                finding->controlRuns = finding->sideRuns = {};
                list << RerunRequest{std::make_shared<const Finding>(std::move(*finding)), cellKeys};
            }
        }
        return list;
    });
}

Result<QList<SpecificationPtr>> Workspace::specifications()
{
    return transact(Access::Read, [&]() -> Result<QList<SpecificationPtr>> {
        QList<SpecificationPtr> list;
        for (const QString& label : specifications::labels(m_database)) {
            list << specifications::load(m_database, label);
        }
        return list;
    });
}

Result<QByteArray> Workspace::pictureOf(const Specification& specification, int sheet, int dotsPerInch)
{
    return specpdf::picture(specification, sheet, dotsPerInch);
}

Result<Catalog> Workspace::catalog()
{
    return transact(Access::Read, [&]() -> Result<Catalog> {
        Catalog all;
        for (const sources::Source& source : sources::all(m_database)) {
            const Catalog one =
                source.origin.kind == SourceKind::Checkout ? sources::catalog(m_database, source.id) : Catalog();
            all.toolchains << one.toolchains;
            all.targets << one.targets;
            all.installs << one.installs;
        }
        return all;
    });
}

Result<QList<SavedSearch>> Workspace::savedSearches()
{
    return transact(Access::Read, [&]() -> Result<QList<SavedSearch>> { return records::savedSearches(m_database); });
}

Result<> Workspace::saveSearch(const SavedSearch& search)
{
    return writeOnly({.savedSearches = true}, [&]() -> Result<> {
        if (search.name.trimmed().isEmpty()) {
            return fail(u"A saved search needs a name."_s);
        }
        records::saveSearch(m_database, {search.name.simplified(), search.query.trimmed()});
        return {};
    });
}

Result<QList<std::pair<QString, NewsItem>>> Workspace::newsSince(const QDateTime& since)
{
    return transact(Access::Read, [&]() -> Result<QList<std::pair<QString, NewsItem>>> {
        return newsrecords::since(m_database, since);
    });
}

Result<> Workspace::markSeen(const QStringList& ids, const QDateTime& until)
{
    return writeOnly({.inbox = true}, [&]() -> Result<> {
        for (const QString& id : ids) {
            newsrecords::markSeen(m_database, id, until);
        }
        patchListing(ids);
        return {};
    });
}

Result<> Workspace::markUnseen(const QStringList& ids)
{
    return writeOnly({.inbox = true}, [&]() -> Result<> {
        if (std::ranges::count_if(ids, [this](const QString& id) { return newsrecords::markUnseen(m_database, id); }) ==
            0) {
            return fail(
                u"No import, rerun or colleague has changed %1, so there is nothing to read. A star can mark it instead."_s
                    .arg(ids.size() == 1 ? ids.first() : u"these findings"_s));
        }
        patchListing(ids);
        return {};
    });
}

Result<> Workspace::create(const ImportedFinding& imported)
{
    return transact(Access::Write, [&]() -> Result<> {
        if (records::removedFindings(m_database).contains(imported.id)) {
            const auto runsIt = [&](const Job& job) {
                return std::ranges::any_of(
                    job.runs, [&](const PlannedRun& planned) { return planned.run.finding == imported.id; });
            };
            if (std::ranges::any_of(records::jobs(m_database), runsIt)) {
                return fail(
                    u"A job is still running the removed finding “%1”. Collect it first, or choose another id."_s.arg(
                        imported.id));
            }
            setRemovedAside(m_database, imported.id);
        }
        if (records::fetch(m_database, imported.id)) {
            return fail(u"The id “%1” is in use in %2. Choose another."_s.arg(imported.id, m_path));
        }
        if (const Result<> linked =
                checkSameAs(m_database, {{.imported = {.id = imported.id}}}, imported.values.sameAs);
            !linked) {
            return linked;
        }
        Contents contents(m_database);
        sources::putFinding(m_database, sources::enter(m_database, {SourceKind::Own, imported.id}),
                            sources::Encoded::of(imported, imported.program().revision(), &contents));
        snapshots::resummarise(m_database, {imported.id});
        return {};
    });
}

Result<QStringList> Workspace::removedFindings()
{
    return transact(Access::Read, [&]() -> Result<QStringList> { return records::removedFindings(m_database); });
}

Result<WriteBack> Workspace::planWriteBack(const QString& checkout, const WriteBack::Additions& additions)
{
    return transact(Access::Read, [&] { return WriteBack::plan(m_database, checkout, additions); });
}

Result<QHash<QString, int>> Workspace::waitingEdits(const std::optional<QStringList>& ids)
{
    return transact(Access::Read,
                    [&]() -> Result<QHash<QString, int>> { return sharing::countWaiting(m_database, ids); });
}

Result<QStringList> Workspace::writeBack(const WriteBack& plan)
{
    return plan.apply()
        .and_then([&] { return checkouts(); })
        .and_then([&](const QList<FollowedCheckout>& followed) -> Result<QStringList> {
            const bool isRead =
                plan.isTeamFolder || std::ranges::contains(followed, plan.root, &FollowedCheckout::path);
            if (plan.files.isEmpty() || !isRead) {
                return {};
            }
            return import({.good = {{{SourceKind::Checkout, plan.root}}}, .writtenBack = plan.findings})
                .transform([](const ImportOutcome& outcome) { return outcome.warnings; });
        });
}

Result<QString> Workspace::exportTo(const QString& path, Export what)
{
    return transact(Access::Read, [&]() -> Result<QString> {
        if (const Result<> free = checkExportPath(path, m_path); !free) {
            return fail(free);
        }
        return what == Export::Reruns ? exportReruns(m_database, path) : exportWorkspace(m_database, path);
    });
}

Result<> Workspace::edit(const QStringList& ids, const Edit& edit)
{
    return editAsStep(ids, edit).transform([](qint64) {});
}

Result<qint64> Workspace::editAsStep(const QStringList& ids, const Edit& edit)
{
    return writeOnly({.decisions = true}, [&]() -> Result<qint64> {
        QList<journal::Change> changes;
        QStringList changed;
        for (const QString& id : ids) {
            const Result<QList<journal::Change>> own =
                loadDerived(m_database, id, m_path, edit.appliesToRemoved).and_then([&](const Finding& finding) {
                    return changesOf(m_database, finding, edit, author());
                });
            if (!own) {
                return fail((ids.size() > 1 ? id + u": "_s : QString()) + own.error().message);
            }
            changes << *own;
            if (!own->isEmpty()) {
                changed << id;
            }
        }
        if (changes.isEmpty()) {
            return 0;
        }
        const qint64 step = journal::record(m_database, changes, author(), edit.burst);
        resummarise(changed);
        return step;
    });
}

Result<std::optional<UndoStep>> Workspace::replay(EditKind kind, const ReplayHooks& hooks)
{
    return writeOnly({.decisions = true}, [&]() -> Result<std::optional<UndoStep>> {
        std::optional<UndoStep> step = pendingStep(m_database, kind);
        if (const Result<> approved = hooks.approve ? hooks.approve(step) : Result<>(); !approved) {
            return fail(approved);
        }
        if (!step) {
            return step;
        }
        const auto load = [&](const QString& id) { return snapshots::load(m_database, id).value_or(Finding()); };
        QList<Finding> before;
        for (const QString& id : hooks.watched) {
            if (step->findings.contains(id)) {
                before << load(id);
            }
        }
        journal::replay(m_database, kind, author());
        resummarise(step->findings);
        for (const Finding& finding : std::as_const(before)) {
            hooks.changed(finding, load(finding.id()));
        }
        return step;
    });
}

Result<QList<qint64>> Workspace::replayableSteps(EditKind kind)
{
    return transact(Access::Read, [&]() -> Result<QList<qint64>> { return journal::replayable(m_database, kind); });
}

Result<journal::Position> Workspace::position()
{
    return transact(Access::Read, [&]() -> Result<journal::Position> { return journal::position(m_database); });
}

Result<> Workspace::visitSince(const QStringList& ids, journal::Position position,
                               const std::function<void(const Finding&, const journal::News&)>& visit)
{
    return transact(Access::Read, [&]() -> Result<> {
        for (const QString& id : ids) {
            const Result<Finding> finding = loadDerived(m_database, id, m_path, true);
            if (!finding) {
                return fail(finding);
            }
            visit(*finding, journal::newsSince(m_database, id, position));
        }
        return {};
    });
}

Result<UndoState> Workspace::undoState()
{
    return transact(Access::Read, [&]() -> Result<UndoState> {
        return UndoState{pendingStep(m_database, EditKind::Undo), pendingStep(m_database, EditKind::Redo)};
    });
}

Result<> Workspace::addRuns(const QList<Run>& runs)
{
    return writeOnly({.matrices = true}, [&]() -> Result<> {
        QStringList ids;
        for (const Run& run : runs) {
            records::addRun(m_database, run);
            appendOnce(ids, run.finding);
        }
        resummarise(ids, runs.value(0).machine);
        return {};
    });
}

Result<> Workspace::closeJob(const QString& id)
{
    return writeOnly({.jobs = true}, [&]() -> Result<> {
        records::removeJob(m_database, id);
        return {};
    });
}

} // namespace faultline
