#include "views/duplicates/sideevidence.h"

#include "models/domain/base/text.h"
#include "models/domain/duplicates/mergeadvice.h"
#include "models/domain/matrix/tile.h"
#include "views/common/textpane.h"
#include "views/common/widgets.h"
#include "views/triage/matrixview.h"

#include <QHeaderView>
#include <QScrollBar>

namespace faultline {
namespace {

/// This matrix has lower rows than that of the Triage page, since the programs must fit below it.
class LowMatrix : public MatrixView
{
public:
    explicit LowMatrix(MatrixModel& model) : MatrixView(model)
    {
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
        setSelectionMode(NoSelection);
        setProperty("role", u"sheet"_s);
        setStyleSheet(u"QTableCornerButton::section { background: transparent; border: none; }"_s);
    }

    QSize sizeHint() const override
    {
        const int scrollBar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
        return {MatrixView::sizeHint().width(),
                horizontalHeader()->sizeHint().height() + verticalHeader()->length() + scrollBar};
    }
};

bool hasResult(const Cell& cell)
{
    return tileOf(cell) != Tile::NotRun && tileOf(cell) != Tile::NotApplicable;
}

/// Returns the finding's matrix with the rows and columns in which either finding has a result. Both findings of a pair
/// get the same ones, in the same order.
Matrix alignedMatrix(const Finding& finding, const Finding& other)
{
    const bool leads = finding.id() < other.id();
    const Matrix& first = leads ? finding.matrix : other.matrix;
    const Matrix& second = leads ? other.matrix : finding.matrix;
    QList<CellKey> cellKeys;
    for (const Cell& cell : first.cells + second.cells) {
        if (hasResult(cell)) {
            cellKeys << cell.cellKey;
        }
    }
    Matrix matrix = widened(first, cellKeys);
    matrix.toolchains.removeIf(
        [&](const Toolchain& toolchain) { return !std::ranges::contains(cellKeys, toolchain, &CellKey::toolchain); });
    matrix.targets.removeIf(
        [&](const Target& target) { return !std::ranges::contains(cellKeys, target.name, &CellKey::target); });
    matrix.cells.clear();
    for (const Toolchain& toolchain : std::as_const(matrix.toolchains)) {
        for (const Target& target : std::as_const(matrix.targets)) {
            const CellKey cellKey{toolchain, target.name};
            const Cell* known = finding.matrix.find(cellKey);
            matrix.cells << (known ? *known : Cell{.cellKey = cellKey});
        }
    }
    return matrix;
}

TextPane::Page messagesPageOf(const Finding& finding)
{
    TextPane::Page page;
    bool hasAny = false;
    for (const MessageGroup& group : finding.messages) {
        if (group.state == CellState::FailsLike) {
            QStringList releases;
            for (const CellKey& cellKey : group.where) {
                appendOnce(releases, cellKey.toolchain.label());
            }
            page.code(group.text);
            page.note(releases.join(u", "_s));
            hasAny = true;
        }
    }
    if (!hasAny && !finding.observed.isEmpty()) {
        page.code(finding.observed);
    } else if (!hasAny) {
        page.note(u"No message has been recorded for this finding."_s);
    }
    return page;
}

} // namespace

SideEvidence::SideEvidence(const QString& name, const QString& role, QWidget* parent)
    : QWidget(parent),
      m_model(new MatrixModel(this)),
      m_matrix(new LowMatrix(*m_model)),
      m_messages(new TextPane(name + u"Messages"_s, role + u": messages"_s))
{
    m_matrix->setObjectName(name + u"Matrix"_s);
    m_matrix->setAccessibleName(role + u": results"_s);
    m_messages->document()->setDocumentMargin(0);
    m_messages->setMinimumHeight(fontMetrics().height() * 5);
    m_messages->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setContentsMargins(widgets::margin, 0, 2, 0);
    layout->addWidget(m_matrix);
    layout->addWidget(m_messages, 1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void SideEvidence::setFinding(const Finding& finding, const Finding& other)
{
    m_model->setMatrix(alignedMatrix(finding, other), finding.kind);
    m_matrix->setHidden(m_model->rowCount() == 0);
    const QList<CellKey> disagreeing = disagreeingCells(finding.matrix, other.matrix);
    m_matrix->selectCells(disagreeing);
    m_messages->setPage(messagesPageOf(finding));
}

void SideEvidence::follow(const SideEvidence& other)
{
    for (const auto bar : {&MatrixView::verticalScrollBar, &MatrixView::horizontalScrollBar}) {
        connect((other.m_matrix->*bar)(), &QScrollBar::valueChanged, (m_matrix->*bar)(), &QScrollBar::setValue);
    }
}

} // namespace faultline
