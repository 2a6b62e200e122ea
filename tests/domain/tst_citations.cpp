#include "models/domain/spec/citation.h"
#include "tests/support/files.h"

using namespace faultline;
using namespace faultline::test;

class CitationsTest : public QObject
{
    Q_OBJECT

private slots:
    void lines_data()
    {
        QTest::addColumn<QString>("tidy");
        const QString usual = "OpenMP 5.2 §15.8.4 p.311 l.29-30";
        QTest::newRow("OpenMP 5.2 §15.8.4 p.311 l.29-30") << usual;
        QTest::newRow("  openmp 5.2, § 15.8.4, p. 311, ll. 29–30.\n") << usual;
        QTest::newRow("OpenMP\u00a05.2 Section 15.8.4, page 311, lines 29 - 30") << usual;
        QTest::newRow("(5.2 §15.8.4 p.311\n l.29-30)") << usual;
        QTest::newRow("OpenMP 5.2 15.8.4 p.311 l.29-30") << usual;
        QTest::newRow("5.2, 15.8.4, page 311, lines 29-30") << usual;
        QTest::newRow("OpenMP 5.2 5.8.3") << "OpenMP 5.2 §5.8.3";
        QTest::newRow("OpenMP 5.2 sec. 5.8.3") << "OpenMP 5.2 §5.8.3";
        QTest::newRow("OpenMP 5.2, Sect. 5.8.3.") << "OpenMP 5.2 §5.8.3";
        QTest::newRow("OpenMP 5.2 section 5.8.3") << "OpenMP 5.2 §5.8.3";
        QTest::newRow("OpenMP 6.0 B.2") << "OpenMP 6.0 §B.2";
        QTest::newRow("OpenMP 5.2 p.311 l.2") << "OpenMP 5.2 p.311 l.2";
        QTest::newRow("3.4 §2.13.2 l.3053") << "OpenACC 3.4 §2.13.2 l.3053";
        QTest::newRow("OpenMP 6.0 §B.2 pp.7-8") << "OpenMP 6.0 §B.2 p.7-8";
        QTest::newRow("Fortran 2018 sec. 10.1.5") << "Fortran 2018 §10.1.5";
        QTest::newRow("OpenMP 5.2 §9.9: \"a \"b\" ... (c)\"") << "OpenMP 5.2 §9.9 “a \"b\" ... (c)”";
        QTest::newRow("“the words” (5.2 §9.9 p.100)") << "OpenMP 5.2 §9.9 p.100 “the words”";
        QTest::newRow("5.2 §9.9 p.1 l.2, l.5, p.3 l.4")
            << "OpenMP 5.2 §9.9 p.1 l.2; OpenMP 5.2 §9.9 p.1 l.5; OpenMP 5.2 §9.9 p.3 l.4";
    }

    void lines()
    {
        QStringList found;
        for (const Citation& citation : must(parseCitations(QString::fromUtf8(QTest::currentDataTag())))) {
            found << citation.line();
            QCOMPARE(must(parseCitations(citation.line())), QList{citation});
        }
        QTEST(found.join("; "), "tidy");
    }

    void refusals_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("see the standard") << "is not a citation";
        QTest::newRow("OpenMP §15.8.4") << "is not a citation";
        QTest::newRow("OpenMP 5.2") << "needs a section";
        QTest::newRow("OpenMP 5.2 §15.8.4 p.311 and so on") << "is not a citation";
        QTest::newRow("OpenMP 5.2 §15.8.4 p.311 l.") << "is not a citation";
        QTest::newRow("OpenMP 5.8.3") << "needs a section";
        QTest::newRow("sec. 5.8.3") << "as in: OpenMP 5.2 §5.8.3";
        QTest::newRow("OpenMP 52 §1") << "such as 5.2";
        QTest::newRow("OpenMP 5.2 §1 p.3 l.30-29") << "backwards";
        QTest::newRow("3.0 §2.1") << "OpenMP or OpenACC";
    }

    void refusals()
    {
        QFETCH(QString, cause);
        VERIFY_CONTAINS(errorOf(parseCitations(QString::fromUtf8(QTest::currentDataTag()))), cause);
    }

    void fieldsAsTyped()
    {
        QCOMPARE(must(tidied({"openacc", " 3.4", "§2.13.2.", "p. 83", "3053 – 3057", " two\nlines "})).line(),
                 "OpenACC 3.4 §2.13.2 p.83 l.3053-3057 “two lines”");
        VERIFY_CONTAINS(errorOf(tidied({"OpenMP", "5.2", "1", "the first"})), "“the first” is not a page");
    }
};

QTEST_APPLESS_MAIN(CitationsTest)
#include "tst_citations.moc"
