#include "models/items/desk.h"

#include "models/workspace/machines.h"

namespace faultline {
namespace {

struct Overview {
    QList<Summary> all;
    QList<Summary> found;
    UndoState undoState;
    QList<Job> jobs;
};

Result<Overview> overviewOf(Workspace& workspace, const QString& query)
{
    Overview overview;
    const auto into = [](auto& member) { return [&member](auto&& value) { member = value; }; };
    return workspace.list()
        .transform(into(overview.all))
        .and_then([&] { return query.trimmed().isEmpty() ? overview.all : workspace.list(query); })
        .transform(into(overview.found))
        .and_then([&] { return workspace.undoState(); })
        .transform(into(overview.undoState))
        .and_then([&] { return workspace.openJobs(); })
        .transform(into(overview.jobs))
        .transform([&] { return overview; });
}

} // namespace

Desk::Desk(QObject* parent) : QObject(parent)
{
    connect(&m_session, &Session::changed, this, &Desk::refresh);
    connect(&m_session, &Session::lookingOutside, this, &Desk::followMachinesFile);
    // Looking for this computer's compilers takes a moment, and the first finding should not wait for it.
    connect(this, &Desk::refreshed, this, &Desk::followMachinesFile, Qt::SingleShotConnection);
    connect(&m_jobs, &Jobs::ended, this,
            [this](const Job& job, qsizetype recorded, const Result<Rerun::Outcome>& outcome) {
                emit mended(m_jobErrors.take(job.machine));
                if (!outcome) {
                    m_jobErrors[job.machine] = outcome.error().message;
                    emit failed(outcome.error().message);
                    return;
                }
                const QString what = *outcome == Rerun::Outcome::Cancelled ? u"Cancelled"_s : u"Finished"_s;
                emit informed(u"%1 on %2: %3 recorded."_s.arg(what, job.machine, counted(recorded, u"run")));
            });
}

QList<Job> Desk::waitingJobs() const
{
    QList<Job> waiting = m_openJobs;
    waiting.removeIf([this](const Job& job) { return m_jobs.follows(job.id); });
    return waiting;
}

void Desk::open(const QString& path, Workspace::Missing missing, const QString& selection)
{
    settle();
    m_jobs.leaveAll(); // Their runs belong to the workspace that is open now.
    m_session.open(path, missing, this, [this, selection](const Result<>& opened) {
        if (opened) {
            m_selected = selection;
            show(nullptr);
        }
        report(opened);
    });
}

void Desk::refresh()
{
    m_session.read([query = m_query](Workspace& workspace) { return overviewOf(workspace, query); }, this,
                   [this](const Result<Overview>& overview) {
                       if (!overview) {
                           emit failed(overview.error().message);
                           return;
                       }
                       m_all = overview->all;
                       m_undoState = overview->undoState;
                       m_openJobs = overview->jobs;
                       m_list.setSummaries(overview->found);
                       m_loaded = true;
                       if (!std::ranges::contains(m_all, m_selected, &Summary::id)) {
                           m_selected = m_list.rowCount() > 0 ? m_list.at(0).summary.id : QString();
                       }
                       select(m_selected);
                       emit refreshed();
                   });
}

void Desk::search(const QString& query)
{
    m_query = query;
    m_session.read([query](Workspace& workspace) { return workspace.list(query); }, this,
                   [this, query](const Result<QList<Summary>>& found) {
                       if (found && query == m_query) {
                           m_list.setSummaries(*found);
                           selectFirstIfHidden();
                       }
                   });
}

void Desk::filter(const FindingListModel::Filter& filter)
{
    m_list.setFilter(filter);
    selectFirstIfHidden();
}

void Desk::selectFirstIfHidden()
{
    if (m_list.rowCount() > 0 && !m_list.indexOf(m_selected).isValid()) {
        select(m_list.at(0).summary.id);
    }
    emit refreshed();
}

void Desk::select(const QString& id)
{
    if (m_current && id != m_current->id()) {
        settle();
    }
    m_selected = id;
    if (id.isEmpty()) {
        show(nullptr);
        return;
    }
    m_session.read([id](Workspace& workspace) { return workspace.finding(id); }, this,
                   [this, id](const Result<FindingPtr>& finding) {
                       if (id != m_selected) {
                           return;
                       }
                       if (finding) {
                           show(*finding);
                       } else {
                           emit failed(finding.error().message);
                       }
                   });
}

void Desk::reveal(const QString& id)
{
    select(id);
    if (!m_list.indexOf(id).isValid()) {
        m_query.clear();
        m_list.setFilter({});
        emit searchDropped();
        refresh();
    }
}

void Desk::show(const FindingPtr& finding)
{
    m_current = finding;
    emit currentChanged();
}

void Desk::importPaths(const QStringList& paths)
{
    settle();
    m_session.write([paths](Workspace& workspace) { return workspace.import(readInputs(paths, workspace.path())); },
                    this,
                    [this](const Result<ImportReport>& imported) {
                        if (!imported) {
                            emit failed(imported.error().message);
                            return;
                        }
                        const QStringList ids = imported->added + imported->updated + imported->unchanged;
                        if (!ids.isEmpty()) {
                            emit informed(imported->summary());
                            reveal(ids.first());
                        }
                        if (const QStringList trouble = imported->errors + imported->warnings; !trouble.isEmpty()) {
                            emit failed(trouble.join(u'\n'));
                        }
                    });
}

void Desk::create(const NewFinding& request, QObject* context, Done done)
{
    m_session.write(
        [request](Workspace& workspace) {
            return readNewFinding(request, workspace.path()).and_then([&](const Facts& facts) {
                return workspace.create(facts);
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

void Desk::edit(const Edit& edit)
{
    if (m_current) {
        settle();
        this->edit(m_current->id(), edit, this, [this](const Result<>& edited) { report(edited); });
    }
}

void Desk::edit(const QString& id, const Edit& edit, QObject* context, Done done)
{
    m_session.write([id, edit](Workspace& workspace) { return workspace.edit(id, edit); }, context, std::move(done));
}

void Desk::replay(EditKind kind)
{
    settle();
    m_session.write([kind](Workspace& workspace) { return workspace.replay(kind); }, this,
                    [this, kind](const Result<std::optional<UndoStep>>& replayed) {
                        if (!replayed) {
                            emit failed(replayed.error().message);
                        } else if (const std::optional<UndoStep>& step = *replayed) {
                            reveal(step->finding);
                            emit informed(u"%1 the change to the %2 of %3."_s.arg(
                                kind == EditKind::Undo ? u"Undid"_s : u"Redid"_s, labelOf(step->field), step->finding));
                        }
                    });
}

void Desk::whenSettled(QObject* context, std::function<void()> handler)
{
    settle();
    m_session.whenIdle(context, std::move(handler));
}

void Desk::loadMachines(QObject* context, Done done)
{
    m_session.work([] { return std::pair(machines::lastChange(), machines::load()); }, context,
                   [this, done = std::move(done)](const std::pair<QDateTime, Result<QList<Machine>>>& loaded) {
                       m_machinesDate = loaded.first;
                       m_machines = loaded.second.value_or(QList<Machine>());
                       emit machinesChanged();
                       done(loaded.second.transform([](const auto&) {}));
                   });
}

void Desk::followMachinesFile()
{
    m_session.work(&machines::lastChange, this, [this](const QDateTime& date) {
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
                   .transform([&](const Machine& machine) { m_jobs.collect(machine, job, Rerun::Patience::Wait); }));
    });
}

void Desk::forget(const Job& job)
{
    m_session.write([id = job.id](Workspace& workspace) { return workspace.closeJob(id); }, this,
                    [this](const Result<>& closed) { report(closed); });
}

void Desk::report(const Result<>& result)
{
    if (!result) {
        emit failed(result.error().message);
    }
}

} // namespace faultline
