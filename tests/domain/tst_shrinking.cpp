#include "models/domain/outline/printing.h"
#include "models/domain/outline/reading.h"
#include "models/domain/reduction/answers.h"
#include "models/domain/reduction/failure.h"
#include "models/domain/reduction/onechanges.h"
#include "models/domain/shrinking/components.h"
#include "models/domain/shrinking/deletions.h"
#include "models/domain/shrinking/directivesteps.h"
#include "models/domain/shrinking/expressions.h"
#include "models/domain/shrinking/hazards.h"
#include "models/domain/shrinking/hostforms.h"
#include "models/domain/shrinking/inlining.h"
#include "models/domain/shrinking/lifting.h"
#include "models/domain/shrinking/mappings.h"
#include "models/domain/shrinking/polishing.h"
#include "models/domain/shrinking/unused.h"
#include "tests/support/files.h"

using namespace faultline;
using namespace faultline::shrinking;
using namespace faultline::test;

namespace {

/// In these tests, a bar stands for the end of a line.
Variant variantFrom(const QString& text)
{
    return {.program = {{{text.contains('{') ? "a.c" : "a.f90", QString(text).replace('|', '\n') + '\n'}}}};
}

Outline read(const QString& text)
{
    return outlineOf(variantFrom(text), Reading::Statements);
}

QString textOf(const Outline& outline)
{
    QStringList lines = nonBlankLines(variantOf(outline).program.files.value(0).text);
    std::ranges::transform(lines, lines.begin(), [](const QString& line) { return line.trimmed(); });
    return lines.join('|');
}

QString after(Changes (*step)(const Subject&), const QString& text, bool isRun = true)
{
    const Outline outline = read(text);
    return textOf(changed(outline, step({outline, isRun})));
}

/// Returns the changes that a study of a GCC cell tries. A "!" marks those that may change the program's meaning.
QStringList changesOf(const Variant& variant)
{
    QStringList texts;
    for (const reduction::OneChange& change : reduction::oneChangesOf(variant, {"GCC", "12.2.0"})) {
        texts << change.factor.change() + (change.changesMeaning ? "!" : "");
    }
    return texts;
}

Observation printing(const QByteArray& output)
{
    return {Stage::RunOk, 0, output};
}

} // namespace

class ShrinkingTest : public QObject
{
    Q_OBJECT

private slots:
    void whatNothingNeedsGoes()
    {
        QCOMPARE(
            after(
                allUnusedParts,
                "module m|type t|real a, b|end type|integer, parameter :: n = 2, k = n|contains|subroutine s|end subroutine|"
                "end module|module idle|real z|end module|module twin|type t|real a|end type|end module|program p|use idle|use omp_lib|use m, only: t, k, s|type(t) v|"
                "real x(k), y|10 v%a = 1|end"),
            "module m|type t|real a|end type|end module|program p|use m, only: t|type(t) v|v%a = 1|end");
        QCOMPARE(after(allUnusedParts, "#define N 2|static int f(void) { return N; }|int g(void) { return 1; }|"
                                       "int main(void) { int a = g(), *b, c; return c; }"),
                 "int g(void) {|return 1;|}|int main(void) {|int a = g(), c;|return c;|}");
    }

    void aProcedureGoesWithItsOwnCallsOnly()
    {
        const QString first = "module a|contains|subroutine s|end subroutine|end module|subroutine u|use a|call s|end|";
        const Outline outline = read(
            first + "module b|contains|subroutine s|end subroutine|end module|program p|use b, only: s|call s|end");
        QCOMPARE(textOf(changed(outline, procedures({outline, true}).first())),
                 first + "module b|end module|program p|end");
    }

    void argumentsGoFromEveryCall()
    {
        QCOMPARE(
            after(arguments,
                  "subroutine s(a, b, c)|real a, b, c|b = 1|end|program p|call s(x, y, z)|call s(x, c=z, b=y)|end"),
            "subroutine s(b)|real b|b = 1|end|program p|call s(y)|call s(b=y)|end");
    }

    void aProcedureIsLiftedWithTheVariablesThatItNeeds()
    {
        QCOMPARE(
            after(
                scopes,
                "module m|implicit none|private|real, public :: g|contains|subroutine s(a)|real a|a = g|end subroutine|end module",
                false),
            "subroutine s(a, g)|implicit none|real :: g|real a|a = g|end subroutine");
    }

