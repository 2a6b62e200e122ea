#include "models/formats/limits.h"
#include "models/formats/machines/machinesfile.h"
#include "models/remote/script/jobscript.h"
#include "models/workspace/ticketing.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"

#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

QString problemsOf(const ImportOutcome& report)
{
    return (report.errors + report.warnings).join('\n');
}

} // namespace

class LimitsTest : public QObject
{
    Q_OBJECT

private slots:
    void aFileThatIsTooLargeIsNotRead_data()
    {
        QTest::addColumn<qint64>("limit");
        QTest::newRow("OffTarget") << limits::textFileBytes;
        QTest::newRow("%PDF-1.5") << limits::pdfBytes;
        QTest::newRow("{") << limits::dataBytes;
    }

    void aFileThatIsTooLargeIsNotRead()
    {
        QFETCH(qint64, limit);
        const Sandbox sandbox;
        const QString path = writeFile(sandbox.path("large"), QTest::currentDataTag());
        QVERIFY(QFile::resize(path, limit + 1));
        QCOMPARE(readInputs({path}, {}).errors,
                 QStringList{QString("%1: larger than the limit of %2 MiB.").arg(path).arg(limit >> 20)});
    }

    void rowsThatUnpackWithoutEndAreRefused()
    {
        Imported imported;
        const QString before = stateOf(imported.finding().matrix, "Alpha 10.10, Big copy");
        // A gzip file may consist of many members, so repeating its bytes repeats its content.
        imported.checkout.writeRows("a", (QByteArray(1023, ' ') + '\n').repeated(1024));
        writeFile(imported.checkout.rowFile("a"), readBytes(imported.checkout.rowFile("a")).repeated(1000));
        VERIFY_CONTAINS(problemsOf(imported.refresh()), "unpacks to more than the limit");
        QCOMPARE(stateOf(imported.finding().matrix, "Alpha 10.10, Big copy"), before);
    }

