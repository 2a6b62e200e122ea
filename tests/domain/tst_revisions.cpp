#include "models/domain/program/revision.h"
#include "tests/support/files.h"

using namespace faultline;

namespace {

Reproducer programOf(const QList<SourceFile>& files)
{
    return {files, languageOf(files).value_or(Language::Fortran)};
}

QString revision(const QString& fileName, const QString& text)
{
    return programOf({{fileName, text}}).revision();
}

} // namespace

class RevisionsTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyWhatACompilerIgnoresIsIgnored_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<bool>("same");
        const auto row = [](const char* what, const char* file, const QString& before, const QString& after,
                            bool same) { QTest::newRow(what) << file << before << after << same; };
        row("comments and spacing", "a.f90", "x = 1\n", "! why\n\n  x  =  1 !note\n!! see a/*.f90\n", true);
        row("a comment that names a directive", "a.f90", "x = 1\n", "x = 1\n! uses !$omp and a \\ too\n", true);
        row("fixed-form comments", "a.f", "      x = 1\n", "c why\n* how\n      x = 1\n", true);
        row("C comments", "a.c", "int x;\n", "/* a\n b */\nint  x; // it falls through here\n", true);
        row("a comment after __LINE__", "a.c", "int x = __LINE__;\n", "int x = __LINE__;\n// why\n", true);

        row("free form in a .F file", "a.F", "program p\ncall a\n", "program p\ncall b\n", false);
        row("a continued #if", "a.F90", "#if A && \\\n  !defined(B)\n", "#if A && \\\n  !defined(C)\n", false);
        row("an indented #if", "a.F90", "#if A\n", "  #if A\n", false);
        row("a C comment in Fortran", "a.F90", "! a\nx = 1\n! b\n", "! /*\nx = 1\n! */\n", false);
        row("a sentinel's column", "a.fpp", "      !$    x = 1\n", "!$    x = 1\n", false);
        for (const char* line : {"!@cuf x = 1", "!@acc x = 1", "!IBM* UNROLL(2)", "!OCL NOSIMD", "!dir$ ivdep"}) {
            row(line, "a.f90", "! x\n", QString(line) + '\n', false);
        }
        row("a fixed-form sentinel", "a.f", "c x\n", "CDIR NODEP\n", false);
        row("code past column 132", "a.f90", "x = 1\n", QString(130, ' ') + "x = 1\n", false);
        row("a word split by a continuation", "a.f90", "ab&\ncd = 1\n", "ab&\n cd = 1\n", false);
        row("a Hollerith constant", "a.f90", "data x /3Ha!b/\n", "data x /3Ha!c/\n", false);
        row("a no-break space", "a.f90", "x = 1\n", QString("x") + QChar(0xa0) + "= 1\n", false);
        row("a comment that swallows a line", "a.c", "// a\nx = 1;\n", "// a \\\nx = 1;\n", false);
        row("the same with a blank", "a.c", "// a\nx = 1;\n", "// a \\ \nx = 1;\n", false);
        row("a comment in a macro", "a.c", "#define X /*\n*/ 1\n", "#define X /*\n*/\n1\n", false);
        row("a blank line in a raw string", "a.cpp", "s = R\"(a\nb)\";\n", "s = R\"(a\n\nb)\";\n", false);
        row("a comment before __LINE__", "a.c", "int x = __LINE__;\n", "// why\nint x = __LINE__;\n", false);
        row("a fall-through comment", "a.c", "f();\n", "f(); /* fall through */\n", false);
    }

    void onlyWhatACompilerIgnoresIsIgnored()
    {
        QFETCH(QString, file);
        QFETCH(QString, before);
        QFETCH(QString, after);
        QTEST(revision(file, before) == revision(file, after), "same");
    }

    void everyCharacterOfALongStringCounts()
    {
        const QString start = "const char* text = \"" + QString(4'000'000, 'a');
        QVERIFY(revision("p.c", start + " b\";\n") != revision("p.c", start + "  b\";\n"));
    }

    void languageModelAndFormCount()
    {
        const QString text = "      end\n";
        QCOMPARE(revision("a.f90", text), revision("b.f90", text));
        QCOMPARE(
            QSet({revision("a.f90", text), revision("a.F90", text), revision("a.f", text), revision("a.c", text),
                  revision("a.cpp", text), Reproducer{{{"a.f90", text}}, Language::Fortran, Model::OpenAcc}.revision()})
                .size(),
            6);
    }

    void includedFilesCountByNameAndWhole()
    {
        const auto with = [](const QString& name, const QString& text) {
            return programOf({{"a.f", "      include 'k.inc'\n"}, {name, text}}).revision();
        };
        QCOMPARE_NE(with("k.inc", "!$    x = 1\n"), with("k.inc", "      !$    x = 1\n"));
        QCOMPARE_NE(with("k.inc", "x"), with("l.inc", "x"));
    }

    void ownBuildStepsCanReadComments()
    {
        const auto built = [](const QString& text) { return Reproducer{{{"a.f90", text}}, {}, {}, "make"}.revision(); };
        QCOMPARE_NE(built("end\n"), built("! a\nend\n"));
    }

    void flagsThatChangeTheSourceForm()
    {
        for (const char* flags : {"-O2 -ffixed-form", "-ffree-form", "-Mfixed", "-f free", "-x f77", "-free"}) {
            QVERIFY2(changesSourceForm(flags), flags);
        }
        QVERIFY(!changesSourceForm("-O2 -fopenmp -ffree-line-length-none -xHost -ffreestanding -Dfixed"));
    }
};

QTEST_GUILESS_MAIN(RevisionsTest)
#include "tst_revisions.moc"
