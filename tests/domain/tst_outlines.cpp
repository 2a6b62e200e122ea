#include "models/domain/outline/directive.h"
#include "models/domain/outline/printing.h"
#include "models/domain/outline/reading.h"
#include "tests/support/files.h"

using namespace faultline;
using namespace faultline::outline;
using namespace faultline::test;

namespace {

QString reprinted(const QList<SourceFile>& files, const QString& flags = {})
{
    const Variant variant{.program = {files}, .flags = flags};
    return variantOf(outlineOf(variant, Reading::Resolved, {"GCC", "12.2.0"})).program.files[0].text;
}

} // namespace

class OutlinesTest : public QObject
{
    Q_OBJECT

private slots:
    void aProgramIsPrintedAsAPersonWouldWriteIt_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::newRow("continuations and semicolons")
            << "a.f90"
            << "program p\n! prose\nx = 1 + &\n ! more\n & 2; y = 'a!&\n &b'\nz = 3 ! metres\n!$ k = 1\nend\n"
            << "program p\n  x = 1 + 2\n  y = 'a!b'\n  z = 3 ! metres\n  k = 1\nend\n";
        QTest::newRow("directives over several lines")
            << "a.f90"
            << "subroutine s\n!$omp target &\n!$omp& map(a)\n!$omp parallel do\ndo i=1,2\nif (i>1) a=i\nenddo\n"
               "!$omp end parallel do\n!$omp end target\nend\n"
            << "subroutine s\n  !$omp target map(a)\n  !$omp parallel do\n  do i=1,2\n    if (i>1) a=i\n  enddo\n"
               "  !$omp end target\nend\n";
        QTest::newRow("keywords as names") << "a.f90" << "program p\nend = 1\nif(2) = 3\ndo = 4\nend\n"
                                           << "program p\n  end = 1\n  if(2) = 3\n  do = 4\nend\n";
        QTest::newRow("scopes and branches")
            << "a.f90"
            << "module m\ncontains\npure real(8) function f(x)\nselect case (x)\ncase (1)\nf = 1\ncase default\nf = 2\n"
               "end select\nend function\nend module\nprint *, 1\nend\n"
            << "module m\ncontains\n  pure real(8) function f(x)\n    select case (x)\n    case (1)\n      f = 1\n"
               "    case default\n      f = 2\n    end select\n  end function\nend module\n"
               "program main\n  print *, 1\nend\n";
        QTest::newRow("fixed form")
            << "a.f"
            << "C prose\n      SUBROUTINE S\nC$OMP PARALLEL DO\nC$OMP+PRIVATE(J)\n      DO 10 I=1,\n     1 2\n"
               "\tDO 10 J=1,2\n   10 K = 1" +
                   QString(61, ' ') + "SEQ00010\n      END\n"
            << "      SUBROUTINE S\n!$OMP PARALLEL DO PRIVATE(J)\n      DO I=1, 2\n        DO J=1,2\n   10     K = 1\n"
               "        END DO\n      END DO\n      END\n";
        QTest::newRow("C") << "a.c"
                           << "typedef struct { int a; } T;\nint f(int n)\n{\nint v[] = {1, 2}; /* prose\n*/\n"
                              "#pragma omp parallel \\\n for\nfor (;;) { if (n) n--; else if (v[0]) { g(); } else ; }\n"
                              "do n++; while (n);\n}\n"
                           << "typedef struct {\n  int a;\n} T;\nint f(int n) {\n  int v[] = {1, 2};\n"
                              "  #pragma omp parallel for\n  for (;;)\n    if (n) {\n      n--;\n"
                              "    } else if (v[0]) {\n      g();\n    } else {\n      ;\n    }\n  do {\n    n++;\n"
                              "  } while (n);\n}\n";
        QTest::newRow("atomic compare")
            << "a.c" << "void f() {\n#pragma omp atomic compare\nif (a < b) { a = b; }\n}\n"
            << "void f() {\n  #pragma omp atomic compare\n  if (a < b) {\n    a = b;\n  }\n}\n";
        QTest::newRow("a macro for a directive") << "a.c" << "void f() {\nLOOP(a) for (;;) g();\n}\n"
                                                 << "void f() {\n  LOOP(a)\n  for (;;)\n    g();\n}\n";
        QTest::newRow("C++")
            << "a.cpp"
            << "namespace n { template <class T> struct S { public: S() : a{1} {} T a; };\n"
               "void f() { run([&](int i) { g(i); h(); }, 2); } }\n"
            << "namespace n {\n  template <class T> struct S {\n    public:\n    S() : a{1} {\n    }\n"
               "    T a;\n  };\n  void f() {\n    run([&](int i) {\n      g(i);\n      h();\n    }, 2);\n  }\n}\n";
    }

    void aProgramIsPrintedAsAPersonWouldWriteIt()
    {
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, expected);
        QCOMPARE(reprinted({{name, text}}), expected);
        QCOMPARE(reprinted({{name, expected}}), expected);
    }

    void includesAndConditionalsAreResolved()
    {
        const QString header = "#ifndef H\n#define H\n#define LEVEL 2\nint h;\n#endif\n";
        const QString text =
            "#include \"inc/h.h\"\n#include \"inc/h.h\"\n#include <stdio.h>\n"
            "#if defined(_OPENMP) && LEVEL + EXTRA > 4\nint a;\n#elif LEVEL\nint b;\n#else\nint c;\n#endif\n";
        const QString start = "#define H\n#define LEVEL 2\nint h;\n#include <stdio.h>\n";
        QCOMPARE(reprinted({{"a.c", text}, {"inc/h.h", header}}), start + "int b;\n");
        QCOMPARE(reprinted({{"a.c", text}, {"inc/h.h", header}}, "-DEXTRA=3"), start + "int a;\n");
    }

    void longStatementsAreContinuedWithinTheMargin()
    {
        const QString names = QString("alpha, ").repeated(30) + "omega";
        const QString text =
            "subroutine s\n!$omp parallel private(" + names + ")\ncall t(" + names + ")\n!$omp end parallel\nend\n";
        const Outline outline = outlineOf({.program = {{{"a.f90", text}}}}, Reading::Statements);
        for (const auto& [syntax, name, margin] :
             {std::tuple(Syntax::FreeFortran, "a.f90", 132), {Syntax::FixedFortran, "a.f", 72}}) {
            const QStringList lines = Listing::of(outline.files[0].root.children, syntax).lines;
            QVERIFY(std::ranges::max(lines, {}, &QString::size).size() <= margin);
            const Node construct = outlineOf({.program = {{{name, lines.join('\n')}}}}, Reading::Statements)
                                       .files[0]
                                       .root.children[0]
                                       .children[0];
            QCOMPARE(Directive::of(construct.code).clauses[0].items.size(), 31);
            QCOMPARE(construct.children[0].code.text(), "call t(" + names + ")");
        }
    }

    void aCombinedDirectiveHasShorterOnes()
    {
        QStringList texts;
        for (const Directive& shorter :
             Directive::of(Code("omp target teams distribute parallel do map(always, to: a(1:n))", true)).shortened()) {
            texts << shorter.text();
        }
        QCOMPARE(texts, QStringList{"omp teams distribute parallel do"});
        QCOMPARE(Directive::of(Code("acc parallel loop", true)).shortened().size(), 2);
    }
};

QTEST_APPLESS_MAIN(OutlinesTest)
#include "tst_outlines.moc"