    void deepNestingIsRefused_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        const QByteArray deep = QByteArray(100000, '[') + QByteArray(100000, ']');
        QByteArray chain = "a0: &a0 [x]\n";
        QByteArray doubling = chain;
        for (int level = 1; level < 300; ++level) {
            chain += QString("a%1: &a%1 [*a%2]\n").arg(level).arg(level - 1).toUtf8();
            doubling += QString("a%1: &a%1 [*a%2, *a%2]\n").arg(level).arg(level - 1).toUtf8();
        }
        QTest::newRow("data/vendor/checks/cases.json") << deep << "nested deeper than the limit of 200";
        QTest::newRow("data/findings/index.yaml") << deep << "nested deeper than the limit of 200";
        QTest::newRow("catalog/machines.yaml") << chain << "nested deeper than the limit of 200";
        QTest::newRow("catalog/toolchains.yaml") << doubling << "aliases stand for more than the limit";
    }

    void deepNestingIsRefused()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        Imported imported;
        const QString before = imported.list();
        const QString path = writeFile(imported.checkout.path(QTest::currentDataTag()), text);
        const QString problems = problemsOf(imported.refresh());
        VERIFY_CONTAINS(problems, path);
        VERIFY_CONTAINS(problems, cause);
        QCOMPARE(imported.list(), before);
    }

    void bracketsInTextAreNoNesting()
    {
        const QString brackets(300, '[');
        const QString start = QString("{'_a': '\\\\', '_b': ").replace('\'', '"');
        QCOMPARE(errorOf(parseMachines(start + "\"\\\"" + brackets + "\", \"machines\": []}")), "");
        VERIFY_CONTAINS(errorOf(parseMachines(start + brackets)), "nested deeper");
    }

    void aPatternThatTakesTooLongKeepsItsCellUnknown_data()
    {
        QTest::addColumn<QString>("output");
        QTest::newRow(R"(outre:(a+)+\1b)") << QString(60, 'a') + "!b";
        QTest::newRow(R"(outre:a[ac]*+b)") << QString(200000, 'a') + "!b";
        QTest::newRow("outre:b1|[0-9]{65000}") << (QString(60000, '7') + '\n').repeated(4);
    }

    /// The other run passes, so setting the slow one aside would turn the cell green.
    void aPatternThatTakesTooLongKeepsItsCellUnknown()
    {
        QFETCH(QString, output);
        const QList<Run> runs{runOf("A 1, T", "RUN_OK rc=0\naab1"), runOf("A 1, T", "RUN_OK rc=0\n" + output)};
        const Check check{QTest::currentDataTag(), {"wrong"}};
        QCOMPARE(stateOf(buildMatrix({.check = check, .runs = runs.first(1)}), "A 1, T"), "correct");
        QCOMPARE(stateOf(buildMatrix({.check = check, .runs = runs}), "A 1, T"),
                 "unknown: a pattern of the check takes too long");
    }

    void repeatsThatMultiplyStillGetTheirAnswer()
    {
        const Observation observation{
            Stage::RunOk, 0, QByteArray("iteration 7 residual=1.0e-08 ok\n").repeated(3000) + "done check=pass"};
        for (const auto& [text, answer] : {std::pair("wrong:iteration.*residual.*check=fail", Pattern::Answer::No),
                                           {"outre:(.*)NaN|done", Pattern::Answer::Yes},
                                           {"outre:^done|i.*r.*NaN", Pattern::Answer::No},
                                           {"outre:i.*r.*NaN|pass$", Pattern::Answer::Yes}}) {
            QCOMPARE(must(Pattern::parse(text, Pattern::Role::Symptom)).test(observation), answer);
        }
    }

    /// The first alternative never matches. It uses up the steps of the usual matching method before the rest is
    /// reached, which forces the second method.
    void theSecondWayAgreesWithQt()
    {
        const QStringList parts{"a",     "b+",     "[ab]*", ".*?c", "(?:a|bc)", "(?=b)",
                                "(?!a)", "(?<=a)", "c{2}",  "\\b",  "$",        "\\n"};
        QRandomGenerator random(3);
        for (int round = 0; round < 16; ++round) {
            QString pattern = "[abc]";
            QString text(40, 'x');
            for (int length = 0; length < 12; ++length) {
                pattern += length < 3 ? parts[random.bounded(parts.size())] : QString();
                text += "abc\n"[random.bounded(4)];
            }
            const BoundedRegex::Search found = must(BoundedRegex::compile("(?:x|xx)+y|" + pattern)).findIn(text);
            QVERIFY(found.has_value());
            QCOMPARE(found->has_value(),
                     text.contains(QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption)));
        }
    }

    void ordinaryPatternsManageLongOutput()
    {
        const Observation observation{Stage::CompileFail, 1,
                                      QByteArray("a.f90:1: error: bad thing\n").repeated(300000) + "the end"};
        for (const auto& [text, answer] : {std::pair("compile:.*internal.*", Pattern::Answer::No),
                                           {R"(compile:\w+ \d+ errors)", Pattern::Answer::No},
                                           {R"(compile:error.*end\Z)", Pattern::Answer::Yes}}) {
            QCOMPARE(must(Pattern::parse(text, Pattern::Role::Symptom)).test(observation), answer);
        }
    }

    void aFileNameFromAnotherWorkspaceCannotLeaveTheJobsFolder()
    {
        const Sandbox sandbox;
        Store store(sandbox.workspace());
        store.import(
            writeFile(sandbox.path("theirs.json"),
                      readBytes(fixturePath("export-1.json")).replace("\"update-stride.c\"", "\"../../x.c\"")));
        const Machine machine{.targets = {{.name = "CPU"}},
                              .installs = {{.toolchain = {"GCC", "12"},
                                            .compilers = {{Language::C, "gcc"}},
                                            .flags = {{Model::OpenMp, "-fopenmp"}}}}};
        const FindingPtr finding = must(store.workspace.finding("update-stride"));
        VERIFY_CONTAINS(errorOf(planJob(machine, {{finding, {cellKeyOf("GCC 12, CPU")}}}, {})),
                        "cannot be a file's name");
        const auto ticket = must(composeTicket(store.workspace, "update-stride", {Tracker::Gcc}, {}));
        QVERIFY(
            std::ranges::none_of(ticket.bundle.files, [](const SourceFile& file) { return file.name.contains(".."); }));
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "tst_limits.moc"
