#include "models/domain/program/source.h"
#include "tests/app/shell.h"
#include "tests/support/lab.h"

#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

constexpr int programCount = 60;

/// Describes one thing that a program can do, in C and in Fortran.
struct Behaviour {
    QString c;
    QString fortran;
};

const QList<Behaviour> behaviours{
    {"puts(\"PASS\");", "print '(a)', 'PASS'"},
    {"printf(\"%s\\n\", total() == 55 ? \"PASS\" : \"FAIL\");", "print '(a)', merge('PASS', 'FAIL', total() == 55)"},
    {"puts(\"FAIL\");", "print '(a)', 'FAIL'"},
    {"puts(\"1 PASS\"); puts(\"2 FAIL\");", "print '(a)', '1 PASS', '2 FAIL'"},
    {"puts(\"PASS\"); fputs(\"FAIL\\n\", stderr);", "print '(a)', 'PASS'\nstop 'FAIL'"},
    {"puts(\"check=fail\");", "print '(a)', 'check=fail'"},
    {"puts(\"PASS\"); fflush(stdout); abort();", "print '(a)', 'PASS'\nflush(6)\ncall abort()"},
    {"puts(\"PASS\"); return 3;", "print '(a)', 'PASS'\nerror stop 3"},
    {"puts(\"FAIL\"); return 256;", "print '(a)', 'FAIL'\nerror stop 256"},
    {"undeclared = 1; puts(\"PASS\");", "if (undeclared == 1) print '(a)', 'PASS'"},
    {"void absent(void); absent();", "call absent()"},
    {"", "continue"},
};

/// Pairs a check with the equivalent shell conditions on $built, $status and the file `out`.
struct Judging {
    QString expect;
    QString expectByHand;
    QString symptom;
    QString symptomByHand;
    bool symptomHasText = false;
};

struct Case {
    QString id;
    QList<SourceFile> files;
    QString flags;
    QString run;
    Judging judging;
};

class Generator
{
public:
    Case next(int number)
    {
        const bool fortran = m_random.bounded(2) == 0;
        const auto deed = [&] {
            const Behaviour& chosen =
                behaviours[m_random.bounded(3) == 0 ? m_random.bounded(2) : m_random.bounded(behaviours.size())];
            return fortran ? chosen.fortran : chosen.c;
        };
        const auto condition = pick<QString>({"__GNUC__ == 11", "defined(__OPTIMIZE__)", "defined(CHOICE)", "1"});
        QString body = "#if " + condition + '\n' + deed() + "\n#else\n";
        body += deed() + "\n#endif\n";
        const QString total =
            fortran ? "integer function total()\ntotal = 0\n!$omp parallel do reduction(+:total)\ndo i = 1, 10\n"
                      "total = total + i\nend do\nend\n"
                    : "int total(void) {\nint s = 0;\n#pragma omp parallel for reduction(+:s)\n"
                      "for (int i = 1; i <= 10; i++) s += i;\nreturn s; }\n";
        const QString main =
            fortran ? "program p\nimplicit none\ninteger, external :: total\n" + body + "end\n"
                    : "#include <stdio.h>\n#include <stdlib.h>\nint total(void);\nint main(void) {\n" + body + "}\n";
        const QString ending = fortran ? ".F90" : ".c";
        Case made{.id = "p" + QString::number(number), .flags = pick<QString>({"", "-O2", "-DCHOICE -O1"})};
        made.files = m_random.bounded(3) == 0 ? QList<SourceFile>{{"total" + ending, total}, {"main" + ending, main}}
                                              : QList<SourceFile>{{"main" + ending, main + total}};
        made.run = pick<QString>({"", "", "", "./repro 2>&1 | tee log"});

        const QString ran = "((built && status == 0))";
        using Half = std::pair<QString, QString>;
        std::tie(made.judging.expect, made.judging.expectByHand) =
            pick<Half>({{"out:PASS", ran + " && grep -q PASS out"}, {"ok", ran + " && ! grep -qw check=fail out"}});
        std::tie(made.judging.symptom, made.judging.symptomByHand) = pick<Half>(
            {{"out:FAIL", ran + " && grep -q FAIL out"},
             {"wrong", "((built && (status <= 128 || status >= 160)))"},
             {"re:FAIL|undefined|Error|error",
              "{ ((!built || status != 0)) && echo FAIL; cat out; } | grep -E 'FAIL|undefined|Error|error' >/dev/null"},
             {"crash:", "((built && status != 0))"},
             {"compile:undeclared", "((!built)) && grep -q undeclared out"}});
        made.judging.symptomHasText = !made.judging.symptom.section(':', 1).isEmpty();
        return made;
    }

private:
    template <class T>
    T pick(const QList<T>& choices)
    {
        return choices[m_random.bounded(choices.size())];
    }

