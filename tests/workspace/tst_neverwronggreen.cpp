#include "models/domain/check/excerpt.h"
#include "models/remote/log/judge.h"
#include "models/remote/script/jobscript.h"
#include "models/workspace/edit/draftedits.h"
#include "models/workspace/edit/newfinding.h"
#include "models/workspace/machines.h"
#include "tests/support/checkout.h"
#include "tests/support/lab.h"

#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString id = "it";
const QStringList versions{"11.1", "12.1", "13.1"};

/// Records what the test knows about a run, independently of Faultline.
struct Truth {
    CellKey cellKey;
    QString printed; ///< This is the whole output, however the run was stored.
    bool exitedZero = true;
    bool machineFailed = false;
    bool ranAway = false;
    QString recipe;
};

struct Tally {
    int symptoms = 0;
    int green = 0;
    int fixed = 0;
};

/// Simulates two colleagues' workspaces with one finding, and a machine whose flags change.
class World
{
public:
    World(quint32 seed, Tally& tally) : m_random(seed), m_tally(tally)
    {
        writeMachine();
        for (const char* name : {"a", "b"}) {
            m_stores.push_back(fresh(name));
        }
    }

    void step()
    {
        const int which = m_random.bounded(2);
        Store& store = *m_stores[which];
        const int choice = m_random.bounded(20);
        if (choice < 11) {
            run(store);
        } else if (choice < 15) {
            edit(store);
        } else if (choice == 15) {
            m_toolchainFlags = pick({"-fopenmp", "-fopenmp -O2"});
            writeMachine();
        } else if (choice < 18) {
            store.import(m_stores[1 - which]->workspace.path());
        } else {
            exportAndCheck(store, choice == 18 ? Workspace::Export::Everything : Workspace::Export::Reruns);
        }
        must(store.workspace.changedOutside());
        check(store);
    }

private:
    QString pick(const QStringList& choices) { return choices[m_random.bounded(choices.size())]; }

    std::unique_ptr<Store> fresh(const QString& name)
    {
        auto store = std::make_unique<Store>(m_sandbox.path(name));
        const NewFinding request{
            .id = id, .paths = {m_sandbox.write("p.f90", "end\n")}, .check = {"out:PASS", {"out:FAIL"}}};
        must(store->workspace.create(must(readNewFinding(request, {}))));
        return store;
    }

    void writeMachine()
    {
        QJsonArray toolchains;
        for (const QString& version : versions) {
            toolchains << QJsonObject{
                {"family", "X"}, {"version", version}, {"fc", "fc"}, {"flags", QJsonObject{{"omp", m_toolchainFlags}}}};
        }
        const auto target = [](const QString& name) { return QJsonObject{{"name", name}, {"device", false}}; };
        writeMachines({QJsonObject{
            {"name", "m"}, {"targets", QJsonArray{target("one"), target("two")}}, {"toolchains", toolchains}}});
    }

    QString recipeOf(const Finding& finding) const
    {
        return QStringList{finding.program.files[0].text, finding.values.flags, m_toolchainFlags,
                           QString::number(finding.values.check.runSeconds)}
            .join('|');
    }

    void run(Store& store)
    {
        const FindingPtr finding = must(store.workspace.finding(id));
        Truth truth{.cellKey = {{"X", pick(versions)}, pick({"one", "one", "two"})}, .recipe = recipeOf(*finding)};
        const QString filler(wholeOutputBytes, '.');
        const bool mostlyFails = truth.cellKey.toolchain.version == versions[0];
        truth.printed = m_random.bounded(4) > 0
                            ? (mostlyFails ? "FAIL" : "PASS")
                            : pick({"FAIL", "PASS FAIL", "NOT PASS", "PASS" + filler + "BAD" + filler,
                                    filler + "FAIL" + filler, "PASS BAD", "7"});
        const int fate = m_random.bounded(14);
        truth.machineFailed = fate == 0;
        truth.ranAway = fate == 1;
        truth.exitedZero = fate > 2 || fate == 0;

        RunRecord record{.node = "n", .started = QDateTime::fromSecsSinceEpoch(++m_clock)};
        record.steps = {{"version", truth.machineFailed ? "fc 1.0" : truth.cellKey.toolchain.version.toUtf8(), 0},
                        {"compile", {}, 0},
                        {"run", truth.printed.toUtf8(), truth.exitedZero ? 0 : 139, 1, truth.ranAway ? 100 : 0}};
        const JobPlan plan = must(planJob(must(machines::load())[0], {{finding, {truth.cellKey}}}));
        m_truths[plan.job.runs[0].run.id] = truth;
        must(store.workspace.addRuns({judgeRun(plan.job.runs[0], record)}));
    }

