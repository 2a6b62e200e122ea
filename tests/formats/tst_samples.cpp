#include "models/domain/finding/derive.h"
#include "models/formats/issuepage/issuepage.h"
#include "models/formats/specpdf.h"
#include "tests/support/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

using namespace faultline;
using namespace faultline::test;

/// Checks the readers against real files with known answers. The files are not part of this project.
class SamplesTest : public QObject
{
    Q_OBJECT

    const QString m_samples = SOURCE_DIR "/../shared/samples/";

private slots:
    void initTestCase()
    {
        if (!QFile::exists(m_samples)) {
            QSKIP("../shared/samples is absent");
        }
    }

    void pages_data()
    {
        QTest::addColumn<int>("citations");
        QTest::addColumn<int>("quoted");
        QTest::addColumn<int>("groups");
        QTest::addColumn<int>("witnesses");
        QTest::addColumn<int>("commands");
        QTest::addColumn<int>("lines");
        QTest::newRow("atomic-min-nested-parallel") << 2 << 2 << 1 << 7 << 2 << 52;
        QTest::newRow("declare-create-allocatable") << 1 << 0 << 3 << 2 << 7 << 54;
        QTest::newRow("loop-of-2e32-iterations") << 5 << 0 << 3 << 4 << 3 << 65;
    }

    void pages()
    {
        const Finding finding = withDetails(derive(
            {.imported = must(parseIssuePage(readFile(m_samples + "pages/" + QTest::currentDataTag() + ".txt")))}));
        const QJsonObject expected =
            QJsonDocument::fromJson(readBytes(m_samples + "pages-expected.json"))[finding.id()].toObject();

        QJsonObject cells;
        for (const Cell& cell : std::as_const(finding.matrix.cells)) {
            cells[cell.cellKey.toolchain.label() + '|' + cell.cellKey.target] =
                QJsonArray{keyOf(cell.state), cell.reason};
        }
        QCOMPARE(cells.size(), 56);
        QCOMPARE(cells, expected["cells"].toObject());
        QCOMPARE(keyOf(finding.status.standing), expected["status"].toString());

        const QList<Citation>& citations = finding.values.citations;
        QTEST(int(citations.size()), "citations");
        QTEST(int(citations.size() - std::ranges::count(citations, QString(), &Citation::quote)), "quoted");
        QTEST(int(finding.messages.size()), "groups");
        QTEST(int(witnessesOf(finding.matrix).size()), "witnesses");
        QTEST(int(finding.imported.commands.size()), "commands");
        QTEST(int(finding.imported.files[0].text.count('\n')), "lines");
    }

    void sectionTitlesMatchThePdfsOutline_data()
    {
        QTest::addColumn<bool>("outlineHasNumbers");
        QTest::newRow("OpenMP-API-Specification-5.0.pdf") << false;
        QTest::newRow("OpenMP-API-Specification-5-2.pdf") << true;
    }

    void sectionTitlesMatchThePdfsOutline()
    {
        QFETCH(bool, outlineHasNumbers);
        const QString path = m_samples + "spec/" + QTest::currentDataTag();
        QProcess poppler;
        poppler.start("pdftohtml", {"-xml", "-i", "-stdout", "-l", "1", path});
        QVERIFY(poppler.waitForFinished(-1));
        QStringList outline;
        const QString xml = poppler.readAllStandardOutput();
        for (const QRegularExpressionMatch& item : QRegularExpression("<item[^>]*>(.*)</item>").globalMatch(xml)) {
            outline << item.captured(1).simplified();
        }
        QCOMPARE(outline.takeLast(), "Index");

        const Specification::Contents contents = must(specpdf::read(path));
        QStringList titles;
        for (const Specification::Section& section : contents.sections) {
            const QString title = section.title.normalized(QString::NormalizationForm_KC);
            titles << (outlineHasNumbers ? section.number + ' ' + title : title);
        }
        QCOMPARE(titles, outline);
    }

    void aPageHasTheRevisionOfItsCheckoutFile()
    {
        for (const QFileInfo& page : QDir(m_samples + "pages").entryInfoList(QDir::Files)) {
            const ImportedFinding imported = must(parseIssuePage(readFile(page.filePath())));
            const QString file = readFile(m_samples + "checkout/data/findings/" + imported.id + ".f90");
            QCOMPARE(imported.program().revision(), imported.program().withFiles({{"a.f90", file}}).revision());
        }
    }
};

QTEST_APPLESS_MAIN(SamplesTest)
#include "tst_samples.moc"
