#include "models/domain/program/comments.h"
#include "models/domain/program/directives.h"
#include "models/domain/program/indent.h"
#include "models/domain/program/revision.h"
#include "tests/support/files.h"

using namespace faultline;

namespace {

/// Returns each span as a letter for its role followed by its text, such as "S:!$omp N:parallel".
QString spansOf(const QString& text, const QString& fileName)
{
    QStringList parts;
    ScanState state;
    for (const QString& line : text.split('\n')) {

        for (const Span& span : scanDirectives(line, syntaxOf(fileName, Language::Fortran), state)) {
            parts << QString("SNCAK")[int(span.role)] + (':' + line.mid(span.start, span.length));
        }
    }
    return parts.join(' ');
}

QString revision(const QString& fileName, const QString& text)
{
    return Reproducer{{{fileName, text}}}.revision();
}

} // namespace

class ProgramsTest : public QObject
{
    Q_OBJECT

private slots:
    void directives_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("spans");
        const auto row = [](const char* file, const QString& text, const char* spans) {
            QTest::addRow("%s: %s", file, qPrintable(text)) << file << text << spans;
        };
        row("a.f90", "  !$OMP Target Teams map(to: a(1:n)) nowait ! why",
            "S:!$OMP N:Target N:Teams C:map A:(to: a(1:n)) C:nowait");
        row("a.f90", "!$omp target &\n! a comment\n\n!$omp& teams map(a, &\n!$omp b) if(c)\nx = 1",
            "S:!$omp N:target S:& S:!$omp& N:teams C:map A:(a,  S:& S:!$omp A:b) C:if A:(c)");
        row("a.f90", "!$omp atomic update\n!$omp target update to(a)",
            "S:!$omp N:atomic C:update S:!$omp N:target N:update C:to A:(a)");
        row("a.f90", "!$omp end parallel do\n!$omp do ordered", "S:!$omp N:end N:parallel N:do S:!$omp N:do C:ordered");
        row("a.f90", "!$acc declare create(b)\n!$acc parallel loop gang",
            "S:!$acc N:declare C:create A:(b) S:!$acc N:parallel N:loop C:gang");
        row("a.f90", "!$omp error message('a) ! b') at(execution)",
            "S:!$omp N:error C:message A:('a) ! b') C:at A:(execution)");
        row("a.f90", "! !$omp parallel\nx = 1 !$omp barrier\nprint *, '!$omp do'\n!$ompish\nc$omp barrier", "");
        row("a.f90", "!$ use omp_lib ! why", "K:!$ use omp_lib");
        row("a.f", "c$omp parallel do\nc a comment\n*$omp+private(i,\n!$omp1 j)\nC$ACC0loop",
            "S:c$omp N:parallel N:do S:*$omp+ C:private A:(i, S:!$omp1 A:j) S:C$ACC N:loop");
        row("a.f", QString("c$omp barrier").leftJustified(72) + "SEQ00010", "S:c$omp N:barrier");
        row("a.f", " !$omp barrier\nc     c$omp barrier", "");
        row("a.c", " # pragma omp target \\\n  map(a[0:n]) /* why */ nowait // more\nint x;",
            "S:# pragma omp N:target S:\\ C:map A:(a[0:n]) C:nowait");
        row("a.c", "/*\n#pragma omp barrier\n*/\n// #pragma acc loop\n#pragma once\n#pragma ompish", "");
        row("a.c", "puts(\"/*\");\n#pragma acc kernels loop", "S:#pragma acc N:kernels N:loop");
        row("a.c", "#define P _Pragma(\"omp parallel for\")", "S:_Pragma(\"omp N:parallel N:for S:\")");
        row("a.cpp", "[[omp::directive(parallel num_threads(2))]]",
            "S:[[omp::directive( N:parallel C:num_threads A:(2) S:)]]");
    }

    void directives()
    {
        QFETCH(QString, file);
        QFETCH(QString, text);
        QTEST(spansOf(text, file), "spans");
    }

    void revisions_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<bool>("same");
        QTest::newRow("comments") << "a.f90" << "! title\nx = 1 ! why\n" << "x = 1\n\n! site:" << true;
        QTest::newRow("spacing") << "a.f90" << "  !$omp  do\n\tx  = 1  " << "!$omp do\nx = 1" << true;
        QTest::newRow("directive") << "a.f90" << "!$omp do\nx = 1" << "x = 1" << false;
        QTest::newRow("vendor directive") << "a.f90" << "!dir$ ivdep\nx = 1" << "x = 1" << false;
        QTest::newRow("conditional code") << "a.f90" << "!$ x = 1" << "!$ x = 2" << false;
        QTest::newRow("string") << "a.f90" << "s = 'a ! b'" << "s = 'a ! c'" << false;
        QTest::newRow("blanks in a string") << "a.f90" << "s = 'a b'" << "s = 'a  b'" << false;
        QTest::newRow("continued string") << "a.f90" << "s = 'a &\n&! b'" << "s = 'a &\n&! c'" << false;
        QTest::newRow("preprocessor") << "a.F90" << "#if !defined(A)" << "#if !defined(B)" << false;
        QTest::newRow("fixed comment") << "a.f" << "c one\n      x = 1" << "* two\n      x = 1 ! why" << true;
        QTest::newRow("fixed columns") << "a.f" << "     1x = 1" << "    1 x = 1" << false;
        QTest::newRow("fixed continuation") << "a.f" << "     ! + 1" << "     ! + 2" << false;
        QTest::newRow("C comments") << "a.c" << "/* a\n b */\n  int x; // c" << "int x;" << true;
        QTest::newRow("C string") << "a.c" << "s = \"\\\" // a\";" << "s = \"\\\" // b\";" << false;
        QTest::newRow("C character") << "a.c" << "c = '\"'; // a" << "c = '\"'; // b" << true;
        QTest::newRow("raw string") << "a.cpp" << "s = R\"x(\n// a\n)x\";" << "s = R\"x(\n// b\n)x\";" << false;
        QTest::newRow("data") << "a.dat" << "! 1" << "! 2" << false;
    }

    void revisions()
    {
        QFETCH(QString, file);
        QFETCH(QString, first);
        QFETCH(QString, second);
        QTEST(revision(file, first) == revision(file, second), "same");
    }

    void theRevisionHashIsFixed()
    {
        // Stored verdicts and runs depend on this hash, which is the output of:
        // printf '7:fortran3:omp0:0:0:3:f900:6:x = 1\n' | sha256sum
        QCOMPARE(revision("any.f90", "x = 1"), "26b7dda8f2ba32614f9ec7e61abc40a774da0ebfc9ee3ed8ab22d387c0a2f349");
        // This hash is the output of: printf 'x = 1\n\f' | sha256sum
        QCOMPARE(format1RevisionOf({{{"any.f90", "x = 1"}}}),
                 "a3b0bbeef74fae70b94775e2ac56cb0f99f6ef12f96bd63d3c30ca4e38c86f23");
    }

    void languageAndModel()
    {
        QCOMPARE(languageOf({{"a.c", ""}, {"b.F90", ""}, {"c.h", ""}}), Language::Fortran);
        QCOMPARE(languageOf({{"a.c", ""}, {"b.C", ""}}), Language::Cxx);
        QCOMPARE(languageOf({{"notes.txt", ""}}), std::nullopt);
        QCOMPARE(modelOf({{"a.f90", "! unlike !$omp\n!$acc kernels"}}, Language::Fortran), Model::OpenAcc);
        QCOMPARE(modelOf({{"a.f", "      include 'd.fh'"}, {"d.fh", "C$ACC ROUTINE SEQ"}}, Language::Fortran),
                 Model::OpenAcc);
        QCOMPARE(modelOf({{"a.c", "#pragma omp for\n#pragma acc loop"}}, Language::C), Model::Both);
    }

    void headerLength()
    {
        QCOMPARE(leadingCommentLines("! a\n\n! b\n!$omp requires x\n! c", Syntax::FreeFortran), 3);
        QCOMPARE(leadingCommentLines("/* a\n b */\n// c\nint x;", Syntax::C), 3);
    }

    void indentationComesBack_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::newRow("Fortran")
            << "a.f90"
            << "module m\n  type :: t\n    type(u) :: v\n  end type\ncontains\n  pure real function f(x)\n"
               "    !$omp do\n    do i = 1, 2\n      if (x > 0) then\n        endpoint = 1\n      else\n"
               "        if (y) do_it = 2\n      end if\n    enddo\n    !$omp end do\n  end function\nend\n";
        QTest::newRow("C")
            << "a.c" << "int main() {\n  #pragma omp target\n  if (a) { // {\n    b();\n  } else {\n    c();\n  }\n}\n";
    }

    void indentationComesBack()
    {
        QFETCH(QString, file);
        QFETCH(QString, text);
        const Syntax syntax = syntaxOf(file, Language::C);
        const QString flat = QString(text).replace(QRegularExpression("\n +"), "\n");
        QCOMPARE(withIndentation(flat, syntax), text);
        QCOMPARE(withIndentation(text + " x", syntax), text + " x");
    }
};

QTEST_APPLESS_MAIN(ProgramsTest)
#include "tst_programs.moc"
