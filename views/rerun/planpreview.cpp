#include "views/rerun/planpreview.h"

#include "models/remote/script/jobscript.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"

namespace faultline {

PlanPreview::PlanPreview(QWidget* parent)
    : QWidget(parent),
      m_error(new Banner(u"rerunError"_s, Tone::Failure)),
      m_warnings(new Banner(u"rerunWarnings"_s, Tone::Warning)),
      m_outlook(widgets::paragraph(u"outlook"_s)),
      m_title(widgets::label({}, u"muted"_s)),
      m_toggle(widgets::button(u"toggleScript"_s, {}, u"link"_s)),
      m_script(new CodeView(u"script"_s))
{
    m_script->setAccessibleName(u"What will run"_s);
    m_script->setLineWrapMode(QPlainTextEdit::WidgetWidth); // No part of a command may hide beyond the edge.
    QFont bold = m_outlook->font();
    bold.setWeight(QFont::DemiBold);
    m_outlook->setFont(bold);
    m_toggle->setAutoDefault(false);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(widgets::gap);
    layout->addWidget(m_outlook);
    layout->addWidget(m_error);
    layout->addWidget(m_warnings);
    layout->addLayout(widgets::row({m_title, nullptr, m_toggle}));
    layout->addWidget(m_script, 1);
    connect(m_toggle, &QPushButton::clicked, this, [this] {
        m_showsScripts = !m_showsScripts;
        showText();
    });
    showText();
}

void PlanPreview::showPlan(const LaunchPlan& launch)
{
    m_launch = launch;
    QStringList warnings = launch.notes;
    for (const JobPlan& plan : launch.jobs) {
        warnings << plan.warnings;
    }
    warnings.removeDuplicates();
    widgets::showText(m_outlook, outlookOf(launch.jobs));
    m_error->setText(launch.error);
    m_warnings->setText({});
    m_warnings->addText(warnings.join(u'\n'));
    showText();
}

void PlanPreview::showText()
{
    m_title->setText(m_showsScripts ? u"Exactly this will run:"_s : u"The compile and run lines:"_s);
    m_toggle->setText(m_showsScripts ? u"&Show only the compile and run lines"_s : u"&Show the whole script"_s);
    if (m_launch.advice.isEmpty()) {
        m_script->setText(m_showsScripts ? m_launch.scripts() : m_launch.commands(), u"Bash"_s);
    } else {
        m_script->setText(u"# "_s + m_launch.advice, u"Bash"_s);
    }
}

void showLaunchButton(QPushButton& button, const LaunchPlan& launch)
{
    button.setText(launch.jobs.isEmpty() ? u"Launch"_s : u"Launch "_s + counted(launch.runCount(), u"run"));
    button.setEnabled(!launch.jobs.isEmpty());
}

} // namespace faultline
