#include "models/domain/program/directives.h"
#include "models/formats/specpdf.h"
#include "models/workspace/workspace.h"
#include "tests/support/files.h"
#include "tests/support/specpdf.h"

#include <QApplication>
#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

QString statusOf(const Citation& citation, const Specification& specification)
{
    return keyOf(CitationCheck::of(citation, specification).status);
}

QString shifted(const QString& range, int by)
{
    QStringList numbers = range.split('-');
    for (QString& number : numbers) {
        number = QString::number(number.toInt() + by);
    }
    return numbers.join('-');
}

} // namespace

class SpecificationsTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    Specification madeUp(const QString& name) const
    {
        return Specification(must(specpdf::read(
            writeSpecification(m_folder.filePath("a spec.pdf"), name, name == "OpenMP" ? "5.2" : "3.4"))));
    }

private slots:
    void checks_data()
    {
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("correction");
        const auto row = [](const char* line, const char* status, const char* correction = "") {
            QTest::newRow(line) << status << correction;
        };
        row("5.2 §1.1 p.1 l.3-4 \"run a block, and the OTHER threads\"", "ok");
        row("5.2 §1 p.1 l.5 \"a clause that fits\"", "ok");
        row("5.2 §1.1 p.1-2 l.6-1 \"no implementation-defined signal\"", "ok");
        row("5.2 §1.1 p.2 l.1 \"no implementation defined signal\"", "ok");
        row("5.2 §1.2 p.2 l.3-4 \"a 'team' of that size. A team is\"", "ok");
        row("5.2 §1.1 p.1 l.3-4 \"The `masked` construct ... [the rest] skip it\"", "ok");
        row("5.2 §1.2.1 p.3 l.3 \"A team is never empty\"", "ok");
        row("5.2 §1.1 p.2 l.3 \"lets one thread\"", "wrong-page", "OpenMP 5.2 §1.1 p.1 l.3");
        row("5.2 §1.1 l.3 \"lets one thread\"", "wrong-page", "OpenMP 5.2 §1.1 p.1 l.3");
        row("5.2 §1.1 p.1 l.3 \"and the other threads\"", "wrong-lines", "OpenMP 5.2 §1.1 p.1 l.3-4");
        row("5.2 §1.2 p.1 l.5 \"a clause that fits\"", "wrong-section", "OpenMP 5.2 §1.1 p.1 l.5");
        row("5.2 §1.1 p.1 l.3 \"lets two threads\"", "quote-not-found");
        row("5.2 §1.2 p.3", "ok");
        row("5.2 §1.2 p.1", "wrong-page");
        row("5.2 §1.2 p.2 l.1", "wrong-lines");
        row("5.2 §1.2 p.2 l.3-40", "wrong-lines");
        row("5.2 §1.3", "wrong-section");
        row("3.4 §1.1 l.6-7 \"no implementation-defined signal\"", "ok");
        row("3.4 §1.2.1 p.3 l.12", "ok");
        row("3.4 §1.2.1 p.3 l.2 \"The size is positive\"", "wrong-lines", "OpenACC 3.4 §1.2.1 p.3 l.12");
    }

    void checks()
    {
        const Citation citation = must(parseCitations(QTest::currentDataTag())).first();
        const Specification specification = madeUp(citation.spec);
        const CitationCheck check = CitationCheck::of(citation, specification);
        QTEST(keyOf(check.status), "status");
        QTEST(check.correction ? check.correction->label() : QString(), "correction");
        QCOMPARE(check.correction ? statusOf(*check.correction, specification) : "ok", "ok");
    }

    void theWordUnderTheCursorNamesItsTopics()
    {
        const QString text = "!$omp target teams &\n!$omp map(to: a) nowait\nx = 1\n";
        QCOMPARE(topicsAt(text, Syntax::FreeFortran, 1, 12), (QStringList{"map clause", "target teams", "target"}));
        QCOMPARE(topicsAt(text, Syntax::FreeFortran, 2, 0), QStringList());
    }

    void registeringChecksWhatWasCitedBefore()
    {
        const Sandbox sandbox;
        Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));
        must(workspace.import(readInputs({fixturePath("page.txt")}, {})));
        must(workspace.edit("demo/row-sum", edits::addCitations(must(parseCitations("OpenACC 3.3 §9.9")))));
        QVERIFY(must(workspace.list("is:miscited")).isEmpty());
        const QString pdf = writeSpecification(sandbox.path("s.pdf"), "OpenACC", "3.3");
        QCOMPARE(must(workspace.import(readInputs({pdf}, {}))).summary(), "OpenACC 3.3 registered.");
        QCOMPARE(must(workspace.list("is:miscited")).size(), 1);
        QCOMPARE(keyOf(must(workspace.finding("demo/row-sum"))->citationChecks.first().status), "unchecked");

        VERIFY_CONTAINS(readInputs({writeSpecification(sandbox.path("o.pdf"), "Other", "1.0")}, {}).errors.value(0),
                        "o.pdf: its first page names no");
        VERIFY_CONTAINS(readInputs({writeFile(sandbox.path("cut.pdf"), readBytes(pdf).left(300))}, {}).errors.value(0),
                        "cut.pdf: pdftotext cannot read it");
    }

    void twoHundredPassagesOfTheRealSpecification()
    {
        const QString path = SOURCE_DIR "/../shared/samples/spec/OpenMP-API-Specification-5.0.pdf";
        if (!QFile::exists(path)) {
            QSKIP("The samples are not beside this checkout.");
        }
        const Specification real(must(specpdf::read(path)));
        const QString known =
            "OpenMP 5.0 §2.17.7 p.234 l.27 \"The atomic construct ensures that a specific storage location is accessed atomically\"";
        QCOMPARE(statusOf(must(parseCitations(known)).first(), real), "ok");

        // The table of contents gives an independent check of each section's number and page.
        int listed = 0;
        for (const Specification::Line& line : real.contents().lines) {
            const auto entry = QRegularExpression("^((?:\\d+|[A-Z])(?:\\.\\d+)+) .* \\. (\\d+)$").match(line.text);
            if (line.sheet < 18 && entry.hasMatch()) {
                QCOMPARE(entry.captured(1) + ' ' +
                             QString::number(real.pageOf(
                                 real.extentOf(entry.captured(1)).value_or(Specification::Passage()).first)),
                         entry.captured(1) + ' ' + entry.captured(2));
                ++listed;
            }
        }
        QCOMPARE_GT(listed, 400);
        for (const auto& [topic, section] : {std::pair("map clause", "2.19.7.1"),
                                             {"do", "2.9.2"},
                                             {"target teams distribute parallel do", "2.13.25"}}) {
            QCOMPARE(real.sectionOf(must(real.headingAbout({topic})).first), section);
        }

        QRandomGenerator random(6);
        for (int sampled = 0; sampled < 200;) {
            const int first = random.bounded(int(real.contents().lines.size()) - 4);
            const Citation right = real.cite({first, first + random.bounded(3)});
            if (right.lines.isEmpty() || right.quote.size() < 40 || !right.section.contains('.') ||
                real.find(right.quote).size() > 1) {
                continue;
            }
            ++sampled;
            const auto changed = [&](QString Citation::* member, const QString& value) {
                Citation citation = right;
                citation.*member = value;
                return right.label() + ' ' + statusOf(citation, real);
            };
            QCOMPARE(changed(&Citation::page, right.page), right.label() + " ok");
            QCOMPARE(changed(&Citation::page, shifted(right.page, 1)), right.label() + " wrong-page");
            QCOMPARE(changed(&Citation::lines, shifted(right.lines, 3)), right.label() + " wrong-lines");
            QCOMPARE(changed(&Citation::section, right.section == "1.1" ? "1.2" : "1.1"),
                     right.label() + " wrong-section");
            QCOMPARE(changed(&Citation::quote, "zebra " + right.quote.section(' ', 1)),
                     right.label() + " quote-not-found");
        }
    }
};

QTEST_MAIN(SpecificationsTest)
#include "tst_specifications.moc"
