#include "models/domain/finding/derive.h"
#include "models/domain/program/comments.h"
#include "models/formats/issuepage/issuepage.h"
#include "models/items/citationmodel.h"
#include "models/items/findinglistmodel.h"
#include "models/items/matrixmodel.h"
#include "models/items/runmodel.h"
#include "models/items/sidematrixmodel.h"
#include "models/items/tablemodel.h"
#include "models/items/tables.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTextDocument>

using namespace faultline;
using namespace faultline::test;

namespace {

template <class Model>
struct Tested {
    Model model;
    QAbstractItemModelTester tester{&model};
    QSignalSpy resets{&model, &QAbstractItemModel::modelReset};

    QStringList column(int number = 0, int role = Qt::DisplayRole) const
    {
        QStringList texts;
        for (int row = 0; row < model.rowCount(); ++row) {
            texts << model.index(row, number).data(role).toString();
        }
        return texts;
    }
};

FindingPtr pageWith(const QList<Run>& runs)
{
    StoredFinding finding{.imported = must(parseIssuePage(pageText()))};
    finding.sourceRevision = finding.imported.program().revision();
    for (Run run : runs) {
        run.revision = finding.sourceRevision;
        run.flags = finding.imported.values.flags;
        finding.runs << run;
    }
    return std::make_shared<const Finding>(withDetails(derive(finding)));
}

} // namespace

class ModelsTest : public QObject
{
    Q_OBJECT

private slots:
    void findingsGroupUnderTheirRoot()
    {
        Tested<FindingListModel> list;
        Found found{
            {{"a", "A", "z"}, {"b", "B", "a"}, {"c", "C", "absent"}, {"p", "P", "q"}, {"q", "Q", "p"}, {"z", "Z"}},
            {0, 1, 2, 3, 4, 5}};
        list.model.setFound(found);
        QCOMPARE(list.column().join(""), "CPQZAB");
        QVERIFY(list.model.isUnderRoot(5) && !list.model.isUnderRoot(0));
        QCOMPARE(list.model.selectionOf({"c", "z", "a"}).size(), 2);

        found.all[2].title = "<img src=x>";
        list.model.setFound(found);
        QCOMPARE(list.resets.size(), 1);
        QTextDocument toolTip;
        toolTip.setHtml(list.column(0, Qt::ToolTipRole)[0]);
        VERIFY_CONTAINS(toolTip.toPlainText(), "<img src=x>");

        list.model.setFound({found.all, {1, 5}});
        QCOMPARE(list.column().join(""), "ZB");
        list.model.setFound({found.all, {0, 1}});
        QVERIFY(!list.model.isUnderRoot(0) && list.model.isUnderRoot(1));
        list.model.setFound({});
        QCOMPARE(list.model.rowCount(), 0);
    }

    void findingsSortByAColumnAndKeepTheirGroups()
    {
        Tested<FindingListModel> list;
        list.model.setFound({{{.id = "a", .title = "pear", .status = {Standing::Fixed, "12.10"}, .tiles = "xc"},
                              {.id = "b", .title = "Quince", .status = {Standing::Fixed, "12.2"}, .tiles = "xx"},
                              {.id = "c", .title = "apple", .sameAs = "a", .status = {Standing::Open}},
                              {.id = "d", .title = "fig", .status = {Standing::Open}, .tiles = "cc"}},
                             {0, 1, 2, 3}});
        const auto sorted = [&](int column, Qt::SortOrder order = Qt::AscendingOrder) {
            list.model.sort(column, order);
            return list.column(FindingListModel::Id).join("");
        };
        QCOMPARE(sorted(FindingListModel::Title), "dacb");
        QCOMPARE(sorted(FindingListModel::Status), "dbac");
        QCOMPARE(sorted(FindingListModel::Matrix), "bacd");
        QCOMPARE(sorted(FindingListModel::Id, Qt::DescendingOrder), "dbac");
    }

