#include "models/state/desk.h"

#include "models/workspace/demo.h"

namespace faultline {
namespace {

struct Overview {
    Found found;
    QList<SavedSearch> searches;
    UndoState undoState;
    QList<Job> jobs;
    journal::Position position;
};

struct Selection {
    UndoState undoState;
    FindingPtr finding;
    ShownPtr shown;
};

Result<Overview> overviewOf(Workspace& workspace, const QString& query)
{
    Overview overview;
    const auto into = [](auto& member) { return [&member](auto&& value) { member = value; }; };
    return workspace.position()
        .transform(into(overview.position))
        .and_then([&] { return workspace.search(query); })
        .transform(into(overview.found))
        .and_then([&] { return workspace.savedSearches(); })
        .transform(into(overview.searches))
        .and_then([&] { return workspace.undoState(); })
        .transform(into(overview.undoState))
        .and_then([&] { return workspace.openJobs(); })
        .transform(into(overview.jobs))
        .transform([&] { return overview; });
}

/// It reads the undo state first, so that the finding shows all that those steps did.
Result<Selection> selectionOf(Workspace& workspace, const QString& id, EditGuard& guard)
{
    return workspace.undoState().and_then([&](const UndoState& undoState) {
        return workspace.finding(id).transform(
            [&](const FindingPtr& finding) { return Selection{undoState, finding, guard.show(finding)}; });
    });
}

} // namespace

Desk::Desk(QObject* parent) : QObject(parent)
{
    m_typing.setSingleShot(true);
    m_typing.setInterval(std::chrono::milliseconds(200));
    m_typing.callOnTimeout(this, &Desk::selectFirstIfHidden);
    connect(&m_workspaceThread, &WorkspaceThread::changed, this, &Desk::refresh);
    connect(&m_workspaceThread, &WorkspaceThread::opened, this, [this] {
        m_workspaceThread.read([this](Workspace& workspace) { return m_guard.start(workspace); }, this,
                               [this](const Result<>& started) { report(started); });
    });
    connect(&m_workspaceThread, &WorkspaceThread::leaving, this, [this] {
        flushEdits();
        m_jobs.leaveAll(); // Their runs belong to the workspace that is open now.
    });
    connect(&m_workspaceThread, &WorkspaceThread::lookingOutside, this, &Desk::followMachinesFile);
    // Looking for this computer's compilers takes a moment, and the first finding should not wait for it.
    connect(this, &Desk::refreshed, this, &Desk::followMachinesFile, Qt::SingleShotConnection);
    connect(&m_imports, &Imports::finished, this, &Desk::showImported);
    connect(&m_jobs, &Jobs::notice, this, &Desk::notice);
    connect(&m_imports, &Imports::failed, this, &Desk::failed);
    connect(&m_imports, &Imports::cancelled, this,
            [this] { emit statusMessage(u"The import was cancelled, and changed nothing."_s); });
    connect(&m_jobs, &Jobs::ended, this,
            [this](const Job& job, qsizetype recorded, const Result<Rerun::Outcome>& outcome) {
                emit errorCleared(m_jobErrors.take(job.machine));
                if (!outcome) {
                    m_jobErrors[job.machine] = outcome.error().message;
                    emit failed(outcome.error().message);
                    return;
                }
                const QString what = *outcome == Rerun::Outcome::Cancelled ? u"Cancelled"_s : u"Finished"_s;
                emit statusMessage(u"%1 on %2: %3 recorded."_s.arg(what, job.machine, counted(recorded, u"run")));
            });
}

bool Desk::showsSelection() const
{
    return !m_typing.isActive() && m_listedQuery == m_query && m_current && m_current->id() == m_selected;
}

QList<Job> Desk::waitingJobs() const
{
    QList<Job> waiting = m_openJobs;
    waiting.removeIf([this](const Job& job) { return m_jobs.follows(job.id); });
    return waiting;
}

void Desk::open(const QString& path, Workspace::Missing missing, const QString& selection)
{
    m_workspaceThread.open(
        path, missing, this,
        [this, selection](const Result<>& opened) {
            if (opened) {
                emit abandoning();
                m_selected = selection;
                show(nullptr);
                if (!m_query.isEmpty()) {
                    search({});
                }
            } else if (this->path().isEmpty()) {
                emit leftWithoutWorkspace();
            }
            report(opened);
        },
        path == demo::path() ? demo::fill : WorkspaceThread::Preparation());
    // The workspace keeps its list, so this one is ready by the time that `refresh` asks.
    m_workspaceThread.read([](Workspace& workspace) { return workspace.search({}); }, this, [](const auto&) {});
}

void Desk::continueIn(const QString& path)
{
    m_workspaceThread.open(path, Workspace::Missing::Fail, this, [this](const Result<>& opened) {
        report(opened);
        whenFlushed(this, [this] { flushEdits(); }); // Once the old file has refused what was on its way.
    });
}

bool Desk::isDemo() const
{
    return path() == demo::path();
}

void Desk::saveCopy(const QString& path, QObject* context, Done done)
{
    flushEdits();
    m_workspaceThread.read([path](Workspace& workspace) { return workspace.saveCopy(path); }, context, std::move(done));
}

void Desk::refresh()
{
    m_workspaceThread.read([query = m_query](Workspace& workspace) { return overviewOf(workspace, query); }, this,
                           [this, query = m_query](const Result<Overview>& overview) {
                               if (!overview) {
                                   emit failed(overview.error().message);
                                   return;
                               }
                               m_all = overview->found.all;
                               m_savedSearches = overview->searches;
                               m_undoState = overview->undoState;
                               m_openJobs = overview->jobs;
                               m_listedAt = overview->position;
                               m_listedQuery = query;
                               m_list.setFound(overview->found);
                               m_loaded = true;
                               if (!std::ranges::contains(m_all, m_selected, &Summary::id)) {
                                   m_selected = m_list.rowCount() > 0 ? m_list.at(0).id : QString();
                               }
                               select(m_selected);
                               emit listed();
                               emit refreshed();
                           });
}

void Desk::search(const QString& query)
{
    m_typing.stop();
    runSearch(query);
}

void Desk::searchWhileTyping(const QString& query)
{
    m_typing.start();
    runSearch(query);
}

void Desk::selectFirstIfHidden()
{
    m_typing.stop();
    if (m_listedQuery == m_query && m_list.rowCount() > 0 && !m_list.indexOf(m_selected).isValid()) {
        select(m_list.at(0).id);
    }
}

void Desk::runSearch(const QString& query)
{
    m_query = query;
    emit queryChanged();
    m_workspaceThread.read([query](Workspace& workspace) { return workspace.search(query); }, this,
                           [this, query](const Result<Found>& found) {
                               if (!found) {
                                   emit failed(found.error().message);
                               } else if (query == m_query) {
                                   m_listedQuery = query;
                                   m_list.setFound(*found);
                                   if (!m_typing.isActive()) {
                                       selectFirstIfHidden();
                                   }
                                   emit listed();
                               }
                           });
}

void Desk::countFacets(QObject* context, std::function<void(const QList<FacetCount>&)> handler)
{
    m_workspaceThread.read(
        [query = m_query](Workspace& workspace) {
            return workspace.search(withoutFilters(query)).transform([&](const Found& found) {
                return faultline::countFacets(query, found);
            });
        },
        context,
        [this, handler = std::move(handler)](const Result<QList<FacetCount>>& counts) {
            report(counts.transform(handler));
        });
}

void Desk::saveSearch(const SavedSearch& search, QObject* context, Done done)
{
    m_workspaceThread.write([search](Workspace& workspace) { return workspace.saveSearch(search); }, context,
                            std::move(done));
}

void Desk::select(const QString& id)
{
    if (m_current && id != m_current->id()) {
        flushEdits();
    }
    m_selected = id;
    if (id.isEmpty()) {
        show(nullptr);
        return;
    }
    m_workspaceThread.read([this, id](Workspace& workspace) { return selectionOf(workspace, id, m_guard); }, this,
                           [this, id](const Result<Selection>& selection) {
                               if (id != m_selected) {
                                   return;
                               }
                               if (!selection) {
                                   emit failed(selection.error().message);
                                   return;
                               }
                               for (const EditKind kind : {EditKind::Undo, EditKind::Redo}) {
                                   const std::optional<UndoStep>& step = selection->undoState.next(kind);
                                   if (step && step->findings.contains(id)) {
                                       noteStepShown(kind, step);
                                   }
                               }
                               show(selection->finding, selection->shown);
                           });
}

void Desk::reveal(const QString& id)
{
    m_typing.stop();
    select(id);
    if (!m_list.indexOf(id).isValid()) {
        m_query.clear();
        emit queryChanged();
        refresh();
    }
}

void Desk::show(const FindingPtr& finding, const ShownPtr& shown)
{
    m_current = finding;
    m_shown = shown;
    emit currentChanged();
}

void Desk::importPaths(const QStringList& paths)
{
    flushEdits();
    m_imports.start(paths);
}

void Desk::refreshCheckouts()
{
    flushEdits();
    m_imports.refresh();
}

void Desk::showImported(const ImportOutcome& report)
{
    emit statusMessage(report.summary());
    // A page is imported to be looked at. A checkout must not take the triager away from their finding.
    if (const QStringList ids = report.added + report.updated + report.unchanged; ids.size() == 1) {
        reveal(ids.first());
    }
    if (!report.errors.isEmpty()) {
        emit failed(report.errors.join(u'\n'));
    }
}

void Desk::create(const NewFinding& request, QObject* context, Done done)
{
    m_workspaceThread.write(
        [request](Workspace& workspace) {
            return readNewFinding(request, workspace.path()).and_then([&](const ImportedFinding& imported) {
                return workspace.create(imported);
            });
        },
        context,
        [this, id = request.id, done = std::move(done)](const Result<>& created) {
            if (created) {
                reveal(id);
            }
            done(created);
        });
}

void Desk::exportTo(const QString& path, Workspace::Export what)
{
    flushEdits();
    m_workspaceThread.read(
        [path, what](Workspace& workspace) { return workspace.exportTo(path, what); }, this,
        [this](const Result<QString>& done) { done ? emit statusMessage(*done) : emit failed(done.error().message); });
}

void Desk::whenFlushed(QObject* context, std::function<void()> handler)
{
    flushEdits();
    m_workspaceThread.whenIdle(context, std::move(handler));
}

void Desk::loadMachines(QObject* context, Done done)
{
    m_workspaceThread.work([] { return std::pair(machines::lastChange(), machines::load()); }, context,
                           [this, done = std::move(done)](const std::pair<QDateTime, Result<QList<Machine>>>& loaded) {
                               m_machinesDate = loaded.first;
                               m_machines = loaded.second.value_or(QList<Machine>());
                               emit machinesChanged();
                               done(loaded.second.transform([](const auto&) {}));
                           });
}

void Desk::changeMachines(const machines::Change& change, QObject* context, Done done)
{
    m_workspaceThread.work([change] { return machines::change(change); }, context,
                           [this, context, done = std::move(done)](const Result<>& changed) {
                               changed ? loadMachines(context, done) : done(changed);
                           });
}

void Desk::followMachinesFile()
{
    m_workspaceThread.work(&machines::lastChange, this, [this](const QDateTime& date) {
        if (m_machinesDate != date) {
            m_machinesDate = date;
            loadMachines(this, [this](const Result<>& loaded) { report(loaded); });
        }
    });
}

void Desk::collect(const Job& job)
{
    loadMachines(this, [this, job](const Result<>& loaded) {
        report(loaded.and_then([&] { return machines::named(m_machines, job.machine); })
                   .transform([&](const Machine& machine) { m_jobs.collect(machine, job, Rerun::FollowMode::Wait); }));
    });
}

void Desk::forget(const Job& job)
{
    m_workspaceThread.write([id = job.id](Workspace& workspace) { return workspace.closeJob(id); }, this,
                            [this](const Result<>& closed) { report(closed); });
}

void Desk::report(const Result<>& result)
{
    if (!result) {
        emit failed(result.error().message);
    }
}

} // namespace faultline