    QRandomGenerator m_random{11};
};

/// Builds, runs and judges a program with plain shell commands.
QString stateByHand(const Case& made, const QString& folder, int release)
{
    QStringList names;
    std::ranges::transform(made.files, std::back_inserter(names), &SourceFile::name);
    const Judging& judging = made.judging;
    const QString script =
        QStringList{
            "cd \"$1\"; rm -f repro; ulimit -c 0; built=0; status=0",
            QString("if %1-%2 -fopenmp %3 %4 -o repro >out 2>&1; then")
                .arg(names[0].endsWith(".c") ? "gcc" : "gfortran", QString::number(release), made.flags,
                     names.join(' ')),
            "built=1; { ./repro >out 2>&1; } 2>/dev/null; status=$?; fi",
            "expected() { " + judging.expectByHand + "; }",
            "symptom() { " + judging.symptomByHand + "; }",
            judging.symptomHasText ? "if symptom; then echo fails-like; exit; fi" : "",
            "if expected; then echo correct; elif symptom; then echo fails-like; else echo fails-differently; fi"}
            .join('\n');
    return outputOf("bash", {"-c", script, "bash", folder}).trimmed();
}

} // namespace

class DifferentialTest : public QObject
{
    Q_OBJECT

private slots:
    void generatedProgramsGetTheStatesThatPlainCommandsGive()
    {
        const Shell shell;
        QJsonArray toolchains;
        for (const int release : {11, 12}) {
            QJsonObject toolchain = gfortranToolchain(release);
            toolchain["cc"] = QString("gcc-%1").arg(release);
            toolchains << toolchain;
        }
        writeMachines({QJsonObject{{"name", "here"},
                                   {"workdir", shell.sandbox.path("jobs")},
                                   {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                                   {"toolchains", toolchains}}});
        Generator generator;
        QList<Case> cases;
        for (int number = 0; number < programCount; ++number) {
            const Case& made = cases.emplace_back(generator.next(number));
            QStringList arguments{"new",
                                  made.id,
                                  "--expect",
                                  made.judging.expect,
                                  "--symptom",
                                  made.judging.symptom,
                                  "--flags=" + made.flags,
                                  "--run=" + made.run};
            for (const SourceFile& file : made.files) {
                arguments << shell.sandbox.write(made.id + '/' + file.name, file.text);
            }
            QCOMPARE(shell(arguments).exit, 0);
        }
        QCOMPARE(shell({"gaps", "--yes"}).exit, 0);

        QMap<QString, int> seen;
        for (const Case& made : std::as_const(cases)) {
            const QJsonArray cells = shell.show(made.id)["cells"].toArray();
            QCOMPARE(cells.size(), 2);
            for (const int release : {11, 12}) {
                const QString byHand = stateByHand(made, shell.sandbox.path(made.id), release);
                const QString what = made.id + " with GCC " + QString::number(release) + ": ";
                QCOMPARE(what + cells[release - 11]["state"].toString(), what + byHand);
                ++seen[byHand];
            }
        }
        qInfo() << seen;
        QVERIFY(seen.size() == 3 && std::ranges::min(seen.values()) >= 10);
    }
};

QTEST_GUILESS_MAIN(DifferentialTest)
#include "tst_differential.moc"
