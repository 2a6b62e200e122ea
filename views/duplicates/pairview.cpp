#include "views/duplicates/pairview.h"

#include "models/domain/base/text.h"
#include "models/state/triage/programs.h"
#include "views/code/codeview.h"
#include "views/code/diffview.h"
#include "views/common/widgets.h"
#include "views/duplicates/sideevidence.h"
#include "views/duplicates/sideheader.h"

namespace faultline {

PairView::PairView(QWidget* parent)
    : QWidget(parent),
      m_keptHeader(new SideHeader(u"kept"_s, u"Keep"_s, u"1"_s)),
      m_duplicateHeader(new SideHeader(u"duplicate"_s, u"Duplicate"_s, u"2"_s)),
      m_keptEvidence(new SideEvidence(u"kept"_s, u"The kept finding"_s)),
      m_duplicateEvidence(new SideEvidence(u"duplicate"_s, u"The duplicate"_s)),
      m_differences(widgets::label(u"pairDifferences"_s, u"muted"_s)),
      m_steps(new QWidget),
      m_programs(new DiffView(DiffView::Subject::Outputs)) // Neither program is the correct one, so neither is green.
{
    const QList<CodeView*> code = m_programs->findChildren<CodeView*>();
    code.first()->setObjectName(u"keptProgram"_s);
    code.first()->setAccessibleName(u"The kept finding: program"_s);
    code.last()->setObjectName(u"duplicateProgram"_s);
    code.last()->setAccessibleName(u"The duplicate: program"_s);
    m_keptEvidence->follow(*m_duplicateEvidence);
    m_duplicateEvidence->follow(*m_keptEvidence);

    QPushButton* previous = widgets::button(u"previousPairDifference"_s, u"Previous"_s, u"link"_s);
    QPushButton* next = widgets::button(u"nextPairDifference"_s, u"Next"_s, u"link"_s);
    m_steps->setLayout(widgets::row({previous, next}));
    QSizePolicy keepsRoom = m_steps->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_steps->setSizePolicy(keepsRoom);
    QWidget* bar = widgets::bar({m_differences, m_steps, nullptr});
    bar->layout()->setContentsMargins(widgets::margin, 0, widgets::gap, 0);
    bar->setAutoFillBackground(true);
    auto* programs = new QWidget;
    QVBoxLayout* column = widgets::stack(programs);
    column->addWidget(bar);
    column->addWidget(m_programs, 1);

    QSplitter* parts = widgets::splitter(
        Qt::Vertical, {widgets::columns({m_keptEvidence, m_duplicateEvidence}, {1, 1}), programs}, {520, 480});
    parts->setChildrenCollapsible(true);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::columns({m_keptHeader, m_duplicateHeader}, {1, 1}));
    layout->addWidget(parts, 1);

    connect(previous, &QPushButton::clicked, this, [this] { m_programs->step(-1); });
    connect(next, &QPushButton::clicked, this, [this] { m_programs->step(1); });
    connect(m_keptHeader, &SideHeader::openRequested, this, &PairView::keptRequested);
    connect(m_duplicateHeader, &SideHeader::openRequested, this, &PairView::duplicateRequested);
}

void PairView::setFindings(const Finding& kept, const Finding& duplicate)
{
    m_keptHeader->setFinding(kept);
    m_duplicateHeader->setFinding(duplicate);
    m_keptEvidence->setFinding(kept, duplicate);
    m_duplicateEvidence->setFinding(duplicate, kept);

    const Program left = wholeProgramOf(kept, kept.program.files);
    const Program right = wholeProgramOf(duplicate, duplicate.program.files);
    m_programs->setPrograms(left, right, ProgramDiff::Scope::Code);
    const qsizetype count = m_programs->changeCount();
    if (kept.program.files.isEmpty() || duplicate.program.files.isEmpty()) {
        m_differences->setText(u"A finding without a program cannot be compared."_s);
    } else if (kept.revision != duplicate.revision && (left.text.isEmpty() || right.text.isEmpty())) {
        m_differences->setText(u"The programs differ, and are too large to compare here."_s);
    } else if (kept.program.language != duplicate.program.language) {
        m_differences->setText(u"The programs are in different languages."_s);
    } else if (count == 0) {
        m_differences->setText(u"The programs are the same, apart from comments and spacing."_s);
    } else {
        m_differences->setText(u"The programs differ in %1 of lines."_s.arg(counted(count, u"block")));
    }
    m_steps->setVisible(count > 1);
}

void PairView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), Theme::colors().base);
    painter.fillRect(width() / 2, 0, 1, height(), Theme::colors().line);
}

} // namespace faultline
