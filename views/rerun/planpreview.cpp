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
      m_advice(widgets::paragraph(u"planAdvice"_s, u"muted"_s)),
      m_toggle(widgets::button(u"toggleScript"_s, {}, u"link"_s)),
      m_script(new CodeView(u"script"_s))
{
    m_script->setAccessibleName(u"What will run"_s);
    m_script->setLineWrapMode(QPlainTextEdit::WidgetWidth); // No part of a command may hide beyond the edge.
    m_advice->setAlignment(Qt::AlignCenter);
    m_advice->setMargin(widgets::margin);
    m_toggle->setToolTip(u"The script also loads modules, checks the compiler and the device, and limits the time"_s);
    QWidget* card = widgets::card(m_script);
    card->layout()->addWidget(m_advice);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(widgets::gap);
    layout->addLayout(widgets::row({widgets::heading(u"What will run"_s), nullptr, m_toggle}));
    layout->addWidget(m_outlook);
    layout->addWidget(m_error);
    layout->addWidget(m_warnings);
    layout->addWidget(card, 1);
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
    const bool hasPlan = m_launch.advice.isEmpty() && !m_launch.jobs.isEmpty();
    m_toggle->setText(m_showsScripts ? u"Hide the &Script"_s : u"Show the &Script"_s);
    m_toggle->setEnabled(hasPlan);
    m_script->setText(m_showsScripts ? m_launch.scripts() : m_launch.commands(), u"Bash"_s);
    m_script->setVisible(hasPlan);
    m_advice->setText(m_launch.advice.isEmpty() ? u"There is nothing to run."_s : m_launch.advice);
    m_advice->setHidden(hasPlan);
}

void showLaunchButton(QPushButton& button, const LaunchPlan& launch)
{
    button.setText(launch.jobs.isEmpty() ? u"Launch"_s : u"Launch "_s + counted(launch.runCount(), u"run"));
    button.setEnabled(!launch.jobs.isEmpty());
}

} // namespace faultline
