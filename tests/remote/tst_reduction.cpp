#include "models/jobs/reducing.h"
#include "tests/remote/rig.h"

using namespace faultline;
using namespace faultline::test;

/// Runs the C-Vise script with a stand-in compiler, which takes the program's source for a shell script.
class ReductionTest : public QObject
{
    Q_OBJECT

private slots:
    void theScriptHoldsOnToOneFailure_data()
    {
        QTest::addColumn<QString>("original");
        QTest::addColumn<QString>("smaller");
        QTest::addColumn<QString>("other");
        const auto says = [](const QString& text, int status = 1) {
            return QString("printf '%b\\n' '" + text + "'; exit ") + QString::number(status);
        };
        const QString flang = "error: Semantic errors in p.f90\\n./p.f90:%1:5: error: %2";
        QTest::newRow("a shared header") << says(flang.arg("27", "no `a`")) << says(flang.arg("3", "no `a`"))
                                         << says(flang.arg("27", "no `ab`"));
        const QString cce = "ftn-7032 ftn: ERROR %1, File = p.f90, Line = %2\\n  Unsupported construct %3";
        QTest::newRow("two lines") << says(cce.arg("MAIN", "9", "SCOPE")) << says(cce.arg("A", "1", "SCOPE"))
                                   << says(cce.arg("MAIN", "9", "LOOP"));
        const QString refusal = "NVFORTRAN-S-0155-Bad atomic (p.f90: 3)";
        const QString crash = refusal + "\\nnvfortran-Fatal-/opt/fort2 TERMINATED by signal 11";
        QTest::newRow("a crash") << says(crash) << says("a warning\\n" + crash) << says(refusal);
        QTest::newRow("a refusal") << says(refusal) << says("\\e[1m" + refusal + "\\e[0m") << says(crash);
        QTest::newRow("a silent crash") << "exit 139" << "echo; exit 139" << "exit 1";
        QTest::newRow("a hang") << "exec sleep 60" << "exec sleep 50" << "exit 137";
    }

    void theScriptHoldsOnToOneFailure()
    {
        QFETCH(QString, original);
        QFETCH(QString, smaller);
        QFETCH(QString, other);
        const QTemporaryDir tools;
        const QString compiler =
            writeFile(tools.filePath("fc"), "#!/bin/bash\n[[ \" $* \" != *' p.f90 '* ]] || . ./p.f90\nexec " +
                                                gfortran(12).toUtf8() + " \"$@\"\n");
        QVERIFY(QFile::setPermissions(compiler, QFile::ReadOwner | QFile::ExeOwner));
        Rig rig(withToolchain({{"name", "here"},
                               {"workdir", tools.filePath("jobs")},
                               {"poll_seconds", 0.02},
                               {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}}},
                              {{"fc", compiler}}));
        Check check{"ok", {"compile:", "hang"}};
        if (original.contains("sleep")) {
            check.compileSeconds = 3;
        }
        rig.create({{"p.f90", original + '\n'}}, check);
        QCOMPARE(must(rig.run()), Outcome::Finished);
        const QString folder = rig.sandbox.path("reduce");
        must(exportReduction(*rig.finding(), rig.machine, {{"GCC", gfortranVersion(12)}, "CPU"}, folder));

        const auto isInteresting = [&](const QString& source) {
            writeFile(folder + "/p.f90", source.toUtf8() + '\n');
            return QProcess::execute("env", {"-C", folder, "./interesting.sh"}) == 0;
        };
        QVERIFY(isInteresting(smaller));
        QVERIFY(!isInteresting(other));
    }
};

QTEST_GUILESS_MAIN(ReductionTest)
#include "tst_reduction.moc"