    void aCallIsReplacedByTheBody()
    {
        QCOMPARE(
            after(
                calls,
                "program p|integer i|i = 1 + f(i + 1)|contains|integer function f(n)|integer n, i|i = n|f = i|end function|end"),
            "program p|integer i|integer :: f|integer i2|i2 = (i + 1)|f = i2|i = 1 + f|end");
        QCOMPARE(after(calls, "int f(T *t, int n) { n++; return t->a + n; }|int main() { T v; return f(&v, 2); }"),
                 "int main() {|T v;|int n = 2;|n++;|return (v.a + n);|}");
    }

    void aStructureIsTakenApart()
    {
        QCOMPARE(after(components, "typedef struct { int a, *b; } T;|int main() { T v = {.a = 3}; return v.a; }"),
                 "int main() {|int a = 3;|return a;|}");
    }

    void noSimplificationMakesNonsense()
    {
        const auto results = [](const QString& text) {
            const Outline outline = read(text);
            QString all;
            for (const shrinking::Change& change : expressions({outline})) {
                all += textOf(changed(outline, change)) + '\n';
            }
            return all;
        };
        const QString ofC = results("void f(int n) { int *p = g(n); for (int i = 0; i < n + 2; i++) h(); }");
        VERIFY_CONTAINS(ofC, "i < n; i++)");
        QVERIFY(!ofC.contains("*p = 1") && ofC.count("; i++)") == ofC.count('\n'));
        QVERIFY(!results("program p|print *, sum(w)|end").contains("*, w"));

        const Observation warned{.buildLog = "a.c:1:2: warning: makes pointer from integer [-Wint-conversion]"};
        QVERIFY(reduction::looksLessLegal(warned, {}) && !reduction::looksLessLegal(warned, warned));
        const Observation undeclared{.buildLog = "a.c:1:2: warning: no malloc [-Wimplicit-function-declaration]"};
        QVERIFY(reduction::looksLessLegal(warned, undeclared));
        QVERIFY(reduction::looksLessLegal(printing(QByteArray("x=\0", 3)), printing("x=1")));
    }

    void constantsAreWorkedOutWhereNothingBindsTighter()
    {
        QCOMPARE(after(constantSums, "void f() { g(9/2, 8 + 1, n - 2 + 1, 2 + 1 * n, 010 + 1, 1.0/2, 1/0); }"),
                 "void f() {|g(4, 9, n - 2 + 1, 2 + 1 * n, 010 + 1, 1.0/2, 1/0);|}");
    }

    void linesThatAreNotUnderstoodKeepTheirNumbers()
    {
        QVERIFY(extents({outlineOf(variantFrom("void f() { g(2000); }"), Reading::Lines)}).isEmpty());
    }

    void implicitTypesAreWrittenOut()
    {
        QCOMPARE(
            after(
                explicitTypes,
                "subroutine s(n)|implicit double precision (a-h)|dimension a(n)|do i = 1, n|a(i) = 1|x = 2|end do|end"),
            "subroutine s(n)|implicit none|integer n|double precision a|integer i|real x|dimension a(n)|do i = 1, n|a(i) = 1|x = 2|end do|end");
    }

    void aNameIsRestoredOnceItIsFree()
    {
        const Outline outline = read("program p|integer i, i2, n2, x2, land_age|end");
        QCOMPARE(textOf(changed(outline, earlierNames({outline}, {"i", "n", "x", "x2", "age"}))),
                 "program p|integer i, i2, n, x2, age|end");
    }

    void privateWordsAreReplaced()
    {
        QCOMPARE(
            after(privateWords,
                  "subroutine warhead(data)|real data ! secret|!$omp target data map(data)|print '(a)', 'yield', data|"
                  "!$omp end target data|end subroutine warhead"),
            "subroutine f1(v1)|real v1|!$omp target data map(v1)|print '(a)', 'x', v1|!$omp end target data|end subroutine f1");
    }

