#include "tests/remote/reducing.h"

using namespace faultline;
using namespace faultline::test;

/// These tests are about what runs may and may not be taken to show. A launcher stands in for a bug that shows at a
/// chosen rate, because no real one keeps to its rate.
class StudyTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_workdir;

    QJsonObject here() const
    {
        return {{"name", "here"},
                {"workdir", m_workdir.path()},
                {"parallel", 1},
                {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                {"toolchains", QJsonArray{gfortranToolchain(12)}}};
    }

    /// Has a program with directives crash if the shell condition holds. In that, `has TEXT` looks at the source, and
    /// $n counts the runs of that source. Valgrind is kept out, only to save time.
    static void crashWhen(Rig& rig, const QString& condition)
    {
        const QString launcher = rig.sandbox.write(
            "launch", "[[ $1 != valgrind ]] || exit 127\n"
                      "has() { grep -qF -- \"$1\" ./*.f90; }\ncount=\"$0-$(cat ./*.f90 | cksum)\"\necho >>\"$count\"\n"
                      "n=$(wc -l <\"$count\")\nif has 'omp parallel' && { " +
                          condition + "; }; then kill -SEGV $$; fi\nexec \"$@\"\n");
        rig.machine.targets[0].launcher = "bash '" + launcher + "'";
    }

    static QStringList changesThat(Rig& rig, Factor::Effect effect)
    {
        QStringList changes;
        for (const Dependence dependence = must(rig.finding()->values.dependence);
             const Factor& factor : dependence.factors) {
            if (factor.effect == effect && factor.line > 0) {
                changes << factor.change();
            }
        }
        return changes;
    }

    static QList<SourceFile> withClauses()
    {
        return {{"a.f90", program("!$omp parallel num_threads(2) if(.true.)\n!$omp end parallel")}};
    }

private slots:
    void aChangeThatMakesABugRarerDoesNotCureIt_data()
    {
        QTest::addColumn<QString>("condition");
        QTest::newRow("a steady bug") << "has num_threads || ((n % 9 == 0))";
        QTest::newRow("an intermittent one") << "has num_threads && ((n % 5)) || ((n % 30 == 0))";
    }

    void aChangeThatMakesABugRarerDoesNotCureIt()
    {
        QFETCH(QString, condition);
        Rig rig(here());
        crashWhen(rig, condition);
        rig.create(withClauses(), {"ok", {"crash:"}});
        must(reduce(rig, {.shrinks = false, .findsControls = true}));
        QCOMPARE(changesThat(rig, Factor::Effect::Vanishes), QStringList{"without parallel"});
        QVERIFY(changesThat(rig, Factor::Effect::Stays).contains("without num_threads(2)"));
        QCOMPARE(rig.finding()->controls.size(), 1);
    }

    void nothingIsCuredOnceTheOriginalHasStoppedFailing()
    {
        Rig rig(here());
        crashWhen(rig, "has 'num_threads(2) if' && ((n <= 4))");
        rig.create(withClauses(), {"ok", {"crash:"}});
        must(reduce(rig, {.shrinks = false, .findsControls = true}));
        QCOMPARE(must(rig.finding()->values.dependence).sentence(), "");
        QVERIFY(rig.finding()->controls.isEmpty());
    }

    void oneLuckyBuildMakesNoCure()
    {
        // This compiler crashes on every second build of each program that has the construct.
        const QTemporaryDir folder;
        const QString compiler = writeFile(
            folder.filePath("fc"),
            "if [[ $* == *a.f90* ]] && grep -q 'omp parallel' a.f90; then\ncount=\"$0-$(cksum <a.f90)\"\necho >>\"$count\"\n"
            "(($(wc -l <\"$count\") % 2)) || { echo 'f951: internal compiler error: in foo'; exit 1; }\nfi\nexec " +
                gfortran(12).toUtf8() + " \"$@\"\n");
        Rig rig(withToolchain(here(), {{"fc", "bash " + compiler}}));
        rig.create(withClauses(), {"ok", {"compile:in foo"}});
        must(rig.run({.repeats = 3}));
        must(reduce(rig, {.shrinks = false, .findsControls = true}));
        QCOMPARE(changesThat(rig, Factor::Effect::Vanishes), QStringList{"without parallel"});
    }

    void oneHangMakesNoCure()
    {
        Rig rig(here());
        crashWhen(rig, "mkdir \"$0-once\" 2>/dev/null && exec sleep 600");
        rig.create(withClauses(), {.expect = "ok", .symptoms = {"runhang"}, .runSeconds = 5});
        must(reduce(rig, {.shrinks = false, .findsControls = true}));
        QCOMPARE(must(rig.finding()->values.dependence).sentence(), "");
    }

    void aResultThatShowsASteadyBugSeldomGivesWayToAnEarlierOne()
    {
        Rig rig(here());
        crashWhen(rig, "has 'if(' || ((n % 2))");
        rig.create(withClauses(), {"ok", {"crash:"}});
        const Reduction::Report report = must(reduce(rig));
        QVERIFY2(report.hasSucceeded, qPrintable(report.summary));
        VERIFY_CONTAINS(draftIn(rig), "if(.true.)");
        VERIFY_CONTAINS(report.outcome.warnings.join(' '), "so this is an earlier one");
    }

    void namesAreHiddenInAnEarlierResultToo()
    {
        // Only the first program without the clause fails, so no renaming succeeds before the search goes back.
        Rig rig(here());
        crashWhen(rig, "has 'if(' || mkdir \"$0-once\" 2>/dev/null");
        rig.create(withClauses(), {"ok", {"crash:"}});
        const Reduction::Report report = must(reduce(rig, {.hidesNames = true}));
        VERIFY_CONTAINS(report.outcome.warnings.join(' '), "so this is an earlier one");
        QCOMPARE(must(rig.finding()->values.draft).program.files[0].name, "repro.f90");
    }

    void aRewritingThatMakesABugRarerIsNotTaken()
    {
        // Lines that are not taken apart keep their directives, so the reference must come from another compiler.
        QJsonObject correct = gfortranToolchain(11);
        correct["setup"] = "export CORRECT=1";
        QJsonObject machine = here();
        machine["toolchains"] = QJsonArray{correct, gfortranToolchain(12)};
        Rig rig(machine);
        crashWhen(rig, "[[ -z $CORRECT ]] && { ! has '  !$omp' || ((n % 3 == 0)); }");
        rig.create(withClauses(), {"ok", {"crash:"}});
        const Reduction::Report report = must(reduce(rig));
        QVERIFY2(report.hasSucceeded, qPrintable(report.summary));
        VERIFY_CONTAINS(report.outcome.warnings.join(' '), "has only deleted lines");
    }

    void theSmallestProgramIsKeptIfNoneHolds_data()
    {
        QTest::addColumn<bool>("originalFails");
        QTest::newRow("the original still fails") << true;
        QTest::newRow("the bug has gone") << false;
    }

    void theSmallestProgramIsKeptIfNoneHolds()
    {
        // Only a confirmation runs a rewritten program twice. From then on, none fails.
        QFETCH(bool, originalFails);
        Rig rig(here());
        crashWhen(rig, QString("if has '  !$omp'; then ((n < 2)) || : >\"$0-over\"; [[ ! -e $0-over ]]; else %1; fi")
                           .arg(originalFails ? "true" : "[[ ! -e $0-over ]]"));
        rig.create(withClauses(), {"ok", {"crash:"}});
        const Reduction::Report report = must(reduce(rig));
        QVERIFY(!report.hasSucceeded);
        VERIFY_CONTAINS(report.summary,
                        originalFails ? "showed the bug in 0 of 3 runs" : "The original no longer shows the bug");
        QVERIFY2(!draftIn(rig).contains("if("), qPrintable(draftIn(rig)));
    }

    void aBugThatSeemedSteadyMayTurnOutToVary()
    {
        Rig rig(here());
        crashWhen(rig, "has 'if(' && ((n % 10)) || ((n % 2))");
        rig.create(withClauses(), {"ok", {"crash:"}});
        const Reduction::Report report = must(reduce(rig));
        QVERIFY2(report.hasSucceeded, qPrintable(report.summary));
        QVERIFY(!draftIn(rig).contains("if("));
        VERIFY_CONTAINS(report.summary, "The result showed the bug in 2 of 4 runs.");
    }

    void theRightAnswerOfAnotherProgramIsNoCure()
    {
        // Without `target`, the 7 that gfortran 12 gives wrongly would be right.
        Rig rig(here());
        rig.create(
            {{"a.f90", program("integer, allocatable :: a(:)\nallocate(a(1))\na = 1\n!$omp target firstprivate(a)\n"
                               "a(1) = 7\n!$omp end target\nprint '(a,i0)', 'n=', sum(a)")}},
            {"out:n=1", {"wrong"}});
        must(reduce(rig, {.shrinks = false, .findsControls = true}));
        QCOMPARE(changesThat(rig, Factor::Effect::Vanishes), QStringList{"with a fixed size for a"});
    }

    void withoutAReferenceAChangedTextMayDeserveItsAnswer()
    {
        Rig rig(here());
        rig.create({{"a.f90", program("!$omp parallel\n!$omp end parallel\nprint '(a)', 'n=2'")}},
                   {"out:n=1", {"wrong"}});
        const Reduction::Report report = must(reduce(rig, {.shrinks = false, .findsControls = true}));
        QCOMPARE(changesThat(rig, Factor::Effect::Unclear), QStringList{"without parallel"});
        VERIFY_CONTAINS(report.outcome.warnings.join(' '), "Nothing on this machine runs the program correctly");
    }
};

QTEST_GUILESS_MAIN(StudyTest)
#include "tst_study.moc"
