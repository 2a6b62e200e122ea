#include "models/domain/check/check.h"
#include "models/domain/check/hostfallback.h"
#include "models/domain/run/signature.h"
#include "models/domain/vendormessages/compileridentity.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

class PatternsTest : public QObject
{
    Q_OBJECT

private slots:
    void patterns_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("observation");
        QTest::addColumn<bool>("matches");
        const auto row = [](const char* pattern, const char* observation, bool matches) {
            QTest::addRow("%s on %s", pattern, observation) << pattern << observation << matches;
        };
        row("compile:Err.r", "COMPILE_FAIL rc=1\nan Error", true);
        row("compile:error", "COMPILE_FAIL rc=1\nan Error", false);
        row("compile:.", "COMPILE_FAIL rc=1\n", false);
        row("compile:.", "RUN_FAIL rc=1\nx", false);
        row("compile:a.b", "COMPILE_FAIL rc=1\na\nb", true);
        row("compile:^b", "COMPILE_FAIL rc=1\na\nb", false);
        row("compile:a:b", "COMPILE_FAIL rc=1\na:b", true);
        row("hang", "COMPILE_TIMEOUT rc=124\n", true);
        row("hang", "RUN_TIMEOUT rc=124\n", false);
        row("runhang", "RUN_TIMEOUT rc=137\n", true);
        row("crash:", "RUN_FAIL rc=1\n", true);
        row("crash:.", "RUN_FAIL rc=139\n", true);
        row("crash:fault", "RUN_FAIL rc=139\nabort", false);
        row("crash:", "RUN_TIMEOUT rc=137\n", false);
        row("out:a.c", "RUN_OK rc=0\nxa.cx", true);
        row("out:a.c", "RUN_OK rc=0\nabc", false);
        row("out:rc=0", "RUN_OK rc=0\n", false);
        row("out:fine", "RUN_FAIL rc=1\nfine", false);
        row("outre:sum=0\\b", "RUN_OK rc=0\nsum=0 x", true);
        row("outre:sum=0\\b", "RUN_OK rc=0\nsum=01", false);
        row("outre:^(?!.*bad).*good", "RUN_OK rc=0\ngood\nbad", false);
        row("outre:done\\Z", "RUN_OK rc=0\ndone\n", false);
        row("outre:a\\\\Z", "RUN_OK rc=0\na\\Z", true);
        row("ok", "RUN_OK rc=0\n", true);
        row("ok", "RUN_OK rc=0\nRESULT check=fail", false);
        row("ok", "RUN_OK rc=0\nprecheck=failover", true);
        row("re:^RUN_FAIL rc=134 signal=6\\nx", "RUN_FAIL rc=134\nx", true);
        row("re:signal=11", "RUN_FAIL rc=-11\n", true);
        row("wrong", "RUN_OK rc=0\n", true);
        row("wrong", "RUN_FAIL rc=128\n", true);
        row("wrong", "RUN_FAIL rc=129\n", false);
        row("wrong", "RUN_FAIL rc=160\n", true);
        row("wrong:rc=33", "RUN_FAIL rc=33\n", true);
        row("wrong:t= 7", "RUN_OK rc=0\nt= 8", false);
    }

    void patterns()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, observation);
        QTEST(must(Pattern::parse(pattern, Pattern::Role::Symptom)).matches(observed(observation)), "matches");
    }

    void badPatternsAreNamed()
    {
        for (const QString text : {"check=pass", "OUT:x", "outre:(", "wrong", "ok:text", "hang:5", "out:", "re"}) {
            VERIFY_CONTAINS(errorOf(validate({.expect = text})), text);
        }
        VERIFY_CONTAINS(errorOf(validate({.symptoms = {"wrong", "crash:["}})), "crash:[");
        VERIFY_CONTAINS(errorOf(validate({.runSeconds = 0})), "time limit");
    }

    void classes_data()
    {
        QTest::addColumn<QString>("expect");
        QTest::addColumn<QString>("symptom");
        QTest::addColumn<QString>("observation");
        QTest::addColumn<QString>("runClass");
        QTest::newRow("not applicable") << "re:." << "re:." << "NOT_APPLICABLE" << "NA";
        QTest::newRow("harness") << "re:." << "re:." << "HARNESS_ERROR" << "H";
        QTest::newRow("expect comes first") << "out:t=9" << "wrong" << "RUN_OK rc=0\nt=9" << "P";
        QTest::newRow("symptom") << "out:t=9" << "wrong" << "RUN_OK rc=0\nt=7" << "R";
        QTest::newRow("neither") << "out:t=9" << "wrong" << "RUN_FAIL rc=139\n" << "X";
        QTest::newRow("an expected failure") << "re:^RUN_FAIL" << "wrong" << "RUN_FAIL rc=1\n" << "P";
        QTest::newRow("no expectation") << "" << "crash:" << "RUN_OK rc=0\ncheck=pass" << "U";
        QTest::newRow("wrong than what") << "" << "wrong" << "RUN_OK rc=0\nt=7" << "U";
        QTest::newRow("a known wrong value") << "" << "wrong:t=7" << "RUN_OK rc=0\nt=7" << "R";
        QTest::newRow("its own check fails") << "" << "crash:" << "RUN_OK rc=0\ncheck=fail" << "X";
    }

    void classes()
    {
        QFETCH(QString, expect);
        QFETCH(QString, symptom);
        QFETCH(QString, observation);
        QTEST(keyOf(Classifier({.expect = expect, .symptoms = {symptom}}).classify(observed(observation))), "runClass");
    }

    void aHostFallbackIsUnwantedUnlessItIsTheSymptom()
    {
        const Check other{"out:t=9", {"wrong"}};
        const Check aboutFallback{"out:t=9", {"out:ran_on_host=1"}};
        QVERIFY(isUnwantedHostFallback(observed("RUN_OK rc=0\nt=7 ran_on_host= 1"), other));
        QVERIFY(!isUnwantedHostFallback(observed("RUN_OK rc=0\nt=7 ran_on_host=0"), other));
        QVERIFY(!isUnwantedHostFallback(observed("RUN_OK rc=0\nt=7 ran_on_host=10"), other));
        QVERIFY(!isUnwantedHostFallback(observed("RUN_OK rc=0\nt=7 ran_on_host=1"), aboutFallback));
        QVERIFY(isUnwantedHostFallback(observed("RUN_FAIL rc=1\nran_on_host=1"), aboutFallback));
    }

    void signatures_data()
    {
        QTest::addColumn<QString>("observation");
        QTest::addColumn<QString>("signature");
        const auto row = [](const char* observation, const char* signature) {
            QTest::newRow(observation) << observation << signature;
        };
        row("COMPILE_FAIL rc=1\na.f90:6:9:\n\nError: Unclassifiable directive at (1)",
            "reject|error: unclassifiable directive at ()");
        row("COMPILE_FAIL rc=1\nfirst line\nsecond", "reject|first line");
        row("COMPILE_FAIL rc=1\n 0 inform, 1 warnings, 0 fatal\nX-S-0155-Bad (a.F90: 3)", "reject|x-s-bad )");
        row("COMPILE_FAIL rc=1\n/src/a.c:3: internal compiler error: in fold", "ice|internal compiler error: in fold");
        row("COMPILE_FAIL rc=1\nerror: internally wrong", "reject|error: internally wrong");
        row("COMPILE_FAIL rc=1\nAssertion `x' failed.", "ice|assertion `x' failed.");
        row("COMPILE_FAIL rc=1\nAssertion one\nfailed", "reject|assertion one");
        row("COMPILE_FAIL rc=1\nTERMINATED by signal 11", "ice|terminated by signal");
        row("COMPILE_FAIL rc=1\nld.lld: error: no room", "link|ld.lld: error: no room");
        row("COMPILE_FAIL rc=1\nbuild: error: no room", "reject|build: error: no room");
        row("COMPILE_FAIL rc=1\nundefined reference to `f'\nStack dump", "ice|undefined reference to `f'");
        row("RUN_FAIL rc=134\n\nFault by node-7 at 0xff0 after 12. or -1.5e+3 tries\nmore",
            "crash|fault by node at after or tries");
        row("RUN_OK rc=0\na=1\nTotal =   42\nbye", "wrong|total = 42");
        row("RUN_FAIL rc=1\nfile=/home/someone/run/x.dat", "wrong|file=<dir>/x.dat");
        row("RUN_FAIL rc=1\nno equals sign", "wrong|");
        row("RUN_TIMEOUT rc=124\nx=1", "run_timeout|");
    }

    void signatures()
    {
        QFETCH(QString, observation);
        const Signature found = signatureOf(observed(observation));
        QTEST(found.kind + '|' + found.text, "signature");
    }

    void signatureTextIsCut()
    {
        QCOMPARE(signatureOf(observed("RUN_OK rc=0\nx=" + QString(300, '7'))).text.size(), 120);
    }

    void versionsSortNaturally()
    {
        const QStringList ordered{"9.5", "12.2", "12.10", "22.0-rc2", "22.0-rc10", "22.0", "22.0-1", "22.0.1", "trunk"};
        for (qsizetype left = 0; left < ordered.size(); ++left) {
            for (qsizetype right = 0; right < ordered.size(); ++right) {
                QVERIFY2(compareVersions(ordered[left], ordered[right]) == (left <=> right),
                         qPrintable(ordered[left] + " against " + ordered[right]));
            }
        }
    }

    void versionsAreConfirmed_data()
    {
        QTest::addColumn<QString>("asked");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("measured");
        QTest::newRow("exact") << "21.0.3" << "Cray Fortran : Version 21.0.3" << "21.0.3";
        QTest::newRow("refined") << "12" << "GNU Fortran (Debian 12.2.0-14) 12.2.0" << "12.2.0";
        QTest::newRow("build suffix") << "25.11" << "\nnvfortran 25.11-0 64-bit target" << "25.11";
        QTest::newRow("package revision") << "12" << "GNU Fortran (Debian 11.3.0-12) 11.3.0" << "";
        QTest::newRow("longer part") << "25.1" << "nvfortran 25.11-0" << "";
        QTest::newRow("tail of another") << "1.0.3" << "Version 21.0.3" << "";
        QTest::newRow("other patch") << "21.0.3" << "Version 21.0.4" << "";
        QTest::newRow("another product") << "14.2.0" << "icx version 2025.1.0 (gcc version 14.2.0 compatibility)" << "";
        QTest::newRow("only the folder") << "19.1.7" << "clang version 18.1.8\nInstalledDir: /opt/llvm-19.1.7/bin"
                                         << "";
        QTest::newRow("packager's version") << "22.04" << "GNU Fortran (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0" << "";
    }

    void versionsAreConfirmed()
    {
        QFETCH(QString, asked);
        QFETCH(QString, text);
        QTEST(confirmVersion(asked, text).value_or(""), "measured");
    }
};

QTEST_APPLESS_MAIN(PatternsTest)
#include "tst_patterns.moc"
