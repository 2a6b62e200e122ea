#include "models/state/qualify/suiteruns.h"

#include "models/domain/planning/remainder.h"
#include "models/domain/suites/releasecheck.h"
#include "models/jobs/jobs.h"
#include "models/jobs/suites/suitereading.h"
#include "models/remote/script/jobscript.h"
#include "models/remote/script/suitejobs.h"
#include "models/state/compare/comparisonloader.h"
#include "models/state/notifier.h"
#include "models/state/rerun/joblauncher.h"
#include "models/workspace/import/recentsuites.h"
#include "models/workspace/machines.h"

namespace faultline {
namespace {

const QString closedBeforeTurn = u"the workspace was closed before its turn"_s;

/// What a plan needs from the workspace. It is read on the workspace's thread, and the planning is done aside.
struct PlanBasis {
    SuiteResultsPtr results;
    QList<Job> openJobs;
    QList<RerunRequest> requests;
    QStringList limits;
};

Result<PlanBasis> basisForSuites(Workspace& workspace)
{
    return workspace.openJobs().transform([](const QList<Job>& jobs) { return PlanBasis{.openJobs = jobs}; });
}

Result<PlanBasis> basisForCheck(Workspace& workspace, const ReleaseOrder& order)
{
    Result<PlanBasis> basis = basisForSuites(workspace);
    if (!basis || !order.withFindings) {
        return basis;
    }
    CatalogCheck check(order.pairing, order.machines, order.onlyMissing);
    return workspace.list()
        .and_then([&](const QList<Summary>& summaries) {
            QStringList ids;
            for (const Summary& summary : summaries | std::views::filter(&Summary::published)) {
                ids << summary.id;
            }
            return workspace.requests(ids, [&](const Finding& finding) { return check.cellsOf(finding); });
        })
        .transform([&](const QList<RerunRequest>& requests) {
            return PlanBasis{.openJobs = basis->openJobs, .requests = requests, .limits = check.limits()};
        });
}

Result<SuiteRuns::Offer> offerOf(Workspace& workspace, const QList<Machine>& machines, const SuiteResultsPtr& results)
{
    return workspace.comparisonDataWith(results).transform([&](const ComparisonData& data) {
        const qsizetype setAside =
            std::ranges::count(data.packedMatrices, PackedMatrix::Apart::SetAside, &PackedMatrix::apart);
        return SuiteRuns::Offer{machines, recentsuites::load(), data.testedToolchains(),
                                data.packedMatrices.size() - setAside};
    });
}

Result<QList<JobPlan>> plansOf(const SuiteOrder& order, const SuiteResults& known, int jobs)
{
    const QList<TestRequest> requests =
        testsIn(*order.suite, order.cellKeys) + testsIn(*order.suite, order.missingOnly, &known);
    if (requests.isEmpty()) {
        return {};
    }
    Result<QList<JobPlan>> plans = planSuite(order.machine, *order.suite, requests, jobs);
    if (const QString warning = warningOfNamesake(*order.suite, known); plans && !warning.isEmpty()) {
        plans->first().warnings << warning;
    }
    return plans;
}

/// Gives each cell of the two releases to the first machine that can run the suite there.
QList<SuiteOrder> shareOutSuite(const ReleaseOrder& order, const TestSuitePtr& suite, const SuiteResults& known,
                                QStringList& limits)
{
    QList<SuiteOrder> orders;
    QList<CellKey> taken;
    for (const Machine& machine : order.machines) {
        // A command runs in a copy of its folder, which only the machine that has the folder can make.
        if (suite->layout == SuiteLayout::Command && !suite->source.machine.isEmpty() &&
            suite->source.machine != machine.name) {
            continue;
        }
        SuiteOrder& share = orders.emplace_back(machine, suite);
        for (const CellKey& cellKey : cellsForSuite(machine, *suite)) {
            const bool isNewer = cellKey.toolchain == order.pairing.newer;
            if ((isNewer || cellKey.toolchain == order.pairing.older) && !taken.contains(cellKey)) {
                taken << cellKey;
                (isNewer && !order.onlyMissing ? share.cellKeys : share.missingOnly) << cellKey;
            }
        }
    }
    if (!std::ranges::contains(taken, order.pairing.newer, &CellKey::toolchain)) {
        limits << u"%1: not run, since %2 cannot build it on these targets."_s.arg(suite->name,
                                                                                   order.pairing.newer.label());
        return {};
    }
    for (const CellKey& cellKey : std::as_const(taken)) {
        const CellKey before{order.pairing.older, cellKey.target};
        const bool canRunBefore = before.toolchain.family.isEmpty() || taken.contains(before);
        if (const qsizetype lacking = canRunBefore ? 0 : testsIn(*suite, {before}, &known).size(); lacking > 0) {
            limits << u"%1: %2 cannot be compared, since no machine here can run %3."_s.arg(
                suite->name, suite->layout == SuiteLayout::Command ? u"its tests"_s : counted(lacking, u"test"),
                before.label());
        }
    }
    return orders;
}

LaunchPlan planOfCheck(const ReleaseOrder& order, const PlanBasis& basis)
{
    LaunchPlan plan{.notes = basis.limits};
    if (order.pairing.older.family.isEmpty()) {
        plan.notes.prepend(u"There is nothing earlier to compare with, so the report can only say what fails."_s);
    }
    QList<Result<QList<JobPlan>>> parts;
    const QList<QList<RerunRequest>> shares = shareOut(basis.requests, order.machines);
    for (const auto& [machine, share] : std::views::zip(order.machines, shares)) {
        if (!share.isEmpty()) {
            parts << planJobs(machine, share, {.jobs = order.jobs});
        }
    }
    for (QStringList names; const TestSuitePtr& suite : order.suites) {
        if (names.contains(suite->name)) {
            return {.error = u"Two of the suites are called “%1”, so their results would mix. Tick only one."_s.arg(
                        suite->name)};
        }
        names << suite->name;
        for (const SuiteOrder& share : shareOutSuite(order, suite, *basis.results, plan.notes)) {
            parts << plansOf(share, *basis.results, order.jobs);
        }
    }
    for (const Result<QList<JobPlan>>& part : std::as_const(parts)) {
        if (part) {
            plan.jobs << *part;
        } else {
            plan.notes << part.error().message;
        }
    }
    if (plan.jobs.isEmpty()) {
        plan.advice = u"Nothing is left to run."_s;
    }
    return plan;
}

LaunchPlan withWarningOfRepeats(LaunchPlan plan, const QList<Job>& openJobs)
{
    if (const QString warning = warningOfRepeats(plan.jobs, openJobs); !warning.isEmpty()) {
        plan.notes << warning;
    }
    return plan;
}

/// Reads the basis, makes the plan aside, and hands it over unless `latest` says that another has been asked for since.
void planInSteps(WorkspaceThread& thread, const std::shared_ptr<std::atomic<int>>& latest,
                 std::function<Result<PlanBasis>(Workspace&)> read, std::function<LaunchPlan(const PlanBasis&)> plan,
                 QObject* context, std::function<void(const LaunchPlan&)> handler)
{
    const auto isWanted = [latest, number = ++*latest] { return *latest == number; };
    const auto deliver = [isWanted, handler = std::move(handler)](const LaunchPlan& made) {
        if (isWanted()) {
            handler(made);
        }
    };
    const auto make = [isWanted, plan = std::move(plan)](const Result<PlanBasis>& basis) -> LaunchPlan {
        if (!basis) {
            return {.error = basis.error().message};
        }
        return isWanted() ? withWarningOfRepeats(plan(*basis), basis->openJobs) : LaunchPlan();
    };
    thread.readResults(context, [=, &thread, read = std::move(read)](const Result<SuiteResultsPtr>& results) {
        const auto readAll = [=](Workspace& workspace) {
            return results.and_then([&](const SuiteResultsPtr&) { return isWanted() ? read(workspace) : PlanBasis(); })
                .transform([&](PlanBasis basis) {
                    basis.results = *results;
                    return basis;
                });
        };
        thread.read(readAll, context, [=, &thread](const Result<PlanBasis>& basis) {
            thread.workAside([make, basis] { return make(basis); }, context, deliver);
        });
    });
}

} // namespace

SuiteRuns::SuiteRuns(WorkspaceThread& thread, Jobs& jobs, JobLauncher& launcher, ComparisonLoader& comparisons,
                     Notifier& notifier)
    : m_thread(thread), m_jobs(jobs), m_launcher(launcher), m_comparisons(comparisons), m_notifier(notifier)
{
    connect(&jobs, &Jobs::cancelRequested, this, [this] { keepWaitingJobs(u"it was cancelled"_s); });
    connect(&thread, &WorkspaceThread::leaving, this, [this] {
        keepWaitingJobs(closedBeforeTurn);
        m_runningOn.clear();
    });
    connect(&jobs, &Jobs::ended, this, [this](const Job& job) {
        if (m_runningOn.remove(job.id)) {
            launchWhatMayStart();
        }
    });
}

SuiteRuns::~SuiteRuns()
{
    keepWaitingJobs(closedBeforeTurn);
}

/// Stores the jobs that have not had their turn as cut off, so that they can be resubmitted.
void SuiteRuns::keepWaitingJobs(const QString& cause)
{
    for (JobPlan& plan : std::exchange(m_waiting, {})) {
        plan.job.cutOff = cause;
        m_thread.write([job = plan.job](Workspace& workspace) { return workspace.addJob(job); }, this,
                       m_notifier.reporter());
    }
}

void SuiteRuns::readOffer(QObject* context, Reply<Offer> reply)
{
    m_launcher.loadMachines(context, [this, context, reply = std::move(reply)](const Result<>& loaded) {
        if (!loaded) {
            reply(fail(loaded));
            return;
        }
        m_machines = m_launcher.machines();
        m_thread.readResults(context, [=, this, machines = m_machines](const Result<SuiteResultsPtr>& results) {
            m_thread.read(
                [=](Workspace& workspace) {
                    return results.and_then(
                        [&](const SuiteResultsPtr& all) { return offerOf(workspace, machines, all); });
                },
                context, reply);
        });
    });
}

void SuiteRuns::readSuite(const SuiteSource& source, QObject* context, Reply<TestSuitePtr> reply)
{
    if (source.machine.isEmpty()) {
        m_thread.workAside([source] { return readLocalSuite(source); }, context, std::move(reply));
        return;
    }
    const Result<Machine> machine =
        validate(source).and_then([&] { return machines::named(m_machines, source.machine); });
    const auto unpack = [this, source, context, reply = std::move(reply)](const Result<QByteArray>& packed) {
        m_thread.workAside(
            [=] { return packed.and_then([&](const QByteArray& bytes) { return readFetchedSuite(source, bytes); }); },
            context, reply);
    };
    if (machine) {
        fetchSuite(m_jobs.queueFor(*machine), source, context, unpack);
    } else {
        unpack(fail(machine));
    }
}

void SuiteRuns::forgetSuite(const SuiteSource& source)
{
    m_thread.work([source] { return recentsuites::forget(source); }, this, m_notifier.reporter());
}

void SuiteRuns::planSuite(const SuiteOrder& order, int jobs, QObject* context,
                          std::function<void(const LaunchPlan&)> handler)
{
    const auto plan = [order, jobs](const PlanBasis& basis) -> LaunchPlan {
        const Result<QList<JobPlan>> plans = plansOf(order, *basis.results, jobs);
        if (!plans) {
            return {.error = plans.error().message};
        }
        if (plans->isEmpty()) {
            return {.advice = order.missingOnly.isEmpty() ? u"Tick a toolchain and target."_s
                                                          : u"Every test has a result there already."_s};
        }
        return {.jobs = *plans};
    };
    planInSteps(m_thread, m_latestPlan, basisForSuites, plan, context, std::move(handler));
}

void SuiteRuns::planCheck(const ReleaseOrder& order, QObject* context, std::function<void(const LaunchPlan&)> handler)
{
    planInSteps(
        m_thread, m_latestPlan, [order](Workspace& workspace) { return basisForCheck(workspace, order); },
        [order](const PlanBasis& basis) { return planOfCheck(order, basis); }, context, std::move(handler));
}

void SuiteRuns::launch(const QList<JobPlan>& plans)
{
    for (const JobPlan& plan : plans) {
        if (plan.job.suite && plan.job.id == plan.job.batch) {
            m_thread.work([source = plan.job.suite->source] { return recentsuites::remember(source); }, this,
                          m_notifier.reporter());
        }
    }
    m_waiting << plans;
    launchWhatMayStart();
}

void SuiteRuns::launchCheck(const Pairing& pairing, const QList<JobPlan>& plans)
{
    QStringList ids;
    std::ranges::transform(plans, std::back_inserter(ids), [](const JobPlan& plan) { return plan.job.id; });
    m_comparisons.awaitJobs(pairing, ids);
    launch(plans);
}

/// Each job takes all the cores that it is allowed, so two at once on one host would starve each other.
void SuiteRuns::launchWhatMayStart()
{
    for (const JobPlan& plan : std::exchange(m_waiting, {})) {
        const QString& name = plan.job.machine;
        if (std::ranges::contains(m_runningOn, name)) {
            m_waiting << plan;
        } else if (!m_launcher.launch(m_machines, {plan}).isEmpty() &&
                   std::ranges::find(m_machines, name, &Machine::name)->scheduler == SchedulerKind::Direct) {
            m_runningOn[plan.job.id] = name;
        }
    }
}

} // namespace faultline