    void everyCellSaysItsStateInWords()
    {
        Tested<MatrixModel> matrix;
        matrix.model.setMatrix(pageWith({})->matrix, Kind::Unsupported);
        QCOMPARE(matrix.column(1), (QStringList{"fails another way", "not supported", "fails another way",
                                                "unknown: varies between runs"}));
        QCOMPARE(matrix.model.headerData(1, Qt::Horizontal, Qt::DisplayRole), "Big copy");
        QCOMPARE(matrix.model.headerData(2, Qt::Vertical, Qt::DisplayRole), "Alpha 10.10");

        const QString cellKey = "Alpha 9.5, Big unified";
        matrix.model.setMatrix(pageWith({runOf(cellKey, "RUN_OK rc=0\ntotal= 50")})->matrix, {});
        matrix.model.setRunning({cellKeyOf(cellKey)});
        QCOMPARE(matrix.resets.size(), 1);
        QCOMPARE(matrix.model.indexOf(cellKeyOf(cellKey)).data(Qt::AccessibleTextRole),
                 cellKey + ": correct. Reported by the page, confirmed by 1 run. A rerun is under way.");

        matrix.model.setMatrix(widened(pageWith({})->matrix, {cellKeyOf("Alpha 10.2, Big managed")}), {});
        QCOMPARE(matrix.model.indexOf(cellKeyOf("Alpha 10.2, Big managed")), matrix.model.index(2, 2));
        matrix.model.setMatrix({}, {});
        QCOMPARE(matrix.model.columnCount(), 0);
    }

    void theGateSaysHowOftenTheSymptomShows()
    {
        QList<Run> runs(3, runOf("Alpha 10.1, Big unified", "RUN_OK rc=0\ncheck=fail"));
        runs[1].env = runs[2].env = "d";
        runs[2].observation = observed("RUN_OK rc=0\ncheck=pass");
        Finding finding = *pageWith(runs);
        finding.values.check = {"out:check=pass", {"wrong"}};
        Tested<SideMatrixModel> gate;
        gate.model.setSideMatrix(sideMatrixOf(SideMatrixKind::Gate, finding), {});
        gate.model.setSideMatrix(sideMatrixOf(SideMatrixKind::Gate, finding), {});
        QCOMPARE(gate.resets.size(), 1);
        QCOMPARE(gate.column(0), QStringList{"behaves incorrectly"});
        QCOMPARE(gate.column(2), QStringList{"not run"});
        QCOMPARE(gate.column(3), QStringList{"fails intermittently (1 of 2)"});
    }

    void aSheetResetsOnlyWhenItsShapeChanges()
    {
        Tested<TableModel> table;
        QVERIFY(table.model.setTable(tables::matrix(pageWith({}))));
        QVERIFY(!table.model.setTable(tables::matrix(pageWith({}))));
        QCOMPARE(table.resets.size(), 1);
        QVERIFY(table.column().contains("Alpha 10.1"));
    }

    void runsAreNewestFirst()
    {
        Tested<RunModel> runs;
        Run cancelled = runOf("GCC 12, CPU", "RUN_OK rc=0\ntotal= 50");
        cancelled.voidCause = VoidCause::Stopped;
        cancelled.voidText = "cancelled";
        const FindingPtr finding = pageWith({runOf("GCC 11, CPU", "RUN_OK rc=0\ntotal= 30"), cancelled});
        runs.model.setRuns(finding, std::nullopt);
        QCOMPARE(runs.column(RunModel::Outcome), (QStringList{"void: cancelled", "shows the symptom"}));
        runs.model.setRuns(finding, cellKeyOf("GCC 11, CPU"));
        QCOMPARE(runs.column(RunModel::Where), QStringList{"GCC 11, CPU"});
        runs.model.setRuns(nullptr, std::nullopt);
        QCOMPARE(runs.model.rowCount(), 0);
    }

    void citationsResetOnlyWhenTheyChange()
    {
        Tested<CitationModel> citations;
        citations.model.setCitations(pageWith({})->values.citations);
        citations.model.setCitations(pageWith({})->values.citations);
        QCOMPARE(citations.resets.size(), 1);
        QCOMPARE(citations.column(), (QStringList{"OpenMP 5.2 §4.4.3 p.93 l.7-9", "OpenMP 5.2 §5.5.8 p.134"}));
    }
};

QTEST_MAIN(ModelsTest)
#include "tst_models.moc"