    /// An edit may be refused, as when there is nothing to void.
    void edit(Store& store)
    {
        const Finding finding = store.finding(id);
        const Run run = finding.runs.isEmpty() ? Run() : finding.runs[m_random.bounded(finding.runs.size())];
        const QList<QList<Edit>> choices{
            {edits::setExpectation(pick({"ok", "out:PASS", "re:PASS"}))},
            {edits::setSymptoms(pick({"out:FAIL", "out:BAD", "out:NOT PASS", "wrong", "out:FAIL\ncrash:"}))},
            {edits::setSymptoms(pick({"out:FAIL\nout:BAD", "out:FAIL\nwrong"}))},
            {edits::setFlags(pick({"", "", "-g"}))},
            {edits::setRunSeconds(pick({"120", "120", "5"}))},
            {edits::voidRun(run.id, "why")},
            {edits::restoreRun(run.id)},
            {edits::voidOlderEvidence(run.cellKey, "why")},
            {edits::startDraft(), edits::setDraftFile("p.f90", pick({"end\n", "!@cuf x\nend\n"})),
             edits::keepDraftAsRevision()},
            {}};
        const QList<Edit>& chosen = choices[m_random.bounded(choices.size())];
        for (const Edit& one : chosen) {
            std::ignore = store.workspace.edit(id, one);
        }
        if (chosen.isEmpty()) {
            must(store.workspace.replay(EditKind::Undo));
        }
    }

    void exportAndCheck(Store& store, Workspace::Export what)
    {
        const QString name = "export" + QString::number(++m_clock);
        const QString path = m_sandbox.path(name + (what == Workspace::Export::Reruns ? ".jsonl" : ".json"));
        if (!store.workspace.exportTo(path, what)) {
            return;
        }
        const std::unique_ptr<Store> other = fresh(name);
        other->import(path);
        const Finding theirs = store.finding(id);
        const Finding mine = other->finding(id);
        QSet<QString> setAside;
        for (const Run& run : theirs.runs) {
            if (theirs.isVoidedByTriager(run)) {
                setAside << run.id;
            }
            // An export leaves out no run that is current where it arrives.
            QVERIFY(m_truths[run.id].recipe != recipeOf(mine) || std::ranges::contains(mine.runs, run.id, &Run::id));
        }
        check(*other, setAside);
    }

    /// Works from the test's own record, and with plain text, so that it shares no code with the rules.
    static bool mayBeTheBug(const Truth& truth, const Check& check)
    {
        const bool expected = truth.exitedZero && (check.expect == "ok" || truth.printed.contains("PASS"));
        return truth.ranAway || std::ranges::any_of(check.symptoms, [&](const QString& symptom) {
                   if (symptom == "wrong") {
                       return truth.exitedZero && !expected;
                   }
                   return symptom == "crash:" ? !truth.exitedZero
                                              : truth.exitedZero && truth.printed.contains(symptom.mid(4));
               });
    }

    void check(Store& store, const QSet<QString>& setAside = {})
    {
        const Finding finding = store.finding(id);
        QCOMPARE(store.listWithoutNews().value(0), summarise(finding));
        const bool fixed = finding.status.standing == Standing::Fixed;
        m_tally.fixed += int(fixed);
        m_tally.green += int(std::ranges::count(finding.matrix.cells, CellState::Correct, &Cell::state));
        for (const Run& run : finding.runs) {
            const Truth& truth = m_truths[run.id];
            if (truth.machineFailed || truth.recipe != recipeOf(finding) || setAside.contains(run.id) ||
                std::ranges::contains(finding.values.voidings, run.id, &Voiding::run) ||
                !mayBeTheBug(truth, finding.values.check)) {
                continue;
            }
            ++m_tally.symptoms;
            QCOMPARE_NE(finding.matrix.find(truth.cellKey)->state, CellState::Correct);
            QVERIFY(!fixed || truth.cellKey.toolchain.version < finding.status.version);
        }
    }

    Sandbox m_sandbox;
    QRandomGenerator m_random;
    Tally& m_tally;
    std::vector<std::unique_ptr<Store>> m_stores;
    QHash<QString, Truth> m_truths;
    QString m_toolchainFlags = "-fopenmp";
    qint64 m_clock = 1700000000;
};

} // namespace

class NeverWrongGreenTest : public QObject
{
    Q_OBJECT

private slots:
    void noRunThatShowedTheSymptomLeavesGreenOrFixed()
    {
        Tally tally;
        // FAULTLINE_SEEDS asks for a longer search.
        for (int seed = 1; seed <= std::max(25, qEnvironmentVariableIntValue("FAULTLINE_SEEDS")); ++seed) {
            const auto sayWhich = qScopeGuard([seed] {
                if (QTest::currentTestFailed()) {
                    qWarning() << "with seed" << seed;
                }
            });
            World world(seed, tally);
            for (int step = 0; step < 40; ++step) {
                world.step();
            }
        }
        qInfo() << tally.symptoms << "runs with the symptom," << tally.green << "green cells," << tally.fixed
                << "fixes";
        QVERIFY(tally.symptoms > 500 && tally.green > 200 && tally.fixed > 20);
    }
};

QTEST_GUILESS_MAIN(NeverWrongGreenTest)
#include "tst_neverwronggreen.moc"