    void whatCannotBeReplacedIsListed()
    {
        Outline outline = read("namespace acme { template <class Part> void g(Part p) { launch(p); } }");
        outline.variant.flags = "-DSECRET";
        outline.variant.program.stopAfter = LastStep::Compile;
        outline = changed(outline, privateWords({outline}));
        QCOMPARE(textOf(outline), "namespace n1 {|template <class n2> void f1(n2 v1) {|launch(v1);|}|}");
        QCOMPARE(wordsLeftIn(outline), (QStringList{"launch", "Flags: -DSECRET"}));
        QCOMPARE(wordsLeftIn(read("program p ! secret|end")), (QStringList{"comments", "a.f90"}));
    }

    void theHostFormKeepsPrivateCopies()
    {
        const Outline outline =
            read("program p|!$omp target update to(a)|!$omp target firstprivate(a) map(b)|a = 1|!$omp end target|end");
        QCOMPARE(textOf(inHostForm(outline, HostForm::WithoutDirectives)), "program p|a = 1|end");
        QCOMPARE(textOf(inHostForm(outline, HostForm::WithoutOffload)),
                 "program p|!$omp parallel firstprivate(a) num_threads(1)|a = 1|!$omp end parallel|end");
    }

    void anEditThatAddsAHazardIsNoticed_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        const QString loop =
            "program p|real a(9), s, t|real, allocatable :: w(:)|allocate(w(2))|w(1) = 0|s = 0|t = 0|"
            "!$omp parallel do private(t) reduction(+: s)|do i = 1, 9|t = i|a(i) = t|s = s + a(i)|end do|print *, s|end";
        QTest::newRow("a lost reduction") << loop << " reduction(+: s)" << "";
        QTest::newRow("a lost private") << loop << " private(t)" << "";
        QTest::newRow("a private copy without a value") << loop << "t = i|" << "";
        QTest::newRow("a sum without a start") << loop << "s = 0|" << "";
        QTest::newRow("one element for all") << loop << "a(i) = t" << "a(1) = t";
        QTest::newRow("another iteration's element") << loop << "s + a(i)" << "s + a(1)";
        QTest::newRow("a private copy after its loop") << loop << "print *, s" << "print *, t";
        QTest::newRow("a private copy that is not always set") << loop << "t = i|" << "if (i > 2) t = i|";
        QTest::newRow("an overwritten sum") << loop << "s + a(i)" << "a(i)";
        QTest::newRow("a lost allocation") << loop << "allocate(w(2))|" << "";
        const QString allocated = "program p|real, allocatable :: w(:)|w = [1]|";
        QTest::newRow("an argument's lost allocation")
            << allocated + "call s(w)|end|subroutine s(a)|a = 2|end" << "w = [1]|" << "";
        QTest::newRow("a mapped array's lost allocation")
            << allocated + "!$acc serial copyout(w)|w = [2]|!$acc end serial|end" << "w = [1]|" << "";
        const QString nest =
            "int f(int *a) {|int i, j;|#pragma omp parallel for collapse(2)|for (i = 0; i < 2; i++) for (j = 0; j < 2; j++)|"
            "#pragma omp atomic|a[0]++;|return 0;|}";
        QTest::newRow("a lost atomic") << nest << "#pragma omp atomic|" << "";
        QTest::newRow("a shared inner index") << nest << " collapse(2)" << "";
        QTest::newRow("a lost result") << nest << "return 0;|" << "";
        const QString common =
            "program p|common /a/ y /blk/ w(2), x|!$omp threadprivate(/BLK/)|!$omp parallel private(/a/)|"
            "x = 0|y = x|!$omp end parallel|end";
        QTest::newRow("a thread's own common block") << common << "!$omp threadprivate(/BLK/)|" << "";
        QTest::newRow("a private common block") << common << " private(/a/)" << "";
    }

    void anEditThatAddsAHazardIsNoticed()
    {
        QFETCH(QString, text);
        QFETCH(QString, from);
        QFETCH(QString, to);
        const Names before = hazardsOf(read(text), true);
        QVERIFY(!before.contains(hazardsOf(read(text.replace(from, to)), true)));
    }

    void onlyIdleMappingsAndWaitsMayGo()
    {
        const Outline outline = read(
            "subroutine push(x)|!$omp target update to(x)|end|program p|!$omp target enter data map(to: a, idle)|"
            "call push(a)|!$omp target map(from: s) map(to: spare) nowait|s = a|!$omp end target|!$omp taskwait|end");
        QStringList allowed;
        Changes changes = clauses({outline, true}) + constructs({outline, true});
        outline.forEach([&](const Node& node) {
            if (node.is(Node::Kind::Directive)) {
                changes << shrinking::Change::of(node, deleting, node.code.text());
            }
        });
        for (const shrinking::Change& change : std::as_const(changes)) {
            if (!losesNeededClause(outline, changed(outline, change), true)) {
                allowed << change.what.section(' ', change.what[0].isDigit() ? 1 : 0);
            }
        }
        QCOMPARE(allowed, (QStringList{"idle", "mapidle", "map(to: spare)", "nowait"}));
    }

    void whatSharesWorkOrDescribesAProcedureStays_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("mayGo");
        const QString loop = "do i = 1, 2|s = s + 1|end do|";
        QTest::newRow("a loop's sharing")
            << "program p|!$omp parallel reduction(+: s)|!$omp do|" + loop + "!$omp end parallel|end"
            << QStringList{"parallel"};
        QTest::newRow("a combined one") << "program p|!$omp parallel do|" + loop + "end"
                                        << QStringList{"parallel do", "to do"};
        QTest::newRow("a device's procedure")
            << "subroutine f|!$acc routine seq|end|subroutine g|!$omp declare target|end|program p|!$acc serial|call f|!$acc end serial|end"
            << QStringList{"declare target", "serial"};
        QTest::newRow("a procedure that no device calls")
            << "subroutine f|!$acc routine seq|end|program p|!$acc serial loop seq|" + loop + "end"
            << QStringList{"routine", "serial loop", "to loop", "to serial"};
        QTest::newRow("a thread's own variable") << "program p|!$omp threadprivate(t)|t = 1|end" << QStringList();
        QTest::newRow("a thread's own common block")
            << "program p|common /b/ t|!$omp threadprivate(/b/)|t = 1|end" << QStringList();
        QTest::newRow("a common block that nothing uses")
            << "program p|common /b/ u // t|!$omp threadprivate(/b/)|t = 1|end" << QStringList{"threadprivate"};
        QTest::newRow("a device's common block")
            << "program p|common /b/ t|!$omp declare target(/b/)|!$omp target|t = 1|!$omp end target|end"
            << QStringList{"target"};
    }

    void whatSharesWorkOrDescribesAProcedureStays()
    {
        QFETCH(QString, text);
        const Outline outline = read(text);
        QStringList allowed;
        outline.forEach([&](const Node& node) {
            const auto tryEdit = [&](const QString& what, const NodeEdit& edit) {
                if (!losesNeededClause(outline, changed(outline, shrinking::Change::of(node, edit)), true)) {
                    allowed << what;
                }
            };
            if (node.isDirective()) {
                tryEdit(Directive::of(node.code).name(), unwrapping);
                for (const Directive& shorter : Directive::of(node.code).shortened()) {
                    tryEdit("to " + shorter.name(), editingDirective([&](Directive& now) { now = shorter; }));
                }
            }
        });
        QTEST(allowed, "mayGo");
    }

    void aCommonBlocksDirectiveGoesWithIt()
    {
        const QString declared = "common /b/ t|!$omp threadprivate(/b/)|";
        const Outline outline =
            read("subroutine s|" + declared + "call c|end|program p|" + declared + "t = 1|call s|end");
        const Outline swept = changed(outline, allUnusedParts({outline, true}));
        QCOMPARE(textOf(swept), "subroutine s|call c|end|program p|" + declared + "t = 1|call s|end");
        QVERIFY(!losesNeededClause(outline, swept, true));
    }

    void answersAreComparedInTheLineThatTells()
    {
        const reduction::AnswerComparison answers(
            {"out:sum = 2.5", {"wrong"}}, printing("threads 4\nsum = 0.0 in 0.31 s\n"),
            {printing("threads 1\nsum = 2.5 in 0.72 s\n"), printing("threads 1\nsum = 2.5 in 0.93 s\n")});
        const Observation reference = printing("threads 1\nsum = 7.0 in 0.1 s\n");
        QVERIFY(answers.showsBug(printing("sum = 1.0 in 0.1 s\n"), reference));
        QVERIFY(answers.showsBug(printing("sum = NaN in 0.1 s\n"), reference));
        QVERIFY(!answers.showsBug(printing("threads 4\nsum =   7.000001E+00 in 0.9 s\n"), reference));
        QVERIFY(!answers.showsBug(printing("threads 4\n"), reference));

        const Observation wrong = printing("threads 1\nsum = 1.0 in 0.4 s\n");
        const Classifier own(
            must(answers.checkFor({}, wrong, {reference, printing("threads 1\nsum = 7.0 in 0.2 s\n")})));
        QCOMPARE(own.classify(printing("threads 1\nsum = 7.0 in 0.5 s\n")), RunClass::Pass);
        QCOMPARE(own.classify(wrong), RunClass::Reproduces);
    }

    void mergedFilesAreNamedAfterTheMainProgramOrElseTheLast()
    {
        const auto nameOf = [](const QString& first) {
            const Variant variant{.program = {{{"first.f90", first}, {"solver.f90", "subroutine s\nend\n"}}}};
            const Outline outline = outlineOf(variant, Reading::Statements);
            return variantOf(changed(outline, mergedFiles({outline, false}))).program.files.value(0).name;
        };
        QCOMPARE(nameOf("module kinds\nend module\n"), "solver.f90");
        QCOMPARE(nameOf("program p\ncall s\nend\n"), "first.f90");
    }

    void aVariableInTwoClausesLeavesOneAtATime()
    {
        const auto changesTo = [](const QString& clauses) {
            return reduction::oneChangesOf(
                variantFrom("program p|!$omp target " + clauses + "|u = 1|!$omp end target|end"));
        };
        const reduction::OneChange once = changesTo("map(u) map(u)").first();
        QCOMPARE(once.factor.change(), "with map(u) only once");
        VERIFY_CONTAINS(once.variant.program.files[0].text, "target map(u)\n");
        QCOMPARE(changesTo("map(u) map(u) map(u)").first().variant, once.variant);
        Dependence dependence;
        dependence.factors << once.factor;
        dependence.factors[0].effect = Factor::Effect::Vanishes;
        QCOMPARE(dependence.sentence(), "It needs `map(u)` more than once.");

        const QList<reduction::OneChange> apart = changesTo("map(to: u) map(from: u)");
        VERIFY_CONTAINS(apart[0].variant.program.files[0].text, "target map(from: u)\n");
        VERIFY_CONTAINS(apart[1].variant.program.files[0].text, "target map(to: u)\n");
    }

    void oneChangeTouchesOnlyItsLines()
    {
        Variant variant =
            variantFrom("subroutine s ! mine|  real, allocatable :: w(:)||  allocate(w(3))|  !$acc parallel loop &|"
                        "  !$acc private(w)|  do i = 1, 2|    w = i|  end do|  !$acc end parallel loop|end");
        variant.flags = "-O2 -g";
        QMap<QString, reduction::OneChange> changes;
        for (const reduction::OneChange& change : reduction::oneChangesOf(variant)) {
            changes[change.factor.change()] = change;
        }
        QCOMPARE(changes.keys(), (QStringList{"at -O0", "at -O1", "at -O3", "with a fixed size for w", "without -g",
                                              "without parallel", "without parallel loop", "without private(w)"}));
        QCOMPARE(changes["at -O0"].variant.flags, "-g -O0");
        QVERIFY(changes["without private(w)"].changesMeaning);
        const reduction::OneChange fixed = changes["with a fixed size for w"];
        QVERIFY(!fixed.changesMeaning);
        QCOMPARE(fixed.factor.advice(), "Give the array w a fixed size.");
        QCOMPARE(changes["without private(w)"].factor.advice(), "Remove private(w) from the directive at a.f90:5.");
        QCOMPARE(fixed.factor.line, 2);
        QCOMPARE(fixed.variant.program.files[0].text, QString(variant.program.files[0].text)
                                                          .replace("real, allocatable :: w(:)", "real :: w(3)")
                                                          .remove("  allocate(w(3))\n"));
    }

    void onlyTheLevelInEffectIsLeftOut()
    {
        const QStringList all{"at -O0", "at -O1", "at -O2", "at -O3"};
        Variant variant = variantFrom("program p|end");
        variant.flags = "-O0 -O2";
        QCOMPARE(changesOf(variant), all);
        variant.flags.clear();
        variant.extras.flags = {{"CCE", "-O0 -hfp3"}, {"gcc", "-g"}};
        QCOMPARE(changesOf(variant), QStringList{"without -g"} + all);
    }

    void onlyTheSectionOfAnArrayIsWidened()
    {
        const auto widened = [](const QString& text) { return changesOf(variantFrom(text)).filter("whole array"); };
        QCOMPARE(
            widened(
                "void f(int *p, int q[]) {|int *r, *m[2];|#pragma omp target map(p[0:2], q[0:2], r[0:2], m[0][0:2])|;|}"),
            QStringList());
        const QString structure = "struct S {|int n, a[4];|};|void f() {|struct S s;|#pragma omp target ";
        QCOMPARE(widened(structure + "map(s.n, s.a[1], s.a[0:2])|;|}"),
                 QStringList{"with the whole array for s.a[0:2]"});
        VERIFY_CONTAINS(reduction::oneChangesOf(variantFrom(structure + "map(s.a[0:2])|;|}"))
                            .value(1)
                            .variant.program.files[0]
                            .text,
                        "map(s.a)");
        // Neither a larger update nor none is a workaround.
        QCOMPARE(changesOf(variantFrom("program p|!$omp target update to(v(1)%a(::2))|end")).mid(1, 2),
                 (QStringList{"with the whole array for v(1)%a(::2)!", "without target update!"}));
    }

    void theDirectivesOwnArrayGetsTheFixedSize()
    {
        const QString declared = "real, allocatable :: w(:)|allocate(w(3))|";
        const QString rest = "!$acc data copy(w)|!$acc end data|end|subroutine b|" + declared + "end";
        QCOMPARE(reduction::oneChangesOf(variantFrom("subroutine a|" + declared + rest))
                     .value(1)
                     .variant.program.files[0]
                     .text,
                 variantFrom("subroutine a|real :: w(3)|" + rest).program.files[0].text);
        QVERIFY(!changesOf(variantFrom("subroutine a|use m|" + rest)).contains("with a fixed size for w"));
    }

    void noChangeIsTriedThatWouldMislead()
    {
        // Own steps may override a flag, and arguments are the problem to solve.
        Variant variant = variantFrom("program p|end");
        variant.flags = "-g -DN=2 -fPIC";
        variant.program.build = "$FC -O2 -g a.f90 -o repro";
        variant.program.arguments = "64";
        QCOMPARE(changesOf(variant), (QStringList{"without -DN=2!", "without -fPIC"}));
        // A file's own level comes last on the command line, so it must go when another is tried.
        variant = variantFrom("program p|end");
        variant.program.files[0].flags = "GCC:-O2";
        const reduction::OneChange level = reduction::oneChangesOf(variant).value(0);
        QCOMPARE(level.factor.change(), "at -O0");
        QCOMPARE(level.variant.program.files[0].flags, "");
        // A clause that the reduced loop no longer uses is no workaround, and a section has one of its own.
        QCOMPARE(
            changesOf(variantFrom("program p|!$omp parallel reduction(+: b(1:4))|!$omp end parallel|end")).mid(0, 2),
            (QStringList{"without reduction(+: b(1:4))!", "with the whole array for b(1:4)"}));
        VERIFY_CONTAINS(
            reduction::oneChangesOf(
                variantFrom("program p|real, allocatable :: a(:)|a = [1, 2, 3]|!$acc data copy(a)|!$acc end data|end"))
                .value(1)
                .variant.program.files[0]
                .text,
            "real :: a(3)");
        // A line is written anew as a whole, so it must hold no other statement.
        QVERIFY(!changesOf(variantFrom(
                               "program p|real, allocatable :: w(:); integer i|!$acc data copy(w)|!$acc end data|end"))
                     .contains("with a fixed size for w"));
    }
};

QTEST_APPLESS_MAIN(ShrinkingTest)
#include "tst_shrinking.moc"
