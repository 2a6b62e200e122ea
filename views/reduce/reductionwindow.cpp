#include "views/reduce/reductionwindow.h"

#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/textpane.h"
#include "views/common/widgets.h"
#include "views/reduce/sizeplot.h"

#include <QScrollBar>

namespace faultline {

void ReductionWindow::openFor(Reduction& reduction, QWidget* parent)
{
    const QList<ReductionWindow*> open = parent->window()->findChildren<ReductionWindow*>();
    const auto found =
        std::ranges::find(open, &reduction, [](const ReductionWindow* each) { return &each->m_reduction; });
    ReductionWindow* shown = found == open.end() ? new ReductionWindow(reduction, parent->window()) : *found;
    shown->show();
    shown->raise();
    shown->activateWindow();
}

ReductionWindow::ReductionWindow(Reduction& reduction, QWidget* parent)
    : QDialog(parent),
      m_reduction(reduction),
      m_code(new CodeView(u"reducedProgram"_s)),
      m_figures(widgets::heading({})),
      m_step(widgets::paragraph(u"reductionStep"_s)),
      m_plot(new SizePlot),
      m_problems(new Banner(u"reductionProblems"_s, Tone::Warning)),
      m_notes(new TextPane(u"reductionNotes"_s, u"Guards"_s)),
      m_stop(widgets::button(u"stopReduction"_s, {}))
{
    setObjectName(u"reductionWindow"_s);
    setWindowTitle((reduction.state().options.shrinks ? u"Reducing %1"_s : u"What %1 Depends On"_s)
                       .arg(reduction.state().finding));
    m_code->setAccessibleName(u"The smallest program so far"_s);
    m_figures->setObjectName(u"reductionFigures"_s);
    m_plot->setVisible(reduction.state().options.shrinks);
    QPushButton* close = widgets::button(u"closeReduction"_s, u"Close"_s);
    close->setToolTip(u"A reduction goes on without this window."_s);
    close->setDefault(true);
    m_stop->setAutoDefault(false);

    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    for (QWidget* part : std::initializer_list<QWidget*>{m_figures, m_step, m_problems, m_plot}) {
        column->addWidget(part);
    }
    column->addWidget(m_notes, 1);
    column->addLayout(widgets::row({nullptr, m_stop, close}));
    widgets::stack(this)->addWidget(widgets::columns({m_code, side}, {3, 2}));
    resize(QSize(1080, 620).boundedTo(widgets::roomOnScreen(*this)));

    connect(m_stop, &QPushButton::clicked, &reduction, &Reduction::stop);
    connect(close, &QPushButton::clicked, this, &QDialog::close);
    connect(&reduction, &Reduction::changed, this, &ReductionWindow::showProgress);
    connect(&reduction, &Reduction::done, this, &ReductionWindow::showProgress);
    connect(&reduction, &QObject::destroyed, this, [this] { delete this; });
    showProgress();
}

void ReductionWindow::showProgress()
{
    const std::optional<Result<Reduction::Report>>& result = m_reduction.result();
    const Reduction::Report report = result ? result->value_or(Reduction::Report()) : Reduction::Report();
    showProgram();
    m_figures->setText(m_reduction.figures());
    widgets::showText(m_step, result ? QString(report.summary).remove(u'`') : m_reduction.step() + u'…');
    m_plot->setSamples(m_reduction.samples(), m_reduction.seconds());
    m_problems->setText(result && !*result ? result->error().message : report.outcome.warnings.join(u'\n'));
    m_stop->setVisible(!result);
    m_stop->setText(m_reduction.isStopping() ? u"Stop &without confirming"_s : u"&Stop and keep the best"_s);

    TextPane::Page page;
    if (!m_reduction.guards().isEmpty()) {
        page.heading(u"Guards"_s);
    }
    for (const QString& guard : m_reduction.guards()) {
        page.text(guard);
    }
    if (report.outcome.reduced) {
        page.note(
            u"The result is a draft. Close this window to have it replace the program, to edit it, or to try it on other cells."_s);
    }
    m_notes->setPage(page);
}

void ReductionWindow::showProgram()
{
    const Reproducer program = m_reduction.best().program;
    if (std::exchange(m_shownFiles, program.files) == program.files) {
        return;
    }
    constexpr qsizetype mostShownCharacters = 1'000'000;
    const auto source =
        std::ranges::find_if(program.files, [](const SourceFile& file) { return file.language().has_value(); });
    const Syntax syntax = source == program.files.end() ? Syntax::Plain : shownSyntaxOf(source->name, program.language);
    QString text;
    for (const SourceFile& file : program.files) {
        if (program.files.size() > 1) {
            text += u"%1 ---- %2\n"_s.arg(isCOrCxx(syntax) ? u"//"_s : u"!"_s, file.name);
        }
        text += file.text.left(std::max<qsizetype>(0, mostShownCharacters - text.size()));
    }
    const int position = m_code->verticalScrollBar()->value();
    m_code->setSource(text, syntax);
    m_code->verticalScrollBar()->setValue(position);
}

} // namespace faultline
